// Zhang, Mao and Cambria's model, with the settings of their section 4.3.
local embedders = import 'embedders.libsonnet';

(import 'base.libsonnet') + {
  // One or two of 'pos', 'chunk' and 'sbd'. Of two, the first is the finer and has weight alpha.
  tasks:: error 'set tasks',
  alpha:: 0.6,

  // The paper has WSJ here, and Flair and GloVe in place of `words`: see pretrained/.
  pos_corpora:: ['gum'],
  sbd_corpus:: 'ted',
  embeddings:: { words: embedders.words(), characters: embedders.characters() },

  encoder:: 'transformer',  // or 'bilstm'
  width:: if $.encoder == 'transformer' then 128 else 200,
  widths:: { [task]: $.width for task in $.tasks },
  num_blocks:: 2,
  sharing:: { type: 'lgds', widths: [1, 3, 5] },
  dropout:: 0.1,

  batch_size:: 20,
  num_epochs:: 30,
  learning_rate:: 1e-4,
  // Windows of TED in an epoch; all of it is about 70,000.
  ted_windows:: 2000,
  // What picks the best epoch: each task's official 'measure', or its 'accuracy' as in the paper.
  stop_on:: 'measure',

  local has(task) = std.member($.tasks, task),
  local weight(task) = if $.tasks == [task] then 1 else if task == $.tasks[0] then $.alpha else 1 - $.alpha,

  // The corpora of each task, its heads by layer, and its measures.
  task_table:: {
    pos: {
      train: $.pos_corpora,
      dev: $.pos_corpora[:1],
      // CoNLL-2000's PoS tags follow other conventions, so they have a head of their own.
      heads: { xpos: {} } + if has('chunk') then { conll_pos: { auxiliary: true } } else {},
      measure: 'xpos_accuracy',
      accuracy: self.measure,
    },
    chunk: {
      train: ['conll2000'],
      dev: ['conll2000'],
      heads: { chunk: {} },
      measure: 'chunk_f1',
      accuracy: 'chunk_accuracy',
    },
    sbd: {
      train: [$.sbd_corpus],
      dev: ['iwslt'],
      heads: { boundary: {} },
      measure: 'period_f1',
      accuracy: 'boundary_accuracy',
    },
  },
  local names(split) = std.flattenArrays([$.task_table[task][split] for task in $.tasks]),
  train_corpora:: names('train'),
  dev_corpora:: names('dev'),

  make_encoder(task, level)::
    local width = $.widths[task];
    if $.encoder == 'transformer' then
      { type: 'granular_transformer', input_dim: width, num_heads: 4, add_positions: level == 0 }
    else if $.encoder == 'bilstm' then
      { type: 'granular_bilstm', input_dim: width, output_dim: width }
    else error 'encoder must be transformer or bilstm',

  model+: {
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
  },

  data_loader+: {
    tasks: { [task]: std.objectFields($.task_table[task].heads) for task in $.tasks },
    rows_per_epoch: if std.member($.train_corpora, 'ted') then { ted: $.ted_windows } else {},
  },

  trainer+: {
    patience: 5,
    validation_metric: ['+' + $.task_table[task][$.stop_on] for task in $.tasks],
    optimizer: { type: 'granular_adamw', weight_decay: 0, lr: $.learning_rate },
    learning_rate_scheduler: { type: 'step', step_size: 20, gamma: 0.5 },
  },
}
