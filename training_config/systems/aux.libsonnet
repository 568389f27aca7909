// AUX: the primary task's tower reads the other tower's last states beside the embeddings.
{
  primary:: $.tasks[1],
  encoder:: 'bilstm',
  sharing:: null,

  local auxiliary = std.setDiff(std.set($.tasks), [$.primary])[0],
  make_encoder(task, level)::
    super.make_encoder(task, level)
    + if task == $.primary && level == 0 then { input_dim+: $.widths[auxiliary] } else {},
  model+: { state_inputs: { [$.primary]: auxiliary } },
}
