(import 'curve.libsonnet') + { width:: 256, num_layers:: 2 }
