// Table 6 and Figures 4 to 6 of Zhang, Mao and Cambria: the number of candidates, J.
local parts = import 'columns.libsonnet';
local published = (import 'published.libsonnet').table6;
local accuracies = ['xpos_accuracy', 'chunk_accuracy'];
local columns = [
  { title: 'Time costs', kind: 'time' },
  { title: 'Δ', kind: 'gain', measures: accuracies },
  { title: 'Avg acc', measures: accuracies },
];

(import 'study.libsonnet') + {
  local system(pair, size) = pair + '.' + if size == 4 then $.scale.encoder else 'cl%d' % size,

  title: 'The curriculum',
  tables+: [{
    name: 'curriculum',
    title: 'The number of candidates (Table 6)',
    note: "PoS and chunking. The time is an epoch's, without validation.",
    baseline: 'CL-1',
    columns: columns,
    rows: [parts.row('w/o CL', columns, function(_) 'pos_chunk.no_cl', published)] + [
      parts.row('CL-%d' % size, columns, function(_) system('pos_chunk', size), published)
      for size in [1, 2, 4, 8]
    ],
  }],
  claims+: [{
    title: 'Chosen partners beat random ones: Avg acc',
    system: system('pos_chunk', 4),
    than: system('pos_chunk', 1),
    measures: accuracies,
    published: published['CL-4'][1],
  }],
  loss_plots+: [
    {
      name: 'losses_' + plot.pair,
      title: 'Training losses of ' + plot.title,
      layers: ['xpos', 'boundary', 'chunk'],
      panels: [['CL-%d' % size, system(plot.pair, size)] for size in [4, 1]],
    }
    for plot in [
      { pair: 'pos_sbd', title: 'SBD and PoS (Figure 4)' },
      { pair: 'pos_chunk', title: 'PoS and chunking (Figure 5)' },
      { pair: 'chunk_sbd', title: 'SBD and chunking (Figure 6)' },
    ]
  ],
}
