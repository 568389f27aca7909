// Zhang, Mao and Cambria's model, with the settings of their section 4.3.
// Fields with `::` are knobs: a config overrides them, and they are left out of the output.
local corpora = import 'corpora.libsonnet';
local embedders = import 'embedders.libsonnet';

{
  // Two of 'pos', 'chunk' and 'sbd'. The first is the finer one, and has weight alpha.
  tasks:: error 'set tasks',
  alpha:: 0.6,

  // The paper has WSJ here, and Flair and GloVe in place of `words`: see pretrained/.
  pos_corpora:: ['gum'],
  embeddings:: { words: embedders.words(), characters: embedders.characters() },

  encoder:: 'transformer',  // or 'bilstm'
  width:: if $.encoder == 'transformer' then 128 else 200,
  widths:: { [task]: $.width for task in $.tasks },
  num_blocks:: 2,
  sharing:: { type: 'lgds', widths: [1, 3, 5] },
  dropout:: 0.1,

  pairing:: 'shared',  // or 'crossed' or 'off'
  num_candidates:: 4,
  batch_size:: 20,
  num_epochs:: 30,
  learning_rate:: 1e-4,
  window_length:: 96,
  // Windows of TED in an epoch; all of it is about 70,000.
  ted_windows:: 2000,

  local has(task) = std.member($.tasks, task),
  local weight(task) = if task == $.tasks[0] then $.alpha else 1 - $.alpha,

  // The corpora of each task, its heads by layer, and its official measure.
  task_table:: {
    pos: {
      train: $.pos_corpora,
      dev: $.pos_corpora[:1],
      // CoNLL-2000's PoS tags follow other conventions, so they have a head of their own.
      heads: { xpos: {} } + if has('chunk') then { conll_pos: { auxiliary: true } } else {},
      measure: 'xpos_accuracy',
    },
    chunk: { train: ['conll2000'], dev: ['conll2000'], heads: { chunk: {} }, measure: 'chunk_f1' },
    sbd: { train: ['ted'], dev: ['iwslt'], heads: { boundary: {} }, measure: 'period_f1' },
  },
  corpora:: corpora,
  local names(split) = std.flattenArrays([$.task_table[task][split] for task in $.tasks]),

  // A corpus with tags also teaches boundaries, on windows with and without its punctuation.
  views(name)::
    ['sentences']
    + (if std.member($.corpora[name].layers, 'chunk') then ['retokenized'] else [])
    + (if has('sbd') then ['written', 'spoken'] else []),

  local reader(training) = {
    type: 'granular_corpora',
    window_length: $.window_length,
    token_indexers: std.mapWithKey(function(_, part) part.indexer, $.embeddings),
    readers: {
      local corpus = $.corpora[name],
      [name]: corpus.reader + if training && corpus.layers != [] then { views: $.views(name) } else {}
      for name in std.set(names('train') + names('dev'))
    },
  },
  dataset_reader: reader(training=true),
  validation_dataset_reader: reader(training=false),
  train_data_path: { [name]: $.corpora[name].train for name in names('train') },
  validation_data_path: { [name]: $.corpora[name].dev for name in names('dev') },
  datasets_for_vocab_creation: ['train'],
  vocabulary: std.foldl(function(all, part) all + part.vocabulary, std.objectValues($.embeddings), {}),

  make_encoder(task, level)::
    local width = $.widths[task];
    if $.encoder == 'transformer' then
      { type: 'granular_transformer', input_dim: width, num_heads: 4, add_positions: level == 0 }
    else if $.encoder == 'bilstm' then
      { type: 'granular_bilstm', input_dim: width, output_dim: width }
    else error 'encoder must be transformer or bilstm',

  model: {
    type: 'granular',
    embedder: { token_embedders: std.mapWithKey(function(_, part) part.embedder, $.embeddings) },
    towers: {
      [task]: [$.make_encoder(task, level) for level in std.range(0, $.num_blocks)]
      for task in $.tasks
    },
    [if $.sharing != null then 'sharing']: $.sharing,
    heads: {
      [layer]: { type: 'crf', tower: task, weight: weight(task) } + $.task_table[task].heads[layer]
      for task in $.tasks
      for layer in std.objectFields($.task_table[task].heads)
    },
    dropout: $.dropout,
  },

  data_loader: {
    type: 'granular_curriculum',
    batch_size: $.batch_size,
    tasks: { [task]: std.objectFields($.task_table[task].heads) for task in $.tasks },
    pairing: $.pairing,
    num_candidates: $.num_candidates,
    rows_per_epoch: if has('sbd') then { ted: $.ted_windows } else {},
  },
  validation_data_loader: { type: 'granular_curriculum', batch_size: 64, shuffle: false },

  // With no cuda_device, AllenNLP takes the first GPU if there is one.
  trainer: {
    num_epochs: $.num_epochs,
    patience: 5,
    validation_metric: ['+' + $.task_table[task].measure for task in $.tasks],
    optimizer: { type: 'granular_adamw', weight_decay: 0, lr: $.learning_rate },
    learning_rate_scheduler: { type: 'step', step_size: 20, gamma: 0.5 },
    callbacks: [{ type: 'granular_curriculum' }],
    checkpointer: { keep_most_recent_by_count: 1 },
    // After --recover, their hooks would stay on the model and fill memory.
    run_confidence_checks: false,
  },
}
