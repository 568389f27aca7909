"""An analysis. It is held as parallel lists; sentences and tokens are made when asked for."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.syntax.chunks import spans_from_labels
from granular_allennlp.syntax.constituents import ROOT
from granular_allennlp.syntax.forest import Forest
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, PUNCTUATION, RELATION, UPOS, XPOS
from granular_allennlp.syntax.pictures import picture
from granular_allennlp.syntax.timeline import Timeline

#: A notebook shows this many sentences of a document.
_SHOWN_SENTENCES = 20


@dataclass(frozen=True, slots=True)
class Token:
    """A word. `start` and `end` count code points; a layer that the model lacks is `None`."""

    text: str
    start: int
    end: int
    upos: str | None = None
    xpos: str | None = None
    #: An IOB2 label, such as `B-NP`.
    chunk: str | None = None
    #: The head's number in the sentence, counting from 1; 0 for the root.
    head: int | None = None
    relation: str | None = None
    #: In a transcript, what would follow the word: `O`, `COMMA`, `PERIOD` or `QUESTION`.
    punctuation: str | None = None


@dataclass(frozen=True, slots=True)
class Chunk:
    label: str
    text: str
    start: int
    end: int
    tokens: list[Token]


@dataclass(eq=False, repr=False)
class Document:
    """A text, its words, its sentences and a label for each word in each layer."""

    text: str
    words: list[str]
    #: Where each word starts and ends in `text`.
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    #: The number of words up to the end of each sentence, or each paragraph while `is_running`.
    breaks: list[int]
    #: Whether the sentences have yet to be found.
    is_running: bool = False
    layers: dict[str, list[str]] = field(default_factory=dict)
    #: Each word's head, and the sentences' constituents, if the model has such trees.
    heads: list[int] = field(default_factory=list)
    forest: Forest | None = None
    #: Where `text` starts, if it is part of a longer input.
    offset: int = 0
    #: The input's name, if the output should give it.
    name: str | None = None
    #: For CoNLL-U input, each sentence's own lines.
    source_lines: list[list[str]] | None = None
    #: Each sentence's `file:line`, if a file gave them, for messages.
    places: list[str] | None = None
    #: Whether its last paragraph goes on in the next document.
    is_open: bool = False
    #: For subtitles.
    timeline: Timeline | None = None

    def __repr__(self) -> str:
        return f"<Document of {len(self.breaks)} sentences and {len(self.words)} words>"

    def _repr_html_(self) -> str:
        shown = [sentence._repr_html_() for sentence in self.sentences[:_SHOWN_SENTENCES]]
        more = len(self.breaks) - len(shown)
        return "".join(shown) + (f"<p>And {more:,} more.</p>" if more else "")

    def table(self) -> dict[str, Any]:
        """A column for each field of a token, as `pandas.DataFrame` and `polars.DataFrame` take."""
        firsts = np.array([0, *self.breaks])
        sentences = np.arange(len(self.breaks)).repeat(np.diff(firsts))
        # An empty list would leave its column with no type.
        no_strings = np.array([], str)
        return {
            "sentence": sentences,
            "id": np.arange(len(self.words)) - firsts[sentences] + 1,
            "text": self.words or no_strings,
            "start": self.starts + self.offset,
            "end": self.ends + self.offset,
            **({"head": np.array(self.heads, np.int64)} if RELATION in self.layers else {}),
            **{name: labels or no_strings for name, labels in self.token_layers.items()},
        }

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [Sentence(self, number) for number in range(len(self.breaks))]

    @property
    def token_layers(self) -> dict[str, list[str]]:
        """The layers that are written beside each token."""
        names = dict.fromkeys([UPOS, XPOS, CHUNK, RELATION, *self.layers])
        return {n: self.layers[n] for n in names if n in self.layers and n != BOUNDARY}

    def touching(self) -> NDArray[np.bool_]:
        """For each word, whether it is written against the one before."""
        touches = np.zeros(len(self.words), bool)
        touches[1:] = self.starts[1:] == self.ends[:-1]
        return touches

    def part(self, start: int, end: int) -> Document:
        """The words from `start` up to `end`, with their labels and the white space before them."""
        low = int(self.ends[start - 1]) if start else 0
        high = int(self.ends[end - 1]) if end else 0
        return Document(
            self.text[low:high],
            self.words[start:end],
            self.starts[start:end] - low,
            self.ends[start:end] - low,
            [at - start for at in self.breaks if start < at <= end],
            layers={name: labels[start:end] for name, labels in self.layers.items()},
            offset=self.offset + low,
            name=self.name,
        )

    def words_of(self, number: int) -> slice:
        """Where one sentence's words are."""
        return slice(self.breaks[number - 1] if number else 0, self.breaks[number])

    def speech(self, number: int) -> dict[str, Any]:
        """For subtitles, one sentence's `start_time`, `end_time` and any `speaker`."""
        if not (timeline := self.timeline):
            return {}
        words = self.words_of(number)
        first, last = (
            bisect_right(timeline.places, self.starts[n]) - 1 for n in (words.start, words.stop - 1)
        )
        times = {
            "start_time": min(timeline.start_times[first : last + 1]),
            "end_time": max(timeline.end_times[first : last + 1]),
        }
        return times | ({"speaker": name} if (name := timeline.speakers[first]) else {})

    @cached_property
    def bracketed_trees(self) -> list[str]:
        tags = self.layers.get(XPOS) or self.layers.get(UPOS) or ["X"] * len(self.words)
        return self.forest.bracketed(self.words, tags, self.breaks) if self.forest else []

    def sentence_ranges(self) -> Iterator[tuple[int, int]]:
        """The first word of each sentence, and the one after its last."""
        return zip([0, *self.breaks], self.breaks, strict=False)


