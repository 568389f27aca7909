// D-MTL: both trees, as five tasks of equal weight.
(import 'shared_tower.libsonnet') + {
  trees:: { dependencies: 'two_parts', constituents: 'three_parts' },
}
