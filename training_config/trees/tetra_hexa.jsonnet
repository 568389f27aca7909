// Tetra-tags and hexatags on a small tower.
(import 'labels.jsonnet') + { trees:: { dependencies: 'hexa', constituents: 'tetra' } }
