// Two towers of BiLSTMs over a fine-tuned roberta-base, which is downloaded once.
local embedders = import '../embedders.libsonnet';

(import '../adamw.libsonnet') + {
  embeddings:: { encoder: embedders.transformer('FacebookAI/roberta-base') },
  encoder:: 'bilstm',
  width:: 256,
  num_blocks:: 1,
  pairing:: 'off',
  batch_size:: 256,
  learning_rate:: 1e-3,
  model+: { bfloat16: true },
  trainer+: {
    grad_norm: 1,
    optimizer+: { weight_decay: 0.01, parameter_groups: [[['token_embedder_encoder'], { lr: 8e-5 }]] },
  },
}
