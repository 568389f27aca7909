// Tables 2 to 4 of Zhang, Mao and Cambria: each task, learned with each of the others.
local parts = import 'columns.libsonnet';
local published = import 'published.libsonnet';

(import 'study.libsonnet') + {
  local table(task, others, title, figures, quoted, note) =
    local columns = std.flatMap(function(other) parts.of_task(task, other), others);
    local row(name, system_of) = parts.row(name, columns, system_of, figures);
    local aux(column) = 'aux_' + if $.scale.aux_both_ways then task else column.pair[1];
    {
      name: task,
      title: title,
      note: note,
      baseline: 'BiLSTM-CRF',
      columns: columns,
      rows: [row(name, function(_) null) for name in quoted] + [
        row('BiLSTM-CRF', function(_) task + '.crf_tagger'),
        row('Meta-LSTM', function(column) column.system('meta_lstm')),
        row('Gated', function(column) column.system('gated')),
        row('Gated w/CL', function(column) column.system('gated_cl')),
        row('AUX', function(column) column.system(aux(column))),
        row('AUX w/CL', function(column) column.system(aux(column) + '_cl')),
        row('Ours-LSTM', function(column) column.system('bilstm')),
        row('Ours-Transformer', function(column) column.system('transformer')),
      ],
    },

  title: 'Each task with each of the others',
  tables+: [
    table(
      'sbd',
      ['pos', 'chunk'],
      'Sentence boundaries (Table 2)',
      published.table2,
      ['T-BRNN', 'BERT', 'Roberta'],
      "F1 is PERIOD's. Our accuracy counts every word, most of which have no mark."
    ),
    table(
      'chunk',
      ['pos', 'sbd'],
      'Chunking (Table 3)',
      published.table3,
      ['GRU-CRF', 'MVCRF', 'Star-C', 'Flair-C', 'ACE'],
      'F1 counts whole chunks, and accuracy counts words.'
    ),
    table(
      'pos',
      ['sbd', 'chunk'],
      'Parts of speech (Table 4)',
      published.table4,
      ['LSTM-CNN-CRF', 'GatedDualCNN', 'Star-P', 'Flair-P'],
      'With one tag a word, micro-F1 is accuracy.'
      + if $.scale.aux_both_ways then '' else " AUX's tags are those of its auxiliary tower."
    ),
  ],
}
