// For transcripts in lower case with no punctuation. Here the splitter has the harder task.
(import 'shipped.libsonnet') + {
  corpora+:: {
    gum_dev: self.gum_trees { reader+: { views: ['spoken_sentences'] } },
  },
  view_of:: { ted: 'spoken', gum_open: 'spoken_sentences', ewt: 'spoken_sentences' },
  dev_corpora:: ['gum_dev', 'iwslt'],
  input_dim:: 128,
  window_length:: 64,
  num_epochs:: 10,
  model+: { towers+: { splitter: $.bilstms(192, 256, 2) } },
  data_loader+: { rows_per_epoch: { ted: 34000 } },
}
