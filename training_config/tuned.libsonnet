// What does better than the paper's settings without pretrained embeddings, in under an hour of
// CPU. Chosen on dev data; docs/results.md has the figures.
local embedders = import 'embedders.libsonnet';

{
  embeddings:: { words: embedders.words(dim=64), characters: embedders.characters(num_filters=128) },
  encoder:: 'bilstm',
  width:: 96,
  num_blocks:: 1,
  sharing+:: { num_filters: 16 },
  dropout:: 0.25,
  batch_size:: 32,
  learning_rate:: 4e-3,
  trainer+: {
    patience: null,
    grad_norm: 10,
    optimizer: { type: 'granular_adamw', lr: $.learning_rate, betas: [0.9, 0.98], weight_decay: 0.05 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
  },
}
