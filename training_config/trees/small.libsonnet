// A small tower that trains in minutes on a CPU.
local embedders = import '../embedders.libsonnet';

(import '../adamw.libsonnet') + {
  embeddings:: { words: embedders.words(dim=64), characters: embedders.characters(num_filters=128) },
  input_dim:: 192,
  width:: 256,
  tag_input:: null,
  dropout:: 0.3,
  batch_size:: 32,
  num_epochs:: 25,
}
