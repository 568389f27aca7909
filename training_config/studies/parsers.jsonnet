// Tables 1, 2 and 6 of Strzyz, Vilares and Gomez-Rodriguez, and their claim for D-MTL-AUX.
local parts = import 'columns.libsonnet';
local dependencies = [parts.uas, parts.las];
local columns = dependencies + [
  parts.speed { kind_of_tree:: 'dependencies', title: 'Dependencies, sentences a second' },
  parts.brackets,
  parts.speed { kind_of_tree:: 'constituents', title: 'Constituents, sentences a second' },
];
local system(name) = function(column) column.kind_of_tree + '.' + name;

(import 'study.libsonnet') + {
  title: 'Learning across representations',
  tables+: [
    {
      name: 'parsers',
      title: 'One kind of tree or both (Tables 2 and 6 of paper 2)',
      note: 'UAS and LAS leave out punctuation. Speed is from tokens to trees, in torch on one core.',
      baseline: 'S-S',
      columns: columns,
      rows: [
        parts.row('S-S', columns, system('ss')),
        parts.row('S-MTL', columns, system('smtl')),
        parts.row('D-MTL-AUX', columns, system('dmtl_aux')),
        parts.row('D-MTL', columns, function(_) 'trees.dmtl'),
      ],
    },
    {
      name: 'label_parts',
      title: 'The dependency label as one, two or three tasks (Table 1 of paper 2)',
      baseline: 'S-S',
      columns: dependencies,
      rows: [
        parts.row('S-S', dependencies, system('ss')),
        parts.row('S-MTL, 2 tasks', dependencies, system('smtl')),
        parts.row('S-MTL, 3 tasks', dependencies, system('smtl3')),
      ],
    },
  ],
  // The published gains are means over PTB and SPMRL, from the paper's text.
  claims+: [
    {
      title: 'D-MTL-AUX beats %s: %s' % [other.title, gain[0].title],
      system: system('dmtl_aux')(gain[0]),
      than: system(other.name)(gain[0]),
      measures: gain[0].measures,
      published: gain[1],
    }
    for other in [
      { title: 'S-S', name: 'ss', gains: [[parts.brackets, 1.14], [parts.uas, 0.62]] },
      { title: 'S-MTL', name: 'smtl', gains: [[parts.brackets, 0.05], [parts.uas, 0.09], [parts.las, 0.21]] },
    ]
    for gain in other.gains
  ],
}
