// The published set-up. It takes WSJ, IWSLT's training set, GloVe, Flair's models and a GPU.
local embedders = import '../../embedders.libsonnet';

{
  name: 'paper',
  note: "The papers' settings and corpora.",
  // Whether the corpora are the sample in fixtures/, whatever GRANULAR_DATA says.
  uses_sample: false,
  // The runs of a system, and of one that a main claim rests on.
  seeds: 5,
  claim_seeds: self.seeds,
  // The encoder of the ablations and of Gated.
  encoder: 'transformer',
  // Whether AUX is also trained with the finer task as the primary one.
  aux_both_ways: true,

  // These are added to two_towers.libsonnet and to the configs in trees/.
  towers: {
    pos_corpora:: ['wsj'],
    sbd_corpus:: 'iwslt',
    stop_on:: 'accuracy',
    embeddings:: {
      flair: embedders.cached(embedders.flair()),
      glove: embedders.glove('glove.6B.100d.txt'),
      characters: embedders.characters(),
    },
  },
  trees: { train_corpora:: ['ptb'] },
  // This is added after `trees`, for the study of that name.
  disjoint: {},
}
