(import 'curve.libsonnet') + { width:: 160, num_layers:: 3 }
