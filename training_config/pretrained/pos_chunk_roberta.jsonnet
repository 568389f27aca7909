// A fine-tuned Hugging Face encoder under the towers. It is downloaded once.
local embedders = import '../embedders.libsonnet';

(import '../pos_chunk.jsonnet') + {
  embeddings:: { encoder: embedders.transformer('FacebookAI/roberta-base') },
  trainer+: { optimizer+: { parameter_groups: [[['token_embedder_encoder'], { lr: 2e-5 }]] } },
}
