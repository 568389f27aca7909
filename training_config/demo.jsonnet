// What `make demo` trains: every layer in one small model, sized for the sample.
local embedders = import 'embedders.libsonnet';

(import 'five_layers.jsonnet') + {
  train_corpora:: ['gum_trees', 'conll2000', 'ted'],
  embeddings+:: { words: embedders.words(dim=32, min_count=1) },
  input_dim:: 64,
  width:: 96,
  dropout:: 0.1,
  window_length:: 32,
  batch_size:: 8,
  num_epochs:: 20,
  learning_rate:: 5e-3,
  model+: { bfloat16: false },
  trainer+: { learning_rate_scheduler+: { warmup_steps: 10 } },
}
