// Tags and sentences of written text, in a model narrow enough to be fast.
(import 'pos_sbd.jsonnet') + (import 'tuned.libsonnet') + {
  pos_corpora:: ['gum', 'ewt'],
  width:: 64,
  dropout:: 0.15,
  ted_windows:: 2000,
  num_epochs:: 8,
}
