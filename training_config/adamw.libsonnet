// AdamW, with a rate that falls to zero by the last epoch.
{
  learning_rate:: 4e-3,
  trainer+: {
    patience: null,
    grad_norm: 10,
    optimizer: { type: 'granular_adamw', lr: $.learning_rate, betas: [0.9, 0.98], weight_decay: 0.05 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
  },
}
