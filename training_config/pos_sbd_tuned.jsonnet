(import 'pos_sbd.jsonnet') + (import 'tuned.libsonnet') + {
  pos_corpora:: ['gum', 'ewt'],
  ted_windows:: 14000,
  num_epochs:: 10,
}
