import random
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
from granular_allennlp.syntax.dependencies import lift
from tests.syntax import trees

generators = st.integers(0, 10**9).map(np.random.default_rng)


@cache
def all_trees(length, projective):
    every = map(list, product(range(length + 1), repeat=length))
    found = filter(trees.is_dependency_tree, every)
    return np.array([heads for heads in found if not projective or trees.is_projective(heads)])


def score_of(scores, heads):
    words = np.arange(len(scores))
    return scores[words, np.where(heads, heads - 1, words)].sum(-1)


@settings(max_examples=400)
@given(generators, st.integers(1, 6), st.booleans())
def test_heads_are_the_best_of_all_trees_with_one_root(generator, length, projective):
    # Whole numbers make ties, and a bonus makes several roots tempting.
    scores = generator.integers(-9, 9, (length, length)) + generator.integers(9) * np.eye(length)
    heads, candidates = best_heads(scores, projective=projective), all_trees(length, projective)
    assert heads.tolist() in candidates.tolist()
    assert score_of(scores, heads) == score_of(scores, candidates).max()


@given(generators, st.integers(2, 40))
def test_heads_are_allennlps_when_a_second_root_costs_too_much(generator, length):
    scores = generator.normal(size=(length, length)).astype(np.float32)
    energy = np.pad(scores.T.astype(float), (1, 0))
    energy[0, 1:] = scores.diagonal() - 1000
    expected = decode_mst(energy, length + 1, has_labels=False)[0][1:]
    assert best_heads(scores, projective=False).tolist() == expected.tolist()


@given(generators, st.integers(2, 70))
def test_long_sentences_get_the_projective_tree_that_was_planted(generator, length):
    heads = np.array(lift(trees.random_heads(random.Random(generator.random()), length)))
    scores, words = generator.random((length, length)), np.arange(length)
    scores[words, np.where(heads, heads - 1, words)] += 1
    assert best_heads(scores, projective=True).tolist() == heads.tolist()


@cache
def all_bracketings(length):
    """Sets of spans, other than single words and the whole, that do not cross."""
    inner = [(a, b) for a, b in combinations(range(length + 1), 2) if 1 < b - a < length]
    subsets = (subset for size in range(length) for subset in combinations(inner, size))
    return [subset for subset in subsets if not trees.cross(subset)]


def extents_of(scores):
    return [(first, last + 1) for first, last in best_spans(scores).tolist()]


@given(generators, st.integers(1, 6))
def test_spans_are_the_best_set_that_does_not_cross(generator, n):
    scores = generator.normal(size=(n, n)).astype(np.float32)
    best = max(all_bracketings(n), key=lambda subset: sum(scores[a, b - 1] for a, b in subset))
    words = [(word, word + 1) for word in range(n) if scores[word, word] > 0]
    assert set(extents_of(scores)) == {(0, n), *best, *words}
    assert trees.is_constituency_tree(extents_of(scores), n)


@given(generators, st.integers(7, 40))
def test_spans_of_long_sentences_score_what_plain_cky_does(generator, n):
    scores = generator.integers(-9, 5, (n, n))
    scores[0, -1] = 1

    @cache
    def best(a, b):
        inside = max((best(a, k) + best(k, b) for k in range(a + 1, b)), default=0)
        return inside + max(scores[a, b - 1], 0)

    assert sum(scores[a, b - 1] for a, b in extents_of(scores)) == best(0, n)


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
    scores = generator.choice(values, (length, length))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arcs, "MAX_PROJECTIVE_WORDS", limit)
        patch.setattr(spans, "MAX_EXACT_WORDS", limit)
        free, flat = (best_heads(scores, projective=p).tolist() for p in (False, True))
        extents = extents_of(scores)
    assert trees.is_dependency_tree(free)
    assert trees.is_dependency_tree(flat)
    assert trees.is_projective(flat) or length > limit
    assert trees.is_constituency_tree(extents, length)


@pytest.mark.parametrize("shape", [(0, 0), (3, 4), (1, 3, 3)])
def test_scores_that_are_not_a_square_are_refused(shape):
    with pytest.raises(ValueError, match="not one for each pair"):
        best_heads(np.zeros(shape), projective=True)
