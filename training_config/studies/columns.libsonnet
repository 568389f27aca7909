// Pieces of tables.
local titles = { pos: 'PoS', chunk: 'Chunking', sbd: 'SBD' };
// With one tag a word, micro-F1 is accuracy.
local measures = {
  pos: ['xpos_accuracy', 'xpos_accuracy'],
  chunk: ['chunk_f1', 'chunk_accuracy'],
  sbd: ['period_f1', 'boundary_accuracy'],
};

{
  // One task's F1 and accuracy, when it is learned with another.
  of_task(task, other): [
    {
      task:: task,
      pair:: [name for name in ['pos', 'chunk', 'sbd'] if name == task || name == other],
      // The name of one of the pair's systems.
      system(name):: std.join('_', self.pair) + '.' + name,
      title: '%s w/ %s %s' % [titles[task], titles[other], ['F1', 'Acc'][i]],
      measures: [measures[task][i]],
    }
    for i in [0, 1]
  ],

  uas: { kind_of_tree:: 'dependencies', title: 'UAS', measures: ['uas_nopunct'] },
  las: { kind_of_tree:: 'dependencies', title: 'LAS', measures: ['las_nopunct_subtypes'] },
  brackets: { kind_of_tree:: 'constituents', title: 'Bracket F1', measures: ['brackets_f1'] },
  speed: { title: 'Sentences a second', kind: 'speed' },

  // `system_of` takes a column, and gives a system's name or null.
  row(name, columns, system_of, published={}): [
    name,
    [
      { system: system_of(columns[i]), published: if name in published then published[name][i] }
      for i in std.range(0, std.length(columns) - 1)
    ],
  ],
}
