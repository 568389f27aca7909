// D-MTL-AUX: constituents, helped by the dependency tasks.
(import 'dmtl.jsonnet') + { auxiliary:: { dependencies: 0.1 } }
