"""Punctuated text, read as a transcript whose boundary labels come from the punctuation."""

import html
import re
from collections.abc import Iterator

from granular_allennlp.formats import plain
from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.labelled import PERIOD, LabelledSentence, split_at_marks
from granular_allennlp.text.punctuation import hides_stop, spoken_words
from granular_allennlp.text.tokenizer import tokenize

SUFFIXES = plain.SUFFIXES

_SPACED_HYPHEN = re.compile(r"(?<=\s)-(?=\s)")
_NOT_SPEECH = re.compile(
    r"\([A-Z][^()]{0,60}\)|\[[^\[\]]{0,100}\]|^(?:Translator|Transcriber|Reviewer):.*", re.MULTILINE
)


def read(source: Source, *, subtitles: bool = False) -> Iterator[LabelledSentence]:
    """Line breaks mean nothing. `subtitles` drops credits and "(Applause)", and reads `&#39;`."""
    text = "".join(source.lines())
    if subtitles:
        text = _NOT_SPEECH.sub(" ", html.unescape(text))
    tokens = tokenize(_SPACED_HYPHEN.sub("--", " ".join(text.split())))
    kept, marks = spoken_words(tokens)
    for number, index in enumerate(kept):
        if index + 1 < len(tokens) and hides_stop(tokens[index], tokens[index + 1]):
            marks[number] = PERIOD
    words = [tokens[index].lower() for index in kept]
    yield from split_at_marks(words, marks, [source.name] * len(words))
