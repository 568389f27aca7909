// The model that `en` is cut down from. `silver` is the folder that scripts/label_text.py fills.

// The same sentences again, as windows that only the splitter reads.
local splits(corpus) = corpus {
  reader+: { type: 'granular_conllu', views: ['written'], layers: ['boundary'] },
};

(import 'shipped.libsonnet') + {
  corpora+:: {
    gum_open+: { reader+: { vary: true } },
    silver: self.gum_open { reader+: { exclude: [] }, train: 'silver' },
    gum_open_splits: splits(self.gum_open),
    gum_splits: splits(self.gum),
    ewt_splits: splits(self.ewt),
    silver_splits: splits(self.silver),
  },
  train_corpora:: ['gum_open', 'ewt', 'silver', 'gum_open_splits', 'ewt_splits', 'silver_splits'],
  dev_corpora:: ['gum_trees', 'gum_splits', 'ewt_splits'],
  num_layers:: 3,
  num_epochs:: 13,
  model+: {
    towers+: { splitter: $.bilstms(64, 96, 2) },
    // The Penn Treebank's tag for these, which GUM keeps. EWT mostly tags them as commas.
    heads+: { xpos+: { type: 'dictionary', fixed: { [mark]: ':' for mark in [';', '--', '—', '...', '…'] } } },
  },
  data_loader+: { rows_per_epoch: { silver: 32000, silver_splits: 3000 } },
}
