// What every config shares. Fields with `::` are knobs: a config overrides them, and they are left
// out of the output.
{
  corpora:: import 'corpora.libsonnet',
  train_corpora:: error 'set train_corpora',
  dev_corpora:: $.train_corpora,
  embeddings:: error 'set embeddings',
  dropout:: error 'set dropout',
  batch_size:: error 'set batch_size',
  num_epochs:: error 'set num_epochs',
  window_length:: 96,
  pairing:: 'shared',  // or 'crossed' or 'off'
  num_candidates:: 4,

  local layers = std.objectFields($.model.heads),

  // A corpus with tags also teaches boundaries, on windows with and without its punctuation.
  views(name)::
    ['sentences']
    + (if std.member($.corpora[name].layers, 'chunk') then ['retokenized'] else [])
    + (if std.member(layers, 'boundary') then ['written', 'spoken'] else []),

  local reader(training) = {
    type: 'granular_corpora',
    window_length: $.window_length,
    encoded_layers: [layer for layer in layers if std.member(layer, '@')],
    token_indexers: std.mapWithKey(function(_, part) part.indexer, $.embeddings),
    readers: {
      local corpus = $.corpora[name],
      [name]: corpus.reader + if training && corpus.layers != [] then { views: $.views(name) } else {}
      for name in std.set($.train_corpora + $.dev_corpora)
    },
  },
  dataset_reader: reader(training=true),
  validation_dataset_reader: reader(training=false),
  train_data_path: { [name]: $.corpora[name].train for name in $.train_corpora },
  validation_data_path: { [name]: $.corpora[name].dev for name in $.dev_corpora },
  datasets_for_vocab_creation: ['train'],
  vocabulary: std.foldl(function(all, part) all + part.vocabulary, std.objectValues($.embeddings), {}),

  model: {
    type: 'granular',
    embedder: { token_embedders: std.mapWithKey(function(_, part) part.embedder, $.embeddings) },
    dropout: $.dropout,
  },

  data_loader: {
    type: 'granular_curriculum',
    batch_size: $.batch_size,
    pairing: $.pairing,
    num_candidates: $.num_candidates,
  },
  validation_data_loader: { type: 'granular_curriculum', batch_size: 64, shuffle: false },

  // With no cuda_device, AllenNLP takes the first GPU if there is one.
  trainer: {
    num_epochs: $.num_epochs,
    callbacks: [{ type: 'granular_curriculum' }],
    checkpointer: { keep_most_recent_by_count: 1 },
    // After --recover, their hooks would stay on the model and fill memory.
    run_confidence_checks: false,
  },
}
