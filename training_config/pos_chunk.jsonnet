// Parts of speech and chunks, with the paper's settings.
(import 'two_towers.libsonnet') + { tasks:: ['pos', 'chunk'] }
