"""Other ways to write a labelled sentence, so that a model is trained on what it will meet."""

from bisect import bisect_left
from dataclasses import replace

from granular_allennlp.syntax.chunks import iob2_from_spans, spans_from_labels
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, NO_MARK, LabelledSentence, Span
from granular_allennlp.text.features import plain_form
from granular_allennlp.text.punctuation import final_mark, spoken_words
from granular_allennlp.text.tokenizer import tokenize_word


def written(sentence: LabelledSentence) -> LabelledSentence:
    """With its case and punctuation, and a boundary label on its last token."""
    if BOUNDARY in sentence.layers:
        return sentence
    marks = [NO_MARK] * (len(sentence.words) - 1) + [final_mark(sentence.words)]
    return replace(sentence, layers=sentence.layers | {BOUNDARY: marks})


def spoken(sentence: LabelledSentence) -> LabelledSentence:
    """As a transcript: lower case, with boundary labels in place of its punctuation."""
    if BOUNDARY in sentence.layers:
        return sentence
    kept, marks = spoken_words(sentence.words)
    if marks:
        marks[-1] = final_mark(sentence.words)
    layers = {name: _carry(name, labels, kept) for name, labels in sentence.layers.items()}
    words = [plain_form(sentence.words[index]).lower() for index in kept]
    return LabelledSentence(words, layers | {BOUNDARY: marks}, sentence.place)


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


def _carry(layer: str, labels: list[str], sources: list[int]) -> list[str]:
    """Labels for new words, of which the `i`-th comes from old word `sources[i]`."""
    if layer != CHUNK:
        return [labels[source] for source in sources]
    spans = [
        Span(bisect_left(sources, start), bisect_left(sources, end), kind)
        for start, end, kind in spans_from_labels(labels)
    ]
    return iob2_from_spans([span for span in spans if span.start < span.end], len(sources))
