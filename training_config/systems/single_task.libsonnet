// w/o MTL: one task's tower by itself.
function(task) { tasks:: [task], sharing:: null, pairing:: 'off' }
