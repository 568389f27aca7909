// Small models on free corpora, with no pretrained embeddings.
local embedders = import '../../embedders.libsonnet';
local small = import '../../trees/small.libsonnet';

(import 'paper.libsonnet') + {
  name: 'cpu',
  note: 'Small models with no pretrained embeddings.',
  seeds: 1,
  claim_seeds: 3,
  encoder: 'bilstm',
  aux_both_ways: false,

  towers: (import '../../tuned.libsonnet') + {
    corpora+:: {
      ted+: { train: 'ted_transcripts/ted.tar.gz[:8%]' },
      iwslt+: { dev: 'iwslt2012_ted/dev2012[:10%]' },
    },
    embeddings:: { words: embedders.words(dim=48), characters: embedders.characters(num_filters=64) },
    width:: 64,
    // All of that share, in each epoch.
    ted_windows:: 100000,
    num_epochs:: 8,
    batch_size:: 128,
    data_loader+: { batch_words: 1000 },
    trainer+: { optimizer+: { type: 'granular_muon' }, grad_norm: 1 },
  },
  trees: small { num_epochs:: 16 },
  disjoint: { num_epochs:: 12 },
}
