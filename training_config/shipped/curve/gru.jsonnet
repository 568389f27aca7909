// About as many multiplications a word as 2x192.
local gru(input_size) = { type: 'gru', input_size: input_size, hidden_size: 112, bidirectional: true };

(import 'curve.libsonnet') + { model+: { towers+: { parser: [gru(128), gru(224)] } } }
