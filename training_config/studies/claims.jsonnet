// Only the runs that decide the papers' main claims.
(import 'all.jsonnet') + { title: "The papers' claims", tables: [], loss_plots: [] }
