// Table 5 of Zhang, Mao and Cambria, and their claims for LGDS and the curriculum.
local parts = import 'columns.libsonnet';
local published = (import 'published.libsonnet').table5;
local columns = parts.of_task('chunk', 'pos') + parts.of_task('pos', 'sbd') + parts.of_task('sbd', 'pos');

(import 'study.libsonnet') + {
  local is_published = $.scale.encoder == 'transformer',
  local ours = if is_published then 'Ours-Transformer' else 'Ours-LSTM',
  local figures = published { [ours]: published['Ours-Transformer'] },
  local systems = {
    'w/o LGDS': 'hard_sharing',
    Finetune: 'finetune',
    'w/o CL': 'no_cl',
    'w/o non-parallel': 'parallel_only',
    [ours]: $.scale.encoder,
  },
  local system_of(name) = function(column)
    if name == 'w/o MTL' then column.task + '.single_task' else column.system(systems[name]),

  title: 'Ablations',
  tables+: [{
    name: 'ablations',
    title: 'Ablations (Table 5)',
    note: if is_published then '' else 'Our towers are BiLSTMs, and the published ones are Transformers.',
    baseline: ours,
    columns: columns,
    rows: [
      parts.row(name, columns, system_of(name), figures)
      for name in ['w/o MTL', 'w/o LGDS', 'Finetune', 'w/o CL', 'w/o non-parallel', ours]
    ],
  }],
  claims+: [
    {
      title: '%s: %s' % [claim.title, columns[i].title],
      system: system_of(claim.system)(columns[i]),
      than: system_of(claim.than)(columns[i]),
      measures: columns[i].measures,
      published: figures[claim.system][i] - figures[claim.than][i],
    }
    for claim in [
      { title: 'LGDS beats one shared tower', system: 'w/o CL', than: 'w/o LGDS' },
      { title: 'The curriculum beats no pairing', system: ours, than: 'w/o CL' },
    ]
    // Each task's official measure.
    for i in [0, 3, 4]
  ],
}
