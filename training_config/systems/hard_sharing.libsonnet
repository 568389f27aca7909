// w/o LGDS: one tower under all the heads, and no curriculum.
{
  sharing:: null,
  pairing:: 'off',
  model+: {
    towers: { shared: super.towers[$.tasks[0]] },
    heads: std.mapWithKey(function(_, head) head { tower: 'shared' }, super.heads),
  },
}
