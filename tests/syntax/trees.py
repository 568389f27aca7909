"""Random trees, and checks of trees that share no code with the product."""

from itertools import combinations

from granular_allennlp.syntax.constituents import make_tree
from granular_allennlp.syntax.labelled import Span

AWKWARD_LABELS = ["S", "NP", "A+B", "_", "\\", "C/D", "x:y", "+"]


def random_tree(generator, length, labels=AWKWARD_LABELS):
    spans, waiting = [], [(0, length)]
    while waiting:
        start, end = waiting.pop()
        spans += [Span(start, end, generator.choice(labels)) for _ in range(generator.randrange(3))]
        if end - start > 1:
            split = generator.randrange(start + 1, end)
            waiting += [(start, split), (split, end)]
    return make_tree(spans, length)


def random_heads(generator, length):
    order = generator.sample(range(1, length + 1), length)
    heads = {word: generator.choice(order[:rank] or [0]) for rank, word in enumerate(order)}
    return [heads[word] for word in range(1, length + 1)]


def ancestors(heads, word):
    found = []
    while word and len(found) <= len(heads):
        found.append(word := heads[word - 1])
    return found


def is_dependency_tree(heads):
    words = range(1, len(heads) + 1)
    is_in_range = all(0 <= head <= len(heads) for head in heads)
    return is_in_range and heads.count(0) == 1 and all(0 in ancestors(heads, w) for w in words)


def cross(extents):
    return any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(extents, 2))


def is_projective(heads):
    return not cross([sorted(arc) for arc in enumerate(heads, 1)])


def is_constituency_tree(tree, length):
    extents = [(span[0], span[1]) for span in tree]
    return (
        all(0 <= start < end <= length for start, end in extents)
        and extents == sorted(extents, key=lambda extent: (extent[0], -extent[1]))
        and (length == 1 or extents[0] == (0, length))
        and not cross(extents)
    )
