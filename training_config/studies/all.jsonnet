// Every study, on one page.
(import 'tasks.jsonnet')
+ (import 'ablations.jsonnet')
+ (import 'curriculum.jsonnet')
+ (import 'parsers.jsonnet')
+ (import 'pairing.jsonnet')
+ (import 'heads.jsonnet')
+ (import 'disjoint.jsonnet')
+ { title: "The papers' experiments" }
