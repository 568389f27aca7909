// What `make demo` trains: tags, chunks and boundaries in one small model, for the sample.
local embedders = import 'embedders.libsonnet';

(import 'pos_sbd.jsonnet') + (import 'tuned.libsonnet') + {
  embeddings+:: { words: embedders.words(dim=32, min_count=1) },
  width:: 64,
  batch_size:: 8,
  num_epochs:: 12,
  learning_rate:: 1e-2,
  task_table+:: {
    pos+: { train+: ['conll2000'], dev+: ['conll2000'], heads+: { upos: {}, chunk: {} } },
  },
  trainer+: { learning_rate_scheduler+: { warmup_steps: 10 } },
}
