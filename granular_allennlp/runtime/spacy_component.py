"""An analyser as a spaCy pipeline component."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, Token

from granular_allennlp.runtime.network import load
from granular_allennlp.syntax.chunks import OUTSIDE, spans_from_labels
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.labelled import CHUNK, RELATION, UPOS, XPOS
from granular_allennlp.text.documents import from_text

Token.set_extension("chunk", default=None, force=True)


class Component:
    """Labels spaCy's own tokens, so other components' work is kept."""

    def __init__(self, model: str) -> None:
        self._analyser = load(model)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        docs, copies = tee(docs)
        return map(_annotate, docs, self._analyser.pipe(map(_document, copies)), strict=True)


def _document(doc: Doc) -> Document:
    tokens = [token for token in doc if not token.is_space]
    # A token that was merged may hold spaces, which running text's words do not.
    found = from_text(doc.text, ["".join(token.text.split()) for token in tokens])
    return replace(found, words=[token.text for token in tokens])


def _annotate(doc: Any, document: Document) -> Doc:
    is_word = doc.to_array("IS_SPACE") == 0
    (places,) = is_word.nonzero()
    doc.noun_chunks_iterator = noun_chunks
    if not document.words:
        return doc
    columns = {}
    for name, layer, space in (
        ("TAG", XPOS, "_SP"),
        ("POS", UPOS, "SPACE"),
        ("DEP", RELATION, "dep"),
    ):
        if layer in document.layers:
            labels = document.layers[layer]
            ids = {
                label: doc.vocab.strings.add("ROOT" if label == "root" else label)
                for label in {*labels}
            }
            columns[name] = np.full(len(doc), doc.vocab.strings.add(space), np.uint64)
            columns[name][places] = np.array([ids[label] for label in labels], np.uint64)
    firsts = np.array([0, *document.breaks])
    if document.heads:
        # White space hangs from the word before it, or else from the first word.
        heads = places[np.maximum(is_word.cumsum() - 1, 0)]
        own, before = np.array(document.heads), firsts[:-1].repeat(np.diff(firsts))
        heads[places] = np.where(own, places[before + own - 1], places)
        columns["HEAD"] = (heads - np.arange(len(doc))).astype(np.uint64)
    else:
        starts = np.full(len(doc), -1)
        starts[[0, *places[firsts[1:-1]]]] = 1
        columns["SENT_START"] = starts.astype(np.uint64)
    doc.from_array(list(columns), np.stack(list(columns.values()), 1))
    for place, label in zip(places.tolist(), document.layers.get(CHUNK, []), strict=False):
        doc[place]._.chunk = label
    return doc


def noun_chunks(whole: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """From the tokens' labels, which outlast merging and saving as a span's positions do not."""
    tokens = [token for token in whole if not token.is_space]
    kind = whole.vocab.strings.add("NP")
    for start, end, label in spans_from_labels([token._.chunk or OUTSIDE for token in tokens]):
        if label == "NP":
            yield tokens[start].i, tokens[end - 1].i + 1, kind
