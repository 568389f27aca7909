// Ways to predict each kind of tree: its heads by layer.
local labels(encoding, groups) = { [encoding + '@' + group]: { type: 'softmax' } for group in groups };

{
  dependencies: {
    // One task, two tasks and three tasks, as in Table 1 of Strzyz, Vilares and Gomez-Rodriguez.
    whole: labels('relative-pos', ['offset+head_tag+relation']),
    two_parts: labels('relative-pos', ['offset+head_tag', 'relation']),
    three_parts: labels('relative-pos', ['offset', 'head_tag', 'relation']),
    hexa: labels('hexa', ['word', 'gap', 'lifted_from']),
    biaffine: { dependencies: { type: 'biaffine', projective: false } },
    projective: { dependencies: { type: 'biaffine', projective: true } },
  },
  constituents: {
    whole: labels('relative-levels', ['level+ancestor+chain']),
    three_parts: labels('relative-levels', ['level', 'ancestor', 'chain']),
    rooted: labels('rooted-levels', ['level', 'ancestor', 'chain']),
    dynamic: labels('dynamic-levels', ['level', 'ancestor', 'chain']),
    tetra: labels('tetra', ['word', 'gap']),
    spans: { constituents: { type: 'spans' } },
  },
}
