"""Plain text: running, a sentence a line, or a sentence a line with its tokens apart."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.document import Document
from granular_allennlp.text.documents import from_lines, from_text
from granular_allennlp.text.tokenizer import BLANK_LINE, tokenize

SUFFIXES = (".txt", ".md", ".text")

# Input is read in parts that double in size: the first result comes soon, and later parts are
# large enough to fill batches.
_FIRST_PART, _LARGEST_PART = 1 << 13, 1 << 16
# A part of running text ends before a blank line or, failing that, after a word that has no full
# stop: the tokenizer looks past nothing else.
_TO_BLANK_LINE = re.compile(rf"(?s:.*)\S(?=[^\S\r\n\u2029]*+(?:{BLANK_LINE}))")
_TO_WORD = re.compile(r"(?s:.*)[^\s.](?=\s)")


def read_text(source: Source) -> Iterator[Document]:
    """A paragraph too long for one part goes on in the next, and the first is marked open."""
    offset, rest = 0, list[str]()
    for piece in _pieces(source.lines(longest=_FIRST_PART)):
        paragraphs = _TO_BLANK_LINE.match(piece)
        if found := paragraphs or _TO_WORD.match(piece):
            text, rest = "".join([*rest, found[0]]), [piece[found.end() :]]
            yield replace(from_text(text), offset=offset, is_open=not paragraphs)
            offset += len(text)
        else:
            rest.append(piece)
    yield replace(from_text("".join(rest)), offset=offset)


def read_lines(source: Source, split: Callable[[str], list[str]] = tokenize) -> Iterator[Document]:
    offset, first = 0, 1
    for piece in _pieces(source.lines()):
        lines = re.split(r"\r\n|\r|\n", piece)
        places = [f"{source.name}:{n}" for n, line in enumerate(lines, first) if line.strip()]
        yield replace(from_lines(piece, split), offset=offset, places=places)
        offset, first = offset + len(piece), first + len(lines) - 1


def read_tokens(source: Source) -> Iterator[Document]:
    return read_lines(source, str.split)


def _pieces(lines: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    size, wanted = 0, _FIRST_PART
    for line in lines:
        held.append(line)
        size += len(line)
        if size >= wanted:
            yield "".join(held)
            held, size, wanted = [], 0, min(2 * wanted, _LARGEST_PART)
    yield "".join(held)


def write_sentences(documents: Iterable[Document]) -> Iterator[str]:
    """One sentence a line, with one space for each run of white space."""
    for document in documents:
        yield "".join(" ".join(sentence.text.split()) + "\n" for sentence in document.sentences)
