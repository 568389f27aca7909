// Gold constituents, in biomedical text.
(import 'pairs.jsonnet') + {
  trees+:: { dependencies: 'projective' },
  train_corpora:: ['craft'],
  num_epochs:: 10,
}
