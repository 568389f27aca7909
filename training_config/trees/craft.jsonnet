// Gold constituents, in biomedical text.
(import 'pairs.jsonnet') + {
  train_corpora:: ['craft'],
  num_epochs:: 4,
}
