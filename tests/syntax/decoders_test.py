from functools import cache
from itertools import accumulate, combinations, product

import numpy as np
import pytest
from allennlp.nn.chu_liu_edmonds import decode_mst
from hypothesis import given, settings
from hypothesis import strategies as st

from granular_allennlp.syntax.decoders import arcs, spans
from granular_allennlp.syntax.decoders.arcs import best_heads
from granular_allennlp.syntax.decoders.sides import best_sides
from granular_allennlp.syntax.decoders.spans import best_spans
from tests.syntax import trees

generators = st.integers(0, 10**9).map(np.random.default_rng)


@cache
def all_trees(length, projective):
    every = map(list, product(range(length + 1), repeat=length))
    found = filter(trees.is_dependency_tree, every)
    return np.array([heads for heads in found if not projective or trees.is_projective(heads)])


@settings(max_examples=400)
@given(generators, st.lists(st.integers(0, 6), min_size=1, max_size=3), st.booleans())
def test_heads_are_the_best_of_all_trees_with_one_root(generator, lengths, projective):
    # Whole numbers make ties, and a bonus makes several roots tempting.
    scores = generator.integers(-9, 9, (len(lengths), 6, 7)).astype(np.float32)
    scores[:, :, 0] += generator.integers(9)
    found = np.split(best_heads(scores, lengths, projective=projective), np.cumsum(lengths))
    for table, length, heads in zip(scores, lengths, found, strict=False):
        if length:
            candidates = all_trees(length, projective)
            assert heads.tolist() in candidates.tolist()
            words = np.arange(length)
            assert table[words, heads].sum() == table[words, candidates].sum(1).max()


@given(generators, st.integers(2, 40))
def test_heads_are_allennlps_when_a_second_root_costs_too_much(generator, length):
    scores = generator.normal(size=(length, length + 1)).astype(np.float32)
    energy = np.zeros((length + 1, length + 1))
    energy[:, 1:] = scores.T
    energy[0] -= 1000
    expected = decode_mst(energy, length + 1, has_labels=False)[0][1:]
    assert best_heads(scores[None], [length], projective=False).tolist() == expected.tolist()


@cache
def all_bracketings(length):
    """Sets of spans, other than single words and the whole, that do not cross."""
    inner = [(a, b) for a, b in combinations(range(length + 1), 2) if 1 < b - a < length]
    subsets = (subset for size in range(length) for subset in combinations(inner, size))
    return [subset for subset in subsets if not trees.cross(subset)]


@given(generators, st.lists(st.integers(1, 6), min_size=1, max_size=3))
def test_spans_are_the_best_set_that_does_not_cross(generator, lengths):
    scores = generator.normal(size=(len(lengths), 6, 6)).astype(np.float32)
    found = best_spans(scores, lengths)
    for row, (table, n) in enumerate(zip(scores, lengths, strict=True)):
        best = max(all_bracketings(n), key=lambda subset: sum(table[a, b - 1] for a, b in subset))
        words = [(word, word + 1) for word in range(n) if table[word, word] > 0]
        extents = [tuple(span[1:]) for span in found.tolist() if span[0] == row]
        assert set(extents) == {(0, n), *best, *words}
        assert trees.is_constituency_tree(extents, n)


@given(generators, st.integers(1, 6))
def test_sides_are_the_best_that_form_a_tree(generator, length):
    leanings = generator.normal(size=2 * length - 1).astype(np.float32)

    def is_tree(sides):
        changes = [-right if step % 2 else 1 - right for step, right in enumerate(sides)]
        return min(accumulate(changes)) == sum(changes) == 1

    legal = filter(is_tree, product((0, 1), repeat=len(leanings)))
    assert tuple(best_sides(leanings)) == max(legal, key=leanings.__matmul__)


@given(generators, st.integers(1, 12), st.sampled_from([3, 100]))
def test_any_scores_give_a_tree_within_or_past_the_exact_length(generator, length, limit):
    values = [np.nan, np.inf, -np.inf, 0, 1, -1e30, 1e30]
    scores = generator.choice(values, (1, length, length + 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arcs, "MAX_EXACT_WORDS", limit)
        patch.setattr(spans, "MAX_EXACT_WORDS", limit)
        free, flat = (best_heads(scores, [length], projective=p).tolist() for p in (False, True))
        extents = best_spans(scores, [length])[:, 1:].tolist()
    assert trees.is_dependency_tree(free)
    assert trees.is_dependency_tree(flat)
    assert trees.is_projective(flat)
    assert trees.is_constituency_tree(extents, length)


@pytest.mark.parametrize(
    ("shape", "lengths"), [((1, 3, 3), [3]), ((1, 3, 4), [2, 1]), ((3, 4), [3])]
)
def test_scores_that_do_not_fit_are_refused(shape, lengths):
    with pytest.raises(ValueError, match="do not fit"):
        best_heads(np.zeros(shape), lengths, projective=True)
