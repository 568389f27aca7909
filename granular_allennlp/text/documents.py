"""Documents that have their words and offsets, and await their labels."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.text.tokenizer import BLANK_LINE, tokenize

_PARAGRAPH_BREAK = re.compile(BLANK_LINE)
_LINE_BREAK = re.compile(r"[\r\n]")
# No code point past U+3000 is white space, so the last entry stands for them all.
_IS_VISIBLE = np.array([not chr(code).isspace() for code in range(0x3002)])


def from_text(text: str, words: list[str] | None = None) -> Document:
    """Running text, in which a blank line ends a sentence and a line break does not."""
    return _document(text, words or tokenize(text), _PARAGRAPH_BREAK, is_running=True)


def from_lines(text: str, split: Callable[[str], list[str]] = tokenize) -> Document:
    """One sentence a line. `split` finds the words of a line."""
    words = [word for line in _LINE_BREAK.split(text) for word in split(line)]
    return _document(text, words, _LINE_BREAK, is_running=False)


def from_tokens(
    sentences: Sequence[Sequence[str]], gaps: Sequence[Sequence[str]] | None = None
) -> Document:
    """Given words, never split. The text has a sentence a line, and a space or `gaps` between."""
    words = [word for sentence in sentences for word in sentence]
    if not all(isinstance(word, str) and word.strip() for word in words):
        raise InputError("each token must be a string with more than white space in it")
    gaps = gaps or [[" "] * len(sentence) for sentence in sentences]
    after = [gap for row in gaps if row for gap in [*row[:-1], "\n"]]
    pieces = [word + gap for word, gap in zip(words, after, strict=True)]
    sizes = _lengths(pieces)
    starts = sizes.cumsum() - sizes
    breaks = list(accumulate(len(sentence) for sentence in sentences if sentence))
    return Document("".join(pieces)[:-1], words, starts, starts + _lengths(words), breaks)


def _lengths(words: list[str]) -> NDArray[np.int64]:
    return np.fromiter(map(len, words), np.int64, len(words))


def _document(
    text: str, words: list[str], separator: re.Pattern[str], *, is_running: bool
) -> Document:
    # The words hold all the visible characters in order, so their lengths give their places.
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    visible = np.flatnonzero(_IS_VISIBLE.take(codes, mode="clip"))
    lengths = _lengths(words)
    starts = visible[lengths.cumsum() - lengths]
    cuts = starts.searchsorted([match.start() for match in separator.finditer(text)]).tolist()
    breaks = sorted({*cuts, len(words)} - {0})
    return Document(text, words, starts, starts + lengths, breaks, is_running)
