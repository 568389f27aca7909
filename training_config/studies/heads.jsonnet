// Trees as labels, or from scores over pairs of words, on the same tower.
local parts = import 'columns.libsonnet';
local columns = [parts.uas, parts.las, parts.brackets, parts.speed];

(import 'study.libsonnet') + {
  title: 'Heads for trees',
  tables+: [{
    name: 'heads',
    title: 'Encodings against pair-scoring heads',
    note: 'Each model gives both trees.',
    baseline: 'D-MTL',
    columns: columns,
    rows: [
      parts.row('D-MTL', columns, function(_) 'trees.dmtl'),
      parts.row('Hexatags and tetra-tags', columns, function(_) 'trees.tetra_hexa'),
      parts.row('Arc and span scores', columns, function(_) 'trees.pairs'),
    ],
  }],
}
