"""Text in, documents out."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any

import numpy as np

from granular_allennlp.pipeline.decoding import fix_labels
from granular_allennlp.pipeline.live import DELAY, live_sentences
from granular_allennlp.pipeline.network import Network, Scorer
from granular_allennlp.pipeline.passes import run_pass
from granular_allennlp.pipeline.sentences import (
    check_lengths,
    ends_at_marks,
    ends_by_rule,
    within_limit,
)
from granular_allennlp.pipeline.streaming import in_whole_sentences
from granular_allennlp.syntax.chunks import iob2_from_bioes, is_chunk_scheme
from granular_allennlp.syntax.document import Document, Sentence
from granular_allennlp.syntax.encodings.layers import kind_of
from granular_allennlp.syntax.labelled import BOUNDARY, COMMA, NO_MARK, PUNCTUATION, TREE_KINDS
from granular_allennlp.text.documents import from_text, from_tokens
from granular_allennlp.text.windows import Windows

#: Running text, one sentence's tokens, or several sentences' tokens.
type Text = str | Sequence[str] | Sequence[Sequence[str]] | Document

#: Attention costs the square of a length, so a longer sentence is read in these windows.
SENTENCE_WINDOWS = Windows(length=256, margin=32)
#: `pipe` reads ahead until it has this many words, or texts, to batch together.
_PIPE_WORDS, _PIPE_TEXTS = 8_000, 2_000


class Analyser:
    """Finds the sentences of a text, then labels each sentence alone."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._has_trees = any(layer in TREE_KINDS for layer in self.layers)
        self._iob2 = {
            layer: {label: iob2_from_bioes(label) for label in decoder.labels}
            for layer, decoder in network.decoders.items()
            if is_chunk_scheme(decoder.labels) and kind_of(layer) not in TREE_KINDS
        }

    @property
    def layers(self) -> list[str]:
        """The model's layers, such as `xpos`, `boundary`, `dependencies` and `constituents`."""
        return sorted(set(map(kind_of, self._network.decoders)))

    def __call__(self, text: Text) -> Document:
        """Analyse running text, one sentence's tokens, or a list of such sentences."""
        return self._analyse([_prepare(text)])[0]

    def pipe(self, texts: Iterable[Text], *, threads: int = 1) -> Iterator[Document]:
        """Analyse each text, in order, batching across texts. The results are those of calling."""
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; call the analyser itself on one")
        documents = in_whole_sentences(map(_prepare, texts), self._split, self._network.windows)
        return self._in_threads(_groups(documents), threads)

    def stream(self, words: Iterable[str], *, delay: int = DELAY) -> Iterator[Sentence]:
        """Each sentence of a live transcript, once and final, at most `delay` words after its end.

        Offsets are into the words with a space after each. `"\\n\\n"` ends a sentence at once.
        """
        if isinstance(words, str):
            raise TypeError("stream takes words one by one; call the analyser itself on a text")
        documents = self.follow((word + " " for word in words if word), delay=delay)
        return chain.from_iterable(document.sentences for document in documents)

    def follow(self, pieces: Iterable[str], *, delay: int = DELAY) -> Iterator[Document]:
        """`stream` for running text that is cut anywhere, giving its sentences in documents."""
        if delay < 1:
            raise ValueError(f"the delay starts at 1 word, not {delay}")
        return map(self, live_sentences(pieces, self._split, delay))

    def _in_threads(self, groups: Iterator[list[Document]], threads: int) -> Iterator[Document]:
        if threads == 1:
            yield from chain.from_iterable(map(self._analyse, groups))
        else:
            with ThreadPoolExecutor(threads) as pool:
                # Enough must wait to keep the threads busy while this one reads and writes.
                analysed = pool.map(self._analyse, groups, buffersize=2 * threads)
                yield from chain.from_iterable(analysed)

    def _split(self, document: Document, done: int) -> Document:
        scorer = self._network.read(document.words)
        breaks, marks = self._find_sentences(
            [document], document.words, document.breaks, scorer, done
        )
        return replace(document, breaks=breaks, layers=marks, is_running=False)

    def _find_sentences(
        self,
        documents: list[Document],
        words: list[str],
        paragraphs: list[int],
        scorer: Scorer,
        done: int = 0,
    ) -> tuple[list[int], dict[str, list[str]]]:
        """The sentences' ends, and the layers that show them. The first `done` words end one."""
        network, layers = self._network, {}
        touches = np.concatenate([document.touching() for document in documents]).tolist()
        if BOUNDARY in network.decoders:
            layers = run_pass(network, scorer, "boundaries", paragraphs, network.windows).layers
            layers[BOUNDARY][:done] = [NO_MARK] * done
            ends = ends_at_marks(layers[BOUNDARY], words, touches, paragraphs)
            if COMMA in network.decoders[BOUNDARY].labels:
                layers[PUNCTUATION] = layers[BOUNDARY]
        else:
            ends = ends_by_rule(words, touches, paragraphs)
        return within_limit([done, *(end for end in ends if end > done)]), layers

    def _analyse(self, documents: list[Document]) -> list[Document]:
        """Label documents together. They are all running text, or all in sentences."""
        words = list(chain.from_iterable(document.words for document in documents))
        firsts = [0, *accumulate(len(document.words) for document in documents)]
        placed = list(zip(documents, firsts, strict=False))
        breaks = [first + end for document, first in placed for end in document.breaks]
        scorer, marks = self._network.read(words), dict[str, list[str]]()
        if documents[0].is_running:
            breaks, marks = self._find_sentences(documents, words, breaks, scorer)
        elif self._has_trees:
            for document in documents:
                check_lengths(document)
        decoded = run_pass(self._network, scorer, "sentences", breaks, SENTENCE_WINDOWS)
        fix_labels(self._network.decoders, decoded.layers, words)
        for layer in self._iob2.keys() & decoded.layers.keys():
            decoded.layers[layer] = list(map(self._iob2[layer].__getitem__, decoded.layers[layer]))

        layers = decoded.layers | marks
        cuts = [bisect_right(breaks, first) for first in firsts]
        return [
            replace(
                document,
                breaks=[end - first for end in breaks[cuts[n] : cuts[n + 1]]],
                layers={name: all_[first : firsts[n + 1]] for name, all_ in layers.items()}
                | {name: own for name, own in document.layers.items() if name not in layers},
                heads=decoded.heads[first : firsts[n + 1]],
                forest=decoded.forest and decoded.forest.within(first, firsts[n + 1]),
                is_running=False,
            )
            for n, (document, first) in enumerate(placed)
        ]


def _prepare(text: Any) -> Document:
    match text:
        case Document():
            return text
        case str():
            return from_text(text)
        case [*sentences] if all(isinstance(item, list | tuple) for item in sentences):
            return from_tokens(sentences)
        case [*tokens]:
            return from_tokens([tokens])
    raise TypeError(f"expected a string or lists of tokens, not {type(text).__name__}")


def _groups(documents: Iterable[Document]) -> Iterator[list[Document]]:
    group: list[Document] = []
    size = 0
    for document in documents:
        if group and document.is_running != group[0].is_running:
            yield group
            group, size = [], 0
        group.append(document)
        size += len(document.words)
        if size >= _PIPE_WORDS or len(group) >= _PIPE_TEXTS:
            yield group
            group, size = [], 0
    if group:
        yield group
