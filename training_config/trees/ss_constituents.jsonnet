// S-S: one task, the whole constituency label.
(import 'shared_tower.libsonnet') + { trees:: { constituents: 'whole' } }
