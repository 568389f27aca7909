(import 'pos_chunk.jsonnet') + (import 'tuned.libsonnet') + {
  width:: 128,
  dropout:: 0.3,
  num_epochs:: 12,
}
