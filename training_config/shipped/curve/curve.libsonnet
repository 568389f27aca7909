// `en` on the treebanks alone, so that other towers can be compared in minutes.
(import '../en_wide.jsonnet') + {
  train_corpora:: [name for name in super.train_corpora if !std.startsWith(name, 'silver')],
  input_dim:: 128,
  batch_words:: 2000,
  num_epochs:: 8,
  model+: {
    towers+: { splitter: $.bilstms(64, 64, 2) },
    heads+: { [kind]+: { label_dim: 64 } for kind in ['dependencies', 'constituents'] },
  },
  data_loader+: { rows_per_epoch: {} },
}
