// Crossing arcs and rich morphology. The treebank has no constituents and no XPOS.
(import 'pairs.jsonnet') + {
  trees:: { dependencies: 'biaffine' },
  tags:: ['upos'],
  train_corpora:: ['hungarian'],
  batch_words:: 500,
  num_epochs:: 40,
}
