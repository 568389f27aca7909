// For written text. `silver` is the folder that scripts/label_text.py fills.
(import 'shipped.libsonnet') + {
  corpora+:: {
    gum_open+: { reader+: { vary: true } },
    silver: self.gum_open { reader+: { exclude: [] }, train: 'silver' },
    gum_splits: $.for_splitter(self.gum_open),
    ewt_splits: $.for_splitter(self.ewt),
    silver_splits: $.for_splitter(self.silver),
    gum_dev_splits: $.for_splitter(self.gum) { reader+: { views: ['written'] } },
    ewt_dev_splits: $.for_splitter(self.ewt) { reader+: { views: ['written'] } },
  },
  view_of:: {
    gum_open: 'sentences',
    ewt: 'sentences',
    silver: 'sentences',
    gum_splits: 'written',
    ewt_splits: 'written',
    silver_splits: 'written',
  },
  dev_corpora:: ['gum_trees', 'gum_dev_splits', 'ewt_dev_splits'],
  num_layers:: 3,
  num_epochs:: 16,
  model+: { towers+: { splitter: $.bilstms(64, 96, 2) } },
  data_loader+: { rows_per_epoch: { silver: 32000, silver_splits: 3000 } },
}
