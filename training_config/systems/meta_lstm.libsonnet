// Meta-LSTM: a small BiLSTM, shared by the tasks, generates the weights of each task's own.
{
  meta_width:: 40,
  rank:: 40,
  encoder:: 'bilstm',
  num_blocks:: 0,
  sharing:: null,
  pairing:: 'off',

  make_encoder(task, level):: {
    type: 'granular_meta_lstm',
    input_dim: $.widths[task] + $.meta_width,
    output_dim: $.widths[task],
    meta_dim: $.meta_width,
    rank: $.rank,
  },
  model+: {
    towers+: { meta: [{ type: 'granular_bilstm', input_dim: $.width, output_dim: $.meta_width }] },
    state_inputs: { [task]: 'meta' for task in $.tasks },
  },
}
