"""CoNLL-2000's columns: a word, its part of speech and its chunk label on each line."""

import re
from collections.abc import Iterable, Iterator

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.chunks import iob2_from_spans, is_chunk_label, spans_from_labels
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import CHUNK, NO_VALUE, UPOS, XPOS, LabelledSentence

SUFFIXES = (".txt", ".conll", ".chunks", ".tsv")


def is_row(line: str) -> bool:
    cells = line.split()
    # Labels of other schemes count, so that the reader gets to refuse them.
    return len(cells) == 3 and re.fullmatch(r"O|[A-Z]-\S+", cells[2]) is not None


def read(source: Source) -> Iterator[LabelledSentence]:
    """Labels may be IOB1, IOB2 or BIOES, and become IOB2. A PoS column of `_` is left out."""
    starts_document = True
    for block in source.blocks():
        if block[0][1].startswith("-DOCSTART-"):
            starts_document, block = True, block[1:]
        if not block:
            continue
        words, tags, labels = map(list, zip(*(_cells(*row) for row in block), strict=True))
        layers = {CHUNK: iob2_from_spans(spans_from_labels(labels), len(words))}
        if set(tags) != {NO_VALUE}:
            layers[XPOS] = tags
        yield LabelledSentence(words, layers, block[0][0], starts_document)
        starts_document = False


def _cells(place: str, line: str) -> list[str]:
    cells = line.split()
    if len(cells) != 3:
        raise InputError(f"{place}: expected 3 columns (word, PoS, chunk), found {len(cells)}")
    checked_chunk_label(place, cells[2])
    return cells


def checked_chunk_label(place: str, label: str) -> str:
    if not is_chunk_label(label):
        raise InputError(
            f"{place}: unknown label scheme in {label!r}; "
            "chunk labels must be IOB or BIOES, such as O, B-NP and I-NP"
        )
    return label


def write(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        layers = document.layers
        tags = layers.get(XPOS) or layers.get(UPOS) or ["_"] * len(document.words)
        words = document.words
        if document.source_lines:  # CoNLL-U allows spaces in words.
            words = ["_".join(word.split()) for word in words]
        rows = list(map("{} {} {}\n".format, words, tags, layers.get(CHUNK, []), strict=True))
        for end in document.breaks:
            rows[end - 1] += "\n"
        yield "".join(rows)
