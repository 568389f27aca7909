"""Chunks from a Penn-style tree, by the conventions of Tjong Kim Sang and Buchholz (2000).

Each phrase has a chunk of its own, or joins its parent's. A chunk is then a run of words with one
owner, less the punctuation and conjunctions at its edges.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from granular_allennlp.syntax.chunks import iob2_from_spans
from granular_allennlp.syntax.constituents import ROOT, Tree
from granular_allennlp.syntax.labelled import Span

_KINDS = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST"}
_NOUN_PARTS = {"NX", "NML", "NAC", "QP"}
_PREMODIFIERS = {
    "NP": {"ADJP", "ADVP", "UCP", "VP"},
    "ADJP": {"ADJP", "ADVP"},
    "ADVP": {"ADVP"},
}
_LOOSE = {",", ":", ".", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "CC"}
_VERBAL = {"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "TO"}


@dataclass(eq=False)
class _Phrase:
    span: Span
    parent: _Phrase | None
    #: The words directly under it.
    words: list[int] = field(default_factory=list)
    last_verb_phrase: int = -1

    def __post_init__(self) -> None:
        label = self.span.label.removeprefix("WH")
        self.kind = "NP" if label in _NOUN_PARTS else label
        self.owner = self


def chunks_from_tree(tree: Tree, tags: Sequence[str]) -> list[str]:
    """IOB2 labels. `tags` are Penn's."""
    phrases, lowest = _phrases(tree, len(tags))
    for phrase in phrases:
        if phrase.parent and _joins(phrase, phrase.parent, tags):
            phrase.owner = phrase.parent.owner
    owners = [phrase.owner for phrase in lowest]
    for word, tag in enumerate(tags):
        # A possessive starts the chunk of what is possessed.
        if tag == "POS" and (parent := owners[word].parent) and parent.kind == "NP":
            owners[word] = parent.owner
    return iob2_from_spans(_runs(owners, tags), len(tags))


def _phrases(tree: Tree, num_words: int) -> tuple[list[_Phrase], list[_Phrase]]:
    """All the phrases in pre-order, and the lowest over each word."""
    stack, waiting = [_Phrase(Span(0, num_words, ROOT), None)], tree[::-1]
    phrases, lowest = [], []
    for word in range(num_words):
        while stack[-1].span.end <= word:
            stack.pop()
        while waiting and waiting[-1].start == word:
            if waiting[-1].label == "VP":
                stack[-1].last_verb_phrase = word
            stack.append(_Phrase(waiting.pop(), stack[-1]))
            phrases.append(stack[-1])
        stack[-1].words.append(word)
        lowest.append(stack[-1])
    return phrases, lowest


def _joins(phrase: _Phrase, parent: _Phrase, tags: Sequence[str]) -> bool:
    (start, end, label), kind = phrase.span, phrase.kind
    heads = [word for word in parent.words if tags[word] not in _LOOSE]
    if parent.owner.kind == "VP":
        follows_closely = start == parent.span.start or tags[start - 1] not in _LOOSE
        if kind == "ADVP":
            return parent.last_verb_phrase >= end or any(
                word >= end and tags[word] in _VERBAL for word in heads
            )
        # A clause with no subject goes on with the verbs before it, as in "expects to rise".
        is_bare_clause = kind == "S" and phrase.last_verb_phrase == start
        is_after_verb = start > 0 and tags[start - 1] in _VERBAL
        return (kind == "VP" and follows_closely) or (is_bare_clause and is_after_verb)
    if label in _NOUN_PARTS:
        return parent.owner.kind in _PREMODIFIERS
    if parent.owner is not parent and parent.kind in ("ADJP", "UCP"):
        return kind in _PREMODIFIERS
    return kind in _PREMODIFIERS.get(parent.kind, ()) and any(word >= end for word in heads)


def _runs(owners: list[_Phrase], tags: Sequence[str]) -> Iterator[Span]:
    for owner, run in groupby(range(len(tags)), owners.__getitem__):
        words = list(run)
        # "But" can be part of a fixed expression.
        firm = [
            w for w in words if tags[w] not in _LOOSE or (owner.kind, tags[w]) == ("CONJP", "CC")
        ]
        while owner.kind == "VP" and firm and tags[firm[-1]] == "RB":  # As in "is not ready".
            firm.pop()
        if firm and owner.kind in _KINDS:
            yield Span(firm[0], firm[-1] + 1, owner.kind)
