(import 'pos_chunk.jsonnet') + (import 'tuned.libsonnet') + {
  width:: 160,
  dropout:: 0.35,
  pairing:: 'off',
  num_epochs:: 22,
}
