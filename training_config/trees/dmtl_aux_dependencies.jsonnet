// D-MTL-AUX: dependencies, helped by the constituency tasks.
(import 'dmtl.jsonnet') + { auxiliary:: { constituents: 0.2 } }
