// Crossing arcs and rich morphology. The treebank has no constituents and no XPOS.
(import 'pairs.jsonnet') + {
  trees:: { dependencies: 'biaffine' },
  tags:: ['upos'],
  train_corpora:: ['hungarian'],
  num_epochs:: 60,
}
