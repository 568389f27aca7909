"""Plain text: running, a sentence a line, or a sentence a line with its tokens apart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.document import Document
from granular_allennlp.text.documents import from_lines, from_text

SUFFIXES = (".txt", ".md", ".text")

# Input is read in parts that double in size: the first result comes soon, and later parts are
# large enough to fill batches.
_FIRST_PART, _LARGEST_PART = 1 << 15, 1 << 19


def read_text(source: Source) -> Iterator[Document]:
    return _parts(source, from_text, may_end=str.isspace)


def read_lines(source: Source) -> Iterator[Document]:
    return _parts(source, from_lines, may_end=bool)


def read_tokens(source: Source) -> Iterator[Document]:
    return _parts(source, partial(from_lines, split=str.split), may_end=bool)


def _parts(
    source: Source, make: Callable[[str], Document], *, may_end: Callable[[str], bool]
) -> Iterator[Document]:
    lines: list[str] = []
    offset, size, wanted = 0, 0, _FIRST_PART
    for line in source.lines():
        lines.append(line)
        size += len(line)
        if size >= wanted and may_end(line):
            yield replace(make("".join(lines)), offset=offset)
            lines, offset, size, wanted = [], offset + size, 0, min(2 * wanted, _LARGEST_PART)
    if lines:
        yield replace(make("".join(lines)), offset=offset)


def write_sentences(documents: Iterable[Document]) -> Iterator[str]:
    """One sentence a line, with one space for each run of white space."""
    for document in documents:
        yield "".join(" ".join(sentence.text.split()) + "\n" for sentence in document.sentences)
