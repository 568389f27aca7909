// S-MTL with Table 1's other split: offset, tag and relation as three tasks.
(import 'shared_tower.libsonnet') + { trees:: { dependencies: 'three_parts' } }
