// Each function gives an indexer, its embedder, and what it needs of the vocabulary.
{
  words(dim=100, min_count=2): {
    indexer: { type: 'granular_word' },
    embedder: { type: 'granular_word', embedding_dim: dim, vocab_namespace: 'words' },
    vocabulary: { min_count+: { words: min_count } },
  },
  characters(num_filters=96): {
    indexer: { type: 'granular_characters' },
    embedder: { type: 'granular_characters', num_filters: num_filters },
    vocabulary: {},
  },
  character_lstm(embedding_dim=30, output_dim=50): self.characters() {
    embedder: { type: 'granular_character_lstm', embedding_dim: embedding_dim, output_dim: output_dim },
  },
  // A Hugging Face encoder's input embeddings, frozen and reduced. The encoder itself is not run.
  word_table(name, dim=128, min_count=1): {
    indexer: { type: 'granular_word_table', model_name: name },
    embedder: { type: 'granular_word_table', pretrained_file: name, embedding_dim: dim },
    vocabulary: { min_count+: { table: min_count } },
  },
  // Frozen vectors, from GloVe's text format: the file's first `size` words and the training words.
  glove(file, dim=100, size=100000): {
    indexer: { type: 'granular_word', namespace: 'glove' },
    embedder: {
      type: 'embedding',
      embedding_dim: dim,
      vocab_namespace: 'glove',
      pretrained_file: file,
      trainable: false,
    },
    vocabulary: {
      pretrained_files+: { glove: file },
      min_pretrained_embeddings+: { glove: size },
      only_include_pretrained_words: true,
    },
  },
  // One of the two below, frozen, with its features kept on disk while a model trains.
  cached(part, bfloat16=false): part {
    indexer: { type: 'granular_cached', indexer: part.indexer },
    embedder: { type: 'granular_cached', embedder: part.embedder, bfloat16: bfloat16 },
  },
  flair(models=['news-forward', 'news-backward']): {
    indexer: { type: 'granular_flair' },
    embedder: { type: 'granular_flair', models: models },
    vocabulary: {},
  },
  // Any Hugging Face encoder, by name or path. A word is the mean of its pieces.
  transformer(name, train=true, max_length=512): {
    local shared = {
      type: 'pretrained_transformer_mismatched',
      model_name: name,
      max_length: max_length,
      // Words arrive one by one, so byte-level tokenizers must be told that a space precedes each.
      tokenizer_kwargs: { add_prefix_space: true },
    },
    indexer: shared { type: 'granular_pieces' },
    embedder: shared { train_parameters: train },
    vocabulary: {},
  },
}
