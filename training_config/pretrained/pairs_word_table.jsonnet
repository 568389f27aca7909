// Both trees by pair scores.
(import 'word_table.libsonnet') + { trees:: $.pairs, helpers:: $.labels }
