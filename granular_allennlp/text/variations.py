"""Sentences as people also type them, with their labels: for training only."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from granular_allennlp.syntax.constituents import make_tree
from granular_allennlp.syntax.labelled import CHUNK, RELATION, UPOS, XPOS, LabelledSentence, Span
from granular_allennlp.text.views import with_words

_BULLETS = {"•": "NFP", "-": ":", "*": "NFP", "–": ":"}
_HEADING_WORDS = 12


def varied(sentence: LabelledSentence, generator: Random) -> LabelledSentence:
    """Mostly itself; else in another case, with no final stop, as a heading or as a list item.

    Curly quotes need no variation: a model sees them as straight ones.
    """
    draw = generator.random()
    if draw < 0.04:
        return _recased(sentence, str.lower)
    if draw < 0.06:
        return _recased(_without_stop(sentence), str.lower)
    if draw < 0.08:
        return _without_stop(sentence)
    if draw < 0.085:
        return _recased(sentence, str.upper)
    if draw < 0.095:
        return _bulleted(sentence, generator.choice(list(_BULLETS)))
    if draw < 0.14 and len(sentence.words) <= _HEADING_WORDS:
        return _recased(_without_stop(sentence), _heading_case)
    return sentence


def _heading_case(word: str) -> str:
    return word[0].upper() + word[1:] if len(word) > 3 else word


def _recased(sentence: LabelledSentence, case: Callable[[str], str]) -> LabelledSentence:
    return replace(sentence, words=list(map(case, sentence.words)))


def _without_stop(sentence: LabelledSentence) -> LabelledSentence:
    *rest, last = sentence.words
    return with_words(sentence, range(len(rest))) if rest and last == "." else sentence


def _bulleted(sentence: LabelledSentence, bullet: str) -> LabelledSentence:
    labels = {UPOS: "PUNCT", XPOS: _BULLETS[bullet], RELATION: "punct", CHUNK: "O"}
    if sentence.layers.keys() - labels.keys():
        return sentence
    size, heads, tree = len(sentence.words), sentence.heads, sentence.tree
    if heads is not None:
        heads = [heads.index(0) + 2, *(head and head + 1 for head in heads)]
    if tree is not None:
        spans = (Span(start + (end - start < size), end + 1, name) for start, end, name in tree)
        tree = make_tree(spans, size + 1)
    layers = {name: [labels[name], *rest] for name, rest in sentence.layers.items()}
    return replace(sentence, words=[bullet, *sentence.words], layers=layers, heads=heads, tree=tree)
