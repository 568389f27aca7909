// A single-task BiLSTM-CRF: allennlp-models' `crf_tagger`, as wide and deep as one of our towers.
function(task) (import 'single_task.libsonnet')(task) + {
  local ours = super.model,
  encoder:: 'bilstm',

  model: {
    type: 'granular_crf_tagger',
    heads:: ours.heads,
    layer: std.objectFields(ours.heads)[0],
    embedder: ours.embedder,
    encoder: {
      type: 'lstm',
      input_size: $.widths[task],
      hidden_size: $.widths[task] / 2,
      num_layers: $.num_blocks + 1,
      dropout: $.dropout,
      bidirectional: true,
    },
    dropout: $.dropout,
  },
  data_loader+: { tasks: {} },
}
