// A deeper tower, with roberta-base's word table, which is downloaded once. It learns both trees
// twice, from D-MTL's labels and by pair scores: one way gives the analysis, and the other helps.
local embedders = import '../embedders.libsonnet';
local tree_heads = import '../trees/tree_heads.libsonnet';

(import '../trees/pairs.jsonnet') + {
  labels:: { dependencies: 'two_parts', constituents: 'rooted' },
  pairs:: { dependencies: 'projective', constituents: 'spans' },
  helpers:: error 'set helpers',
  embeddings+:: { table: embedders.word_table('FacebookAI/roberta-base', dim=256) },
  num_layers:: 3,
  input_dim:: 256,
  width:: 384,
  batch_words:: 1000,
  num_epochs:: 30,
  model+: {
    heads+: {
      [head.key]: head.value { tower: 'parser', auxiliary: true }
      for kind in std.objectFields($.helpers)
      for head in std.objectKeysValues(tree_heads[kind][$.helpers[kind]])
    },
  },
}
