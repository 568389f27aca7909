// Each corpus's reader and splits. Paths are looked up under GRANULAR_DATA; see docs/data.md.
// `layers` are the labels that it has besides boundaries.
{
  gum: {
    reader: { type: 'granular_conllu' },
    layers: ['xpos', 'upos'],
    train: 'gum/train',
    dev: 'gum/dev',
  },
  ewt: {
    reader: { type: 'granular_conllu' },
    layers: ['xpos', 'upos'],
    train: 'ud_english_ewt/en_ewt-ud-train.conllu.gz',
    dev: 'ud_english_ewt/en_ewt-ud-dev.conllu.gz',
  },
  // For owners of the Penn Treebank: its parsed/mrg/wsj folder, with the usual PoS split.
  wsj: {
    reader: { type: 'granular_brackets' },
    layers: ['xpos'],
    train: 'wsj[sections 0-18]',
    dev: 'wsj[sections 19-21]',
  },
  conll2000: {
    reader: { type: 'granular_conll2000' },
    layers: ['chunk', 'conll_pos'],
    train: 'conll2000/train.txt[:90%]',
    dev: 'conll2000/train.txt[90%:]',
  },
  // IWSLT's own training set is hard to come by, so TED transcripts stand in for it.
  ted: {
    reader: { type: 'granular_punctuated', subtitles: true },
    layers: [],
    train: 'ted_transcripts',
  },
  iwslt: {
    // These files are not valid UTF-8.
    reader: { type: 'granular_iwslt', encoding: 'latin-1', retokenize: true },
    layers: [],
    dev: 'iwslt2012_ted/dev2012',
  },
}
