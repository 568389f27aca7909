// w/o non-parallel: only the corpus that has both tasks' labels, and so no curriculum.
{
  // The other corpus is `sbd`'s if that is a task, else `pos`'s.
  non_parallel_task:: if std.member($.tasks, 'sbd') then 'sbd' else 'pos',
  pairing:: 'off',
  task_table+:: {
    sbd: { sbd+: { train: [] } },
    // CoNLL-2000's own tags are then the only ones.
    pos: {
      pos: {
        train: [],
        dev: [],
        heads: { conll_pos: { auxiliary: true } },
        measure: 'conll_pos_accuracy',
        accuracy: self.measure,
      },
    },
  }[$.non_parallel_task],
}
