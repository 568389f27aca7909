// Both trees from D-MTL's labels.
(import 'word_table.libsonnet') + { trees:: $.labels, helpers:: $.pairs }
