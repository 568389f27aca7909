// GloVe beside words and characters. Put the vectors in the current folder, or name them here.
local embedders = import '../embedders.libsonnet';

(import '../pos_chunk.jsonnet') + {
  glove:: embedders.glove('glove.6B.100d.txt'),
  embeddings+:: { glove: $.glove },
}
