// A small tower that trains in minutes on a CPU.
local embedders = import '../embedders.libsonnet';

(import '../adamw.libsonnet') + {
  embeddings:: { words: embedders.words(dim=64), characters: embedders.characters(num_filters=128) },
  input_dim:: 192,
  width:: 256,
  tag_input:: null,
  dropout:: 0.3,
  batch_size:: 128,
  batch_words:: 1000,
  num_epochs:: 20,
  model+: { bfloat16: true },
  data_loader+: { batch_words: $.batch_words },
  trainer+: {
    optimizer+: { type: 'granular_muon' },
    // So low that every step is scaled to it: a batch of short rows then counts as much as any.
    grad_norm: 1,
  },
}
