// What does better than the paper's settings without pretrained embeddings, in under an hour of
// CPU. Chosen on dev data; docs/results.md has the figures.
local embedders = import 'embedders.libsonnet';

(import 'adamw.libsonnet') + {
  embeddings:: { words: embedders.words(dim=64), characters: embedders.characters(num_filters=128) },
  encoder:: 'bilstm',
  width:: 96,
  num_blocks:: 1,
  sharing+:: { num_filters: 16 },
  dropout:: 0.25,
  batch_size:: 32,
}
