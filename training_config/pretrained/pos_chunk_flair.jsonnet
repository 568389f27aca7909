// The paper's own embeddings: Flair, GloVe and characters. Flair downloads its models once.
local embedders = import '../embedders.libsonnet';

(import 'pos_chunk_glove.jsonnet') + {
  flair:: embedders.flair(['news-forward', 'news-backward']),
  embeddings:: { flair: embedders.cached($.flair), glove: $.glove, characters: embedders.characters() },
}
