// Both trees by pair scores, with roberta-base's word table. The table is downloaded once.
local embedders = import '../embedders.libsonnet';

(import '../trees/pairs.jsonnet') + {
  embeddings+:: { table: embedders.word_table('FacebookAI/roberta-base') },
}
