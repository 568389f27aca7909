(import 'curve.libsonnet') + { width:: 192, num_layers:: 2 }
