// S-MTL: the head and the relation as two tasks.
(import 'shared_tower.libsonnet') + { trees:: { dependencies: 'two_parts' } }
