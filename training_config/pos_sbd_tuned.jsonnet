(import 'pos_sbd.jsonnet') + (import 'tuned.libsonnet') + {
  widths:: { pos: 96, sbd: 192 },
  dropout:: 0.15,
  pairing:: 'off',
  ted_windows:: 35000,
  num_epochs:: 8,
  learning_rate:: 3e-3,
}
