// S-S: one task, the whole dependency label.
(import 'shared_tower.libsonnet') + { trees:: { dependencies: 'whole' } }
