"""Other ways to write a labelled sentence, so that a model is trained on what it will meet."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from granular_allennlp.syntax.chunks import iob2_from_spans, spans_from_labels
from granular_allennlp.syntax.constituents import make_tree
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, NO_MARK, LabelledSentence, Span
from granular_allennlp.text.features import plain_form
from granular_allennlp.text.punctuation import final_mark, marked_word, spoken_words
from granular_allennlp.text.tokenizer import tokenize_word


def written(sentence: LabelledSentence) -> LabelledSentence:
    """With its case and punctuation, and a boundary label at its end."""
    if BOUNDARY in sentence.layers:
        return sentence
    marks = [NO_MARK] * len(sentence.words)
    marks[marked_word(sentence.words)] = final_mark(sentence.words)
    return replace(sentence, layers=sentence.layers | {BOUNDARY: marks})


def spoken(sentence: LabelledSentence) -> LabelledSentence:
    """As a transcript: lower case, with boundary labels in place of its punctuation."""
    if BOUNDARY in sentence.layers:
        return sentence
    kept, marks = spoken_words(sentence.words)
    if marks:
        marks[-1] = final_mark(sentence.words)
    new = with_words(sentence, kept)
    new.words = [plain_form(word).lower() for word in new.words]
    new.layers[BOUNDARY] = marks
    return new


def with_words(sentence: LabelledSentence, kept: Sequence[int]) -> LabelledSentence:
    """With only the words at these positions. Heads are dropped if a word would lose its own."""
    layers = {name: _carry(name, labels, kept) for name, labels in sentence.layers.items()}
    heads, tree = sentence.heads, sentence.tree
    if heads is not None:
        numbers = {0: 0} | {old + 1: new for new, old in enumerate(kept, 1)}
        heads = [numbers.get(heads[word], -1) for word in kept]
        heads = None if -1 in heads else heads
    if tree is not None:
        tree = make_tree(_carry_spans(tree, kept), len(kept))
    words = [sentence.words[word] for word in kept]
    return replace(
        sentence, words=words, layers=layers, multiword_tokens=[], heads=heads, tree=tree
    )


def retokenized(sentence: LabelledSentence) -> LabelledSentence:
    """Split as our tokenizer would. If a word splits, only chunks and boundaries are kept."""
    pieces = [tokenize_word(word) for word in sentence.words]
    sources = [index for index, words in enumerate(pieces) for _ in words]
    if len(sources) == len(pieces):
        return sentence
    layers = {}
    if CHUNK in sentence.layers:
        layers[CHUNK] = _carry(CHUNK, sentence.layers[CHUNK], sources)
    if BOUNDARY in sentence.layers:
        marked = zip(pieces, sentence.layers[BOUNDARY], strict=True)
        layers[BOUNDARY] = [
            label for words, mark in marked for label in [*[NO_MARK] * (len(words) - 1), mark]
        ]
    words = [word for words in pieces for word in words]
    return LabelledSentence(words, layers, sentence.place, sentence.starts_document)


def _carry(layer: str, labels: list[str], sources: Sequence[int]) -> list[str]:
    """Labels for new words, of which the `i`-th comes from old word `sources[i]`."""
    if layer != CHUNK:
        return [labels[source] for source in sources]
    return iob2_from_spans(_carry_spans(spans_from_labels(labels), sources), len(sources))


def _carry_spans(spans: list[Span], sources: Sequence[int]) -> list[Span]:
    moved = (Span(bisect_left(sources, a), bisect_left(sources, b), name) for a, b, name in spans)
    return [span for span in moved if span.start < span.end]
