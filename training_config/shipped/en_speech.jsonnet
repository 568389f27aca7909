// For transcripts in lower case with no punctuation. Here the splitter has the harder task.
local spoken(corpus) = corpus { reader+: { views: ['spoken_sentences'] } };

(import 'shipped.libsonnet') + {
  corpora+:: {
    gum_spoken: spoken(self.gum_open),
    ewt_spoken: spoken(self.ewt),
    iwslt+: { dev+: '[:30%]' },
  },
  train_corpora:: ['ted', 'gum_spoken', 'ewt_spoken'],
  dev_corpora:: ['iwslt', 'gum_spoken'],
  input_dim:: 128,
  dropout:: 0.1,
  num_epochs:: 10,
  batch_words:: 2300,
  model+: {
    towers+: { splitter: $.bilstms(192, 256, 3) },
    heads+: { boundary+: { type: 'marks' } },
  },
  data_loader+: { rows_per_epoch: { ted: 30000 } },
  trainer+: { checkpointer+: { save_every_num_seconds: 300 } },
}
