// The model that labels text for `en`: roberta-base, fine-tuned, right under the heads.
local embedders = import '../embedders.libsonnet';

(import '../trees/pairs.jsonnet') + {
  train_corpora:: ['gum_open', 'ewt'],
  embeddings:: {
    encoder: embedders.transformer('FacebookAI/roberta-base') {
      // All of these, and `no_grad` below, are for speed on a CPU.
      embedder+: {
        transformer_kwargs: {
          num_hidden_layers: 8,
          attn_implementation: 'eager',
          attention_probs_dropout_prob: 0,
          hidden_dropout_prob: 0,
        },
      },
    },
  },
  dropout:: 0.1,
  pairing:: 'off',
  batch_words:: 600,
  num_epochs:: 2,
  learning_rate:: 1e-3,
  model+: {
    predict_in_bfloat16: true,
    towers: { parser: [{ type: 'pass_through', input_dim: 512 }] },
    heads+: {
      [kind]+: { pair_dim: 192, label_dim: 256 }
      for kind in ['dependencies', 'constituents']
    },
  },
  trainer+: {
    no_grad: [@'model\.embeddings\.', @'layer\.[01]\.'],
    optimizer+: {
      type: 'granular_adamw',
      weight_decay: 0.01,
      parameter_groups: [[['token_embedder_encoder'], { lr: 1e-4 }]],
    },
    // Training stops at a third of the highest rate.
    learning_rate_scheduler+: { num_epochs: 3 },
    checkpointer+: { save_every_num_seconds: 600 },
  },
}
