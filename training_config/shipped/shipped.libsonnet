// What `en` and `en-speech` share: five layers, in towers that `granular export --int8` takes.
local embedders = import '../embedders.libsonnet';

(import '../five_layers.jsonnet') + {
  embeddings:: {
    words: embedders.words(dim=48, min_count=4),
    characters: embedders.characters(num_filters=96),
    table: embedders.word_table('FacebookAI/roberta-base', min_count=3),
  },
  corpora+:: { gum_open+: { reader+: { chunks_from_trees: true } } },
  views(name):: std.get($.corpora[name].reader, 'views', ['sentences']),
  batch_size:: 256,
  batch_words:: 1400,
  dropout:: 0.2,
  trainer+: { validation_metric: ['+trees_harmonic_mean', '+xpos_accuracy', '+boundaries_f1'] },
}
