// What `en` and `en-speech` share: five layers, in towers that `granular export --int8` takes.
local embedders = import '../embedders.libsonnet';

(import '../five_layers.jsonnet') + {
  embeddings:: {
    words: embedders.words(dim=48, min_count=4),
    characters: embedders.characters(num_filters=96),
    table: embedders.word_table('FacebookAI/roberta-base', min_count=3),
  },
  corpora+:: { gum_open+: { reader+: { chunks_from_trees: true } } },
  // For each corpus, its one view.
  view_of:: error 'set view_of',
  views(name):: [$.view_of[name]],
  train_corpora:: std.objectFields($.view_of),
  batch_size:: 256,
  batch_words:: 1200,
  dropout:: 0.15,
  // The same sentences again, as windows that only the splitter reads.
  for_splitter(corpus):: corpus { reader+: { type: 'granular_conllu', layers: ['boundary'] } },
  trainer+: { validation_metric: ['+trees_harmonic_mean', '+xpos_accuracy', '+boundaries_f1'] },
}
