// For written text: `en_wide` with a narrower parser, which learns again from the treebanks and from
// the wide model's labels. The embeddings and the splitter stay as they are.
(import 'en_wide.jsonnet') + {
  corpora+:: { silver+: { train: 'wide_silver' } },
  train_corpora:: ['gum_open', 'ewt', 'silver'],
  input_dim:: 128,
  width:: 160,
  dropout:: 0.1,
  batch_words:: 2000,
  num_epochs:: 13,
  learning_rate:: 2.5e-3,
  vocabulary: { type: 'from_files', directory: 'en_wide/vocabulary' },
  model+: {
    heads+: { xpos+: { weight: 2 }, constituents+: { weight: 1.5 } },
    initializer: {
      regexes: [['.*', {
        type: 'granular_narrowed',
        weights_file_path: 'en_wide/best.th',
        tower: 'parser',
        heads: [layer for layer in std.objectFields($.model.heads) if layer != 'boundary'],
        input_dim: $.input_dim,
        width: $.width,
      }]],
    },
  },
  data_loader+: { rows_per_epoch: { silver: 55000 } },
  trainer+: { no_grad: [@'^embedder\.', @'\.splitter\.', @'\.boundary\.'] },
}
