// Biaffine arcs and span scores on a small tower.
(import 'labels.jsonnet') + { trees:: { dependencies: 'projective', constituents: 'spans' } }
