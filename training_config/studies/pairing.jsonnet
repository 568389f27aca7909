// Whether both towers read both rows of a pair, or each reads its own.
local parts = import 'columns.libsonnet';
local columns = [
  parts.of_task('chunk', 'pos')[0],
  parts.of_task('pos', 'chunk')[1],
  parts.of_task('sbd', 'pos')[0],
  parts.of_task('pos', 'sbd')[1],
];

(import 'study.libsonnet') + {
  title: 'Pairing',
  tables+: [{
    name: 'pairing',
    title: 'Crossed against shared pairing',
    baseline: 'shared',
    columns: columns,
    rows: [
      parts.row('off', columns, function(column) column.system('no_cl')),
      parts.row('crossed', columns, function(column) column.system('crossed')),
      parts.row('shared', columns, function(column) column.system($.scale.encoder)),
    ],
  }],
}
