// Strzyz, Vilares and Gomez-Rodriguez's model and settings: one BiLSTM under all the tree heads.
local embedders = import '../embedders.libsonnet';
local tree_heads = import 'tree_heads.libsonnet';

(import '../base.libsonnet') + {
  // For each kind of tree, a name from tree_heads.libsonnet.
  trees:: error 'set trees',
  // The kinds that only help the others to train, with their weights.
  auxiliary:: {},
  tags:: ['upos', 'xpos'],

  train_corpora:: ['gum_trees'],
  embeddings:: { words: embedders.words(dim=100), characters: embedders.character_lstm() },
  input_dim:: 175,
  width:: 800,
  num_layers:: 2,
  // The parser reads this layer as predicted by a tagger in a tower of its own. With null, the tags
  // are heads of the parser's tower.
  tag_input:: 'upos',
  dropout:: 0.5,
  batch_size:: 8,
  num_epochs:: 150,
  learning_rate:: 0.02,

  bilstms(input_dim, width, num_layers):: [
    { type: 'granular_bilstm', input_dim: if level == 1 then input_dim else width, output_dim: width }
    for level in std.range(1, num_layers)
  ],
  local heads_of(kind) = tree_heads[kind][$.trees[kind]],
  local main = [kind for kind in std.objectFields($.trees) if !(kind in $.auxiliary)],
  local has_tagger = $.tag_input != null,

  model+: {
    towers: {
      parser: $.bilstms($.input_dim, $.width, $.num_layers),
      [if has_tagger then 'tagger']: $.bilstms(128, 200, 1),
    },
    [if has_tagger then 'tag_inputs']: { parser: { layer: $.tag_input, embedding_dim: 25 } },
    heads: {
      [layer]: { type: 'softmax', tower: if has_tagger then 'tagger' else 'parser' }
      for layer in $.tags
    } + {
      [layer]: heads_of(kind)[layer] {
        tower: 'parser',
        auxiliary: kind in $.auxiliary,
        weight: std.get($.auxiliary, kind, 1),
      }
      for kind in std.objectFields($.trees)
      for layer in std.objectFields(heads_of(kind))
    },
  },

  // A corpus with only one kind of tree gets partners that have the other.
  data_loader+: { tasks: { [kind]: std.objectFields(heads_of(kind)) for kind in std.objectFields($.trees) } },

  trainer+: {
    validation_metric:
      if std.length(main) == 2 then '+trees_harmonic_mean'
      else { dependencies: '+las_nopunct_subtypes', constituents: '+brackets_f1' }[main[0]],
    optimizer: { type: 'sgd', lr: $.learning_rate, momentum: 0.9 },
    learning_rate_scheduler: { type: 'granular_inverse_time', decay: 0.05 },
    grad_norm: 5,
  },
}
