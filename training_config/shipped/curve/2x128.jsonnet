(import 'curve.libsonnet') + { width:: 128, num_layers:: 2 }
