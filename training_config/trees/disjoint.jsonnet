// EWT has only dependencies and MASC only constituents. Each is the curriculum's anchor in turn.
(import 'pairs.jsonnet') + { train_corpora:: ['ewt', 'masc'], num_epochs:: 3 }
