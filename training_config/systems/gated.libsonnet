// Gated: a GRU-like gate in place of LGDS.
{ sharing:: { type: 'gated' } }
