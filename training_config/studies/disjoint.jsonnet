// Paper 1's curriculum on paper 2's future work: treebanks that have one kind of tree each.
local parts = import 'columns.libsonnet';
local columns = [parts.uas, parts.las, parts.brackets];

(import 'study.libsonnet') + {
  title: 'Disjoint treebanks',
  tables+: [{
    name: 'disjoint',
    title: 'Disjoint treebanks',
    note: "Dependencies are EWT's, and constituents are MASC's.",
    baseline: 'Each alone',
    columns: columns,
    rows: [
      parts.row('Each alone', columns, function(column) 'disjoint.' + column.kind_of_tree),
      parts.row('Both, w/o CL', columns, function(_) 'disjoint.no_cl'),
      parts.row('Both, CL-4', columns, function(_) 'disjoint.cl4'),
    ],
  }],
}
