// What `make demo` trains: tags, chunks and boundaries in one small model, for the sample.
local embedders = import 'embedders.libsonnet';

(import 'pos_sbd.jsonnet') + (import 'tuned.libsonnet') + {
  embeddings+:: { words: embedders.words(dim=32, min_count=1) },
  width:: 64,
  window_length:: 32,
  batch_size:: 8,
  dropout:: 0.1,
  pairing:: 'off',
  num_epochs:: 15,
  learning_rate:: 8e-3,
  task_table+:: {
    pos+: { train+: ['conll2000'], dev+: ['conll2000'], heads+: { upos: {}, chunk: {} } },
  },
  trainer+: { learning_rate_scheduler+: { warmup_steps: 10 } },
}
