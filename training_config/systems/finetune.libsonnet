// Finetune: as `parallel_only`, from the weights of the non-parallel task's `single_task` model.
// `folder` is where AllenNLP trained that one.
function(folder) (import 'parallel_only.libsonnet') + {
  local kept = [
    '^embedder[.]',
    '[.]%s[.](projection|encoders)[.]' % $.non_parallel_task,
    '^_heads[.]boundary[.]',
  ],
  vocabulary+: { type: 'extend', directory: folder + '/vocabulary' },
  model+: {
    initializer: {
      regexes: [[std.join('|', kept), { type: 'granular_pretrained', weights_file_path: folder + '/best.th' }]],
    },
  },
}
