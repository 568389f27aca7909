"""Sentences from text that is still arriving. Each is given once, a bounded time after its end."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from granular_allennlp.pipeline.sentences import within_limit
from granular_allennlp.syntax.document import Document
from granular_allennlp.text.documents import from_text
from granular_allennlp.text.tokenizer import BLANK_LINE, tokenize

#: The words that may follow a sentence before it is given.
DELAY = 8
#: The settled words that the model sees again, before those that it is to settle.
_CONTEXT = 32
_BLANK_LINE = re.compile(BLANK_LINE)


def live_sentences(
    pieces: Iterable[str], split: Callable[[Document, int], Document], delay: int
) -> Iterator[Document]:
    """`split(document, done)` finds the sentences after the first `done` words, which are context.

    The model runs every few words, and settles all but the last few. The result does not depend
    on how the text is cut into `pieces`.
    """
    step = (delay + 1) // 2
    # `held` is settled, and its first `given` words are in sentences that have been given.
    held, given, unsettled = from_text(""), 0, ""
    for text, is_closed in _rounds(pieces, step):
        unsettled += text
        whole = from_text(held.text + unsettled, held.words + tokenize(unsettled))
        whole.offset, done, size = held.offset, len(held.words), len(whole.words)
        # The delay counts words as they were written, which may be several tokens each.
        waiting = np.flatnonzero(~whole.touching())[step - delay - 1 :]
        limit = size if is_closed else int(waiting[0])
        if limit <= done:
            continue
        first = max(done - _CONTEXT, 0)
        found = split(whole.part(first, size), done - first)
        ends = [first + end for end in found.breaks if first + end <= limit]
        whole.breaks = within_limit([given, *ends, limit])[:-1]
        whole.layers = {
            name: held.layers.get(name, []) + labels[done - first :]
            for name, labels in found.layers.items()
        }
        if whole.breaks:
            yield whole.part(given, given := whole.breaks[-1])
        start = limit if is_closed else min(given, max(limit - _CONTEXT, 0))
        unsettled = whole.text[whole.ends[limit - 1] :]
        held, given = replace(whole.part(start, limit), breaks=[]), given - start


def _rounds(pieces: Iterable[str], step: int) -> Iterator[tuple[str, bool]]:
    """The text in parts of `step` whole words, and whether each part ends its paragraph."""
    characters: list[str] = []
    # `gap` is the white space since the last word, and `None` if its paragraph has ended.
    gap: list[str] | None = None
    count = 0
    for character in chain.from_iterable(pieces):
        characters.append(character)
        if not character.isspace():
            gap = []
        elif gap is not None:
            count += not gap
            gap.append(character)
            if character in "\r\n\u2029" and _BLANK_LINE.search("".join(gap)):
                gap = None
            if gap is None or count == step:
                yield "".join(characters), gap is None
                characters, count = [], 0
    if gap is not None:
        yield "".join(characters), True
