// S-MTL: level, ancestor and chain as three tasks.
(import 'shared_tower.libsonnet') + { trees:: { constituents: 'three_parts' } }
