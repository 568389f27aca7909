// w/o LGDS: one tower under all the heads, and no curriculum.
{
  sharing:: null,
  pairing:: 'off',
  model+: {
    local first = super.towers[$.tasks[0]],
    towers: { shared: first },
    heads: std.mapWithKey(function(_, head) head { tower: 'shared' }, super.heads),
  },
}
