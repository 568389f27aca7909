// About as many multiplications a word as 2x192.
(import 'curve.libsonnet') + {
  model+: { towers+: { parser: [{ type: 'granular_convolution', input_dim: 144, dilations: [1, 2, 4, 8, 1, 1] }] } },
}
