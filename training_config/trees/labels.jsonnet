// D-MTL's labels on a small tower.
(import 'dmtl.jsonnet') + (import 'small.libsonnet')