class Sentence:
    """A sentence of a document. `text` is verbatim, line breaks included."""

    def __init__(self, document: Document, number: int) -> None:
        self._document = document
        self._number = number
        self._words = words = document.words_of(number)
        self.start = int(document.starts[words.start]) + document.offset
        self.end = int(document.ends[words.stop - 1]) + document.offset
        self.text = self._slice(self.start, self.end)
        speech = document.speech(number)
        #: In subtitles: seconds from the start of the recording, and the speaker if one is named.
        self.start_time: float | None = speech.get("start_time")
        self.end_time: float | None = speech.get("end_time")
        self.speaker: str | None = speech.get("speaker")

    def __repr__(self) -> str:
        return f"Sentence({self.text!r})"

    def _repr_html_(self) -> str:
        forest = self._document.forest
        return picture(self, forest.tree(self._words.start, self._words.stop) if forest else None)

    @cached_property
    def tokens(self) -> list[Token]:
        document, words = self._document, self._words
        columns: list[Any] = [
            document.words[words],
            (document.starts[words] + document.offset).tolist(),
            (document.ends[words] + document.offset).tolist(),
        ]
        absent = [None] * len(columns[0])
        columns += [self.labels(layer) or absent for layer in (UPOS, XPOS, CHUNK)]
        columns += [
            document.heads[words] or absent,
            *(self.labels(layer) or absent for layer in (RELATION, PUNCTUATION)),
        ]
        return list(map(Token, *columns, strict=True))

    @cached_property
    def chunks(self) -> list[Chunk]:
        chunks = []
        for first, last, label in spans_from_labels(self.labels(CHUNK) or []):
            tokens = self.tokens[first:last]
            start, end = tokens[0].start, tokens[-1].end
            chunks.append(Chunk(label, self._slice(start, end), start, end, tokens))
        return chunks

    @property
    def tree(self) -> str | None:
        """The constituents in Penn brackets, on one line."""
        return self._document.bracketed_trees[self._number] if self._document.forest else None

    def to_nltk(self) -> Any:
        """The constituents as an `nltk.Tree`, whose leaves are the tokens' own text."""
        from nltk import Tree

        if not (forest := self._document.forest):
            raise ValueError("the model gives no constituents")
        spans = forest.tree(self._words.start, self._words.stop)[::-1]
        # The phrases that are open, each with its end.
        path = [(root := Tree(ROOT, []), len(self.tokens))]
        for number, token in enumerate(self.tokens):
            while path[-1][1] == number:
                path.pop()
            while spans and spans[-1].start == number:
                if (span := spans.pop()).label != ROOT:
                    path[-1][0].append(phrase := Tree(span.label, []))
                    path.append((phrase, span.end))
            path[-1][0].append(Tree(token.xpos or token.upos or "X", [token.text]))
        return root

    def labels(self, layer: str) -> list[str] | None:
        """One label a token from any of the model's layers, such as `boundary`."""
        labels = self._document.layers.get(layer)
        return None if labels is None else labels[self._words]

    def _slice(self, start: int, end: int) -> str:
        offset = self._document.offset
        return self._document.text[start - offset : end - offset]
