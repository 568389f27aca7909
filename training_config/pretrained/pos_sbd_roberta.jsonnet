(import '../pos_sbd.jsonnet') + (import 'roberta.libsonnet') + {
  num_epochs:: 3,
  window_length:: 128,
  ted_windows:: 25000,
  // Over long windows, a CRF's steps take longer than the encoder does.
  model+: { heads+: { boundary+: { type: 'softmax' }, xpos+: { type: 'softmax' } } },
  data_loader+: { batch_words: 8000 },
}
