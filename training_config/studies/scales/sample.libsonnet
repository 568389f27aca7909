// Every system for a few steps on the sample, to show that it runs.
local embedders = import '../../embedders.libsonnet';

local tiny = (import '../../adamw.libsonnet') + {
  // The sample has no test data.
  corpora:: std.mapWithKey(function(_, corpus) corpus { test: self.dev }, super.corpora),
  embeddings:: { words: embedders.words(dim=16, min_count=1), characters: embedders.characters(num_filters=16) },
  width:: 32,
  dropout:: 0.1,
  window_length:: 32,
  batch_size:: 8,
  num_epochs:: 4,
  learning_rate:: 0.02,
  trainer+: { learning_rate_scheduler+: { warmup_steps: 2 } },
};

(import 'paper.libsonnet') + {
  name: 'sample',
  note: 'Tiny models on the sample in fixtures/, scored on its dev data. The figures mean nothing.',
  uses_sample: true,
  seeds: 1,
  claim_seeds: 2,
  towers: tiny { num_blocks:: 1, meta_width:: 8, rank:: 8 },
  trees: tiny { input_dim:: 48 },
}
