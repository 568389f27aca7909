// Each corpus's reader and splits. Paths are looked up under GRANULAR_DATA; see docs/data.md.
// `layers` are the tags and chunks that it has.
{
  gum: {
    reader: { type: 'granular_conllu' },
    layers: ['xpos', 'upos'],
    train: 'gum/train',
    dev: 'gum/dev',
    test: 'gum/test',
  },
  ewt: {
    reader: { type: 'granular_conllu' },
    layers: ['xpos', 'upos'],
    train: 'ud_english_ewt/en_ewt-ud-train.conllu.gz',
    dev: 'ud_english_ewt/en_ewt-ud-dev.conllu.gz',
    test: 'ud_english_ewt/en_ewt-ud-test.conllu.gz',
  },
  gum_trees: self.gum { reader: { type: 'granular_treebank' } },
  // Without the genres whose text is for non-commercial use.
  gum_open: self.gum_trees {
    reader+: { exclude: ['GUM_%s_*' % genre for genre in ['essay', 'fiction', 'letter', 'podcast', 'whow']] },
  },
  // Its constituents are gold, and its dependencies are Stanford's: do not mix them with UD.
  craft: self.gum_trees { train: 'craft/train.tar.gz', dev: 'craft/dev.tar.gz', test: 'craft/test.tar.gz' },
  hungarian: self.gum {
    train: 'ud_hungarian_szeged/hu_szeged-ud-train.conllu.gz',
    dev: 'ud_hungarian_szeged/hu_szeged-ud-dev.conllu.gz',
    test: 'ud_hungarian_szeged/hu_szeged-ud-test.conllu.gz',
  },
  // One file has unbalanced brackets, and the WSJ ones overlap CoNLL-2000. It has no splits.
  masc: {
    reader: { type: 'granular_brackets', exclude: ['enron-thread-159550.mrg', 'wsj_*'] },
    layers: ['xpos'],
    train: 'masc_ptb[:90%]',
    dev: 'masc_ptb[90%:]',
  },
  // For owners of the Penn Treebank: its parsed/mrg/wsj folder, with the usual PoS split.
  wsj: {
    reader: { type: 'granular_brackets' },
    layers: ['xpos'],
    train: 'wsj[sections 0-18]',
    dev: 'wsj[sections 19-21]',
    test: 'wsj[sections 22-24]',
  },
  // Its parsing split, with each file's Stanford dependencies beside it as CoNLL-U.
  ptb: self.gum_trees { train: 'ptb/train', dev: 'ptb/dev', test: 'ptb/test' },
  conll2000: {
    reader: { type: 'granular_conll2000' },
    layers: ['chunk', 'conll_pos'],
    train: 'conll2000/train.txt[:90%]',
    dev: 'conll2000/train.txt[90%:]',
    test: 'conll2000/test.txt',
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
    train: 'iwslt2012_ted/train2012',
    dev: 'iwslt2012_ted/dev2012',
    test: 'iwslt2012_ted/test2011',
  },
}
