// Settings that train well in under an hour of CPU, with no pretrained embeddings.
// docs/results.md has the figures.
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
