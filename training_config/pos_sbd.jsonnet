// Parts of speech and sentence boundaries, with the paper's settings.
(import 'two_towers.libsonnet') + { tasks:: ['pos', 'sbd'] }
