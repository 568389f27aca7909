"""Dependencies by the head's part of speech and its place among the words that have it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import ClassVar

from granular_allennlp.syntax.dependencies import (
    ROOT_RELATION,
    Dependencies,
    is_root,
    one_word_of_each_cycle,
    with_one_root_relation,
)
from granular_allennlp.syntax.encodings.base import Columns, Encoding

ROOT_TAG = "ROOT"


class RelativePos(Encoding[Dependencies]):
    """The labels `(o, p, d)` of Strzyz, Vilares and Gómez-Rodríguez (2019).

    The head is the `offset`-th word tagged `head_tag` to the right or, if negative, to the left.
    The root is `(-1, ROOT)`.

    Repairs: with no root, the first word whose relation is `root` becomes it, or else the first
    word. Other roots, words with no head, and one word of each cycle hang from the root.
    """

    needs_tags = True
    parts: ClassVar = {"offset": r"[-+]?[0-9]{1,9}", "head_tag": r"\S+", "relation": r"\S+"}

    def encode(self, tree: Dependencies, tags: Sequence[str]) -> dict[str, list[str]]:
        all_tags, places = [ROOT_TAG, *tags], _places(tags)
        offsets = []
        for word, head in enumerate(tree.heads, 1):
            same = places[all_tags[head]]
            origin = bisect_left(same, word) if head < word else bisect_right(same, word) - 1
            offsets.append(f"{bisect_left(same, head) - origin:+}")
        head_tags = [all_tags[head] for head in tree.heads]
        return {"offset": offsets, "head_tag": head_tags, "relation": list(tree.relations)}

    def decode(self, labels: Columns, tags: Sequence[str]) -> Dependencies:
        places, relations = _places(tags), list(labels["relation"])
        found: list[int | None] = []
        pointers = zip(map(int, labels["offset"]), labels["head_tag"], strict=True)
        for word, (offset, tag) in enumerate(pointers, 1):
            same = places.get(tag, [])
            index = offset + (
                bisect_left(same, word) if offset < 0 else bisect_right(same, word) - 1
            )
            found.append(same[index] if offset and 0 <= index < len(same) else None)

        if 0 in found:
            root = found.index(0) + 1
        else:
            root = next((word for word, name in enumerate(relations, 1) if is_root(name)), 1)
            if not is_root(relations[root - 1]):
                relations[root - 1] = ROOT_RELATION
        heads = [head or root for head in found]
        heads[root - 1] = 0
        for word in one_word_of_each_cycle(heads):
            heads[word - 1] = root
        return Dependencies(heads, with_one_root_relation(heads, relations))


def _places(tags: Sequence[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for word, tag in enumerate([ROOT_TAG, *tags]):
        places.setdefault(tag, []).append(word)
    return places
