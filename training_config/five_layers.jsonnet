// Sentences, UPOS and XPOS, chunks, dependencies and constituents, from several corpora.
(import 'trees/pairs.jsonnet') + {
  train_corpora:: ['gum_trees', 'ewt', 'conll2000', 'ted'],
  dev_corpora:: ['gum_trees', 'conll2000', 'iwslt'],
  pairing:: 'off',
  num_epochs:: 3,
  model+: {
    // The first pass runs this small tower alone.
    towers+: { splitter: $.bilstms(64, 64, 2) },
    heads+: {
      boundary: { type: 'softmax', tower: 'splitter' },
      chunk: { type: 'softmax', tower: 'parser' },
    },
  },
  data_loader+: { rows_per_epoch: { ted: 3000 } },
  trainer+: { validation_metric: ['+trees_harmonic_mean', '+xpos_accuracy', '+chunk_f1', '+period_f1'] },
}
