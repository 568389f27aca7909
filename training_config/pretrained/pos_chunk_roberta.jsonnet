(import '../pos_chunk.jsonnet') + (import 'roberta.libsonnet') + {
  num_epochs:: 7,
  data_loader+: { batch_words: 2500 },
}
