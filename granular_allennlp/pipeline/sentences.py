"""Where the sentences of running text end, in words from the start."""

from bisect import bisect_left
from itertools import compress, count, pairwise

from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import NO_MARK, PERIOD, SENTENCE_ENDS
from granular_allennlp.text.corrections import goes_on, hidden_ends
from granular_allennlp.text.punctuation import ends_at_punctuation, settled_end

#: Every pair of words is scored, so a longer sentence is cut or, if it was given whole, refused.
MAX_TREE_WORDS = 2_500


def ends_by_rule(words: list[str], touches: list[bool], paragraph_ends: list[int]) -> list[int]:
    ends = set(paragraph_ends)
    for start, end in pairwise([0, *paragraph_ends]):
        ends.update(start + n for n in ends_at_punctuation(words[start:end], touches[start:end]))
    return sorted(ends)


def ends_at_marks(
    marks: list[str], words: list[str], touches: list[bool], paragraph_ends: list[int]
) -> list[int]:
    """Predicted ends, settled and corrected, and those of paragraphs. `marks` is made to agree."""
    ends: dict[int, str] = {}
    edges = set(paragraph_ends)
    for end in hidden_ends(words):
        if end - 1 not in edges and marks[end - 1] not in SENTENCE_ENDS:
            marks[end - 1] = PERIOD
    for end in list(compress(count(1), map(SENTENCE_ENDS.__contains__, marks))):
        limit = paragraph_ends[bisect_left(paragraph_ends, end)]
        mark, marks[end - 1] = marks[end - 1], NO_MARK
        settled = settled_end(words, touches, end, limit)
        if settled and (settled - 1 in edges or not goes_on(words, settled, limit)):
            ends.setdefault(settled, mark)
    for end, mark in (dict.fromkeys(paragraph_ends, PERIOD) | ends).items():
        marks[end - 1] = mark
    return sorted({*ends, *paragraph_ends})


def within_limit(edges: list[int]) -> list[int]:
    """The ends of the sentences between these edges, once those that are too long are cut."""
    ends: list[int] = []
    for start, end in pairwise(edges):
        ends += (*range(start + MAX_TREE_WORDS, end, MAX_TREE_WORDS), end)
    return ends


def check_lengths(document: Document) -> None:
    for number, (start, end) in enumerate(document.sentence_ranges()):
        if end - start > MAX_TREE_WORDS:
            place = f"{document.places[number]}: " if document.places else ""
            opening = " ".join(document.words[start : start + 5])[:60]
            raise InputError(
                f"{place}the sentence that starts {opening!r} has {end - start:,} words, "
                f"and trees are built over at most {MAX_TREE_WORDS:,}"
            )
