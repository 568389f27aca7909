// Every system that a study can name, at one scale. Studies that name the same one share its runs.
local single_task = import '../systems/single_task.libsonnet';
local crf_tagger = import '../systems/crf_tagger.libsonnet';
local aux = import '../systems/aux.libsonnet';
local gated = import '../systems/gated.libsonnet';
local finetune = import '../systems/finetune.libsonnet';

function(scale)
  local no_curriculum = { pairing:: 'off' };
  local prefixed(prefix, systems) = { [prefix + '.' + name]: systems[name] for name in std.objectFields(systems) };

  local towers(tasks, changes) = {
    config: (import '../two_towers.libsonnet') + scale.towers + {
      tasks:: tasks,
      encoder:: scale.encoder,
      // The other views only prepare a model for raw text, which no study scores.
      views(name):: [view for view in super.views(name) if view == 'sentences' || view == 'spoken'],
    } + changes,
  };

  local pair(tasks) =
    local system(changes) = towers(tasks, changes);
    local finetuned = system(finetune('$START'));
    prefixed(std.join('_', tasks), {
      transformer: system({ encoder:: 'transformer' }),
      bilstm: system({ encoder:: 'bilstm' }),
      gated: system(gated + no_curriculum),
      gated_cl: system(gated),
      meta_lstm: system(import '../systems/meta_lstm.libsonnet'),
      hard_sharing: system(import '../systems/hard_sharing.libsonnet'),
      parallel_only: system(import '../systems/parallel_only.libsonnet'),
      finetune: finetuned { starts_from: finetuned.config.non_parallel_task + '.single_task' },
      no_cl: system(no_curriculum),
      crossed: system({ pairing:: 'crossed' }),
    } + {
      ['cl%d' % size]: system({ num_candidates:: size })
      for size in [1, 2, 8]
    } + {
      ['aux_' + task + suffix]: system(aux { primary:: task } + if suffix == '' then no_curriculum else {})
      for task in tasks
      for suffix in ['', '_cl']
    });

  local alone(task) = prefixed(task, {
    single_task: towers([task], single_task(task)),
    crf_tagger: towers([task], crf_tagger(task)),
  });

  local trees(config, changes={}) = { config: config + scale.trees + changes, is_timed: true };
  local dmtl = import '../trees/dmtl.jsonnet';
  local pairs = { trees:: { dependencies: 'projective', constituents: 'spans' } };

  local disjoint(changes) = trees(dmtl, pairs {
    train_corpora:: ['ewt', 'masc'],
    corpora+:: {
      masc+: { train: 'masc_ptb[:80%]', dev: 'masc_ptb[80%:90%]', test: 'masc_ptb[90%:]' },
    },
  } + scale.disjoint + changes);

  pair(['pos', 'chunk']) + pair(['pos', 'sbd']) + pair(['chunk', 'sbd'])
  + alone('pos') + alone('chunk') + alone('sbd')
  + prefixed('dependencies', {
    ss: trees(import '../trees/ss_dependencies.jsonnet'),
    smtl: trees(import '../trees/smtl_dependencies.jsonnet'),
    smtl3: trees(import '../trees/smtl3_dependencies.jsonnet'),
    dmtl_aux: trees(import '../trees/dmtl_aux_dependencies.jsonnet'),
  })
  + prefixed('constituents', {
    ss: trees(import '../trees/ss_constituents.jsonnet'),
    smtl: trees(import '../trees/smtl_constituents.jsonnet'),
    dmtl_aux: trees(import '../trees/dmtl_aux_constituents.jsonnet'),
  })
  + prefixed('trees', {
    dmtl: trees(dmtl),
    tetra_hexa: trees(dmtl, { trees:: { dependencies: 'hexa', constituents: 'tetra' } }),
    pairs: trees(dmtl, pairs),
  })
  + prefixed('disjoint', {
    dependencies: disjoint({ train_corpora:: ['ewt'], trees:: { dependencies: pairs.trees.dependencies } }),
    constituents: disjoint({
      train_corpora:: ['masc'],
      trees:: { constituents: pairs.trees.constituents },
      // MASC has no UPOS.
      tags:: ['xpos'],
      tag_input:: if super.tag_input != null then 'xpos',
    }),
    no_cl: disjoint(no_curriculum),
    cl4: disjoint({}),
  })
