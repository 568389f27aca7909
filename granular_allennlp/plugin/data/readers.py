"""One reader for each corpus format. They share their ways of making rows."""

from collections.abc import Iterable, Iterator
from itertools import chain
from types import ModuleType
from typing import Any, ClassVar

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import TextField
from overrides import override

from granular_allennlp.formats import brackets, columns, conllu, iwslt, punctuated
from granular_allennlp.formats.files import Source
from granular_allennlp.plugin.data.fields import Row, row_instance, words_instance
from granular_allennlp.plugin.data.indexers import CharacterIndexer, WordIndexer
from granular_allennlp.plugin.data.locations import Location
from granular_allennlp.syntax.chunks import bioes_from_spans, spans_from_labels
from granular_allennlp.syntax.labelled import (
    BOUNDARY,
    CHUNK,
    CONLL_POS,
    NO_VALUE,
    XPOS,
    LabelledSentence,
)
from granular_allennlp.text.features import unescape_penn
from granular_allennlp.text.views import retokenized, spoken, written
from granular_allennlp.text.windows import Windows


class GranularReader(DatasetReader):
    """Holds what a predictor must share with training: the token indexers and the windows."""

    def __init__(
        self,
        token_indexers: dict[str, TokenIndexer] | None = None,
        window_length: int = Windows.length,
        window_margin: int = Windows.margin,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.token_indexers = token_indexers or {
            "words": WordIndexer(),
            "characters": CharacterIndexer(),
        }
        self.windows = Windows(window_length, window_margin)

    @override(check_signature=False)
    def text_to_instance(self, words: list[str]) -> Instance:
        return words_instance(words)

    @override
    def apply_token_indexers(self, instance: Instance) -> None:
        if isinstance(tokens := instance.get("tokens"), TextField):
            tokens.token_indexers = self.token_indexers


class CorpusReader(GranularReader):
    """Makes rows from a corpus once for each of `views`:

    - `sentences`: each sentence alone, never with boundary labels;
    - `retokenized`: again, those sentences in which our tokenizer would split a word;
    - `written`: windows over each document's running words, with boundary labels;
    - `spoken`: the same in lower case and without punctuation.
    """

    file_format: ModuleType
    #: The first is the default.
    offered_views: ClassVar[tuple[str, ...]] = ("sentences", "retokenized", "written", "spoken")

    def __init__(
        self, views: list[str] | None = None, encoding: str = "utf-8", **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._views = views or [self.offered_views[0]]
        self._encoding = encoding
        if unknown := set(self._views) - set(self.offered_views):
            raise ConfigurationError(
                f"{type(self).__name__} has no view {min(unknown)!r}; "
                f"choose from {', '.join(self.offered_views)}"
            )

    def read_source(self, source: Source) -> Iterator[LabelledSentence]:
        """A layer in which some word has no label is left out of that sentence."""
        for sentence in self.file_format.read(source):
            layers = sentence.layers.items()
            sentence.layers = {name: labels for name, labels in layers if NO_VALUE not in labels}
            yield sentence

    @override(check_signature=False)
    def _read(self, file_path: str) -> Iterator[Instance]:
        return map(row_instance, self.rows(Location.find(file_path), self.windows))

    def rows(self, location: Location, windows: Windows) -> Iterator[Row]:
        sentences = location.sentences(self.read_source, self.file_format.SUFFIXES, self._encoding)
        for document in _documents(sentences):
            for view in self._views:
                if view == "sentences":
                    yield from map(_sentence_row, document)
                elif view == "retokenized":
                    yield from (
                        _sentence_row(new) for s in document if (new := retokenized(s)) != s
                    )
                else:
                    rewrite = spoken if view == "spoken" else written
                    yield from _window_rows(list(map(rewrite, document)), windows)


def _documents(sentences: Iterable[LabelledSentence]) -> Iterator[list[LabelledSentence]]:
    document: list[LabelledSentence] = []
    for sentence in sentences:
        if sentence.starts_document and document:
            yield document
            document = []
        document.append(sentence)
    if document:
        yield document


def _training_labels(sentence: LabelledSentence, layer: str) -> list[str]:
    labels = sentence.layers[layer]
    return bioes_from_spans(spans_from_labels(labels), len(labels)) if layer == CHUNK else labels


def _sentence_row(sentence: LabelledSentence) -> Row:
    layers = {
        name: _training_labels(sentence, name) for name in sentence.layers if name != BOUNDARY
    }
    return Row(sentence.words, layers, slice(None))


def _window_rows(document: list[LabelledSentence], windows: Windows) -> Iterator[Row]:
    words = list(chain.from_iterable(sentence.words for sentence in document))
    layers = {
        name: list(chain.from_iterable(_training_labels(sentence, name) for sentence in document))
        for name in document[0].layers
        if all(name in sentence.layers for sentence in document)
    }
    placement = (column.tolist() for column in windows.over([len(words)]))
    for start, end, core_start, core_end in zip(*placement, strict=True):
        labels = {name: all_[start:end] for name, all_ in layers.items()}
        yield Row(words[start:end], labels, slice(core_start - start, core_end - start))


@DatasetReader.register("granular_conllu")
class ConlluReader(CorpusReader):
    """Gives `upos` and `xpos`."""

    file_format = conllu


@DatasetReader.register("granular_brackets")
class BracketsReader(CorpusReader):
    """Gives `xpos`."""

    file_format = brackets


@DatasetReader.register("granular_conll2000")
class Conll2000Reader(CorpusReader):
    """Gives `chunk`, as BIOES, and the PoS column as `pos_layer`."""

    file_format = columns

    def __init__(self, pos_layer: str = CONLL_POS, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._pos_layer = pos_layer

    @override
    def read_source(self, source: Source) -> Iterator[LabelledSentence]:
        for sentence in super().read_source(source):
            sentence.words = list(map(unescape_penn, sentence.words))
            if XPOS in sentence.layers:
                sentence.layers[self._pos_layer] = sentence.layers.pop(XPOS)
            yield sentence


@DatasetReader.register("granular_iwslt")
class IwsltReader(CorpusReader):
    """Gives `boundary`. With `retokenize`, words are split as they would be in raw text."""

    file_format = iwslt
    offered_views = ("spoken",)

    def __init__(self, retokenize: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._retokenize = retokenize

    @override
    def read_source(self, source: Source) -> Iterator[LabelledSentence]:
        return map(retokenized, iwslt.read(source)) if self._retokenize else iwslt.read(source)


@DatasetReader.register("granular_punctuated")
class PunctuatedReader(CorpusReader):
    """Gives `boundary`, from the punctuation of plain text, a document a file."""

    file_format = punctuated
    offered_views = ("spoken",)

    def __init__(self, subtitles: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._subtitles = subtitles

    @override
    def read_source(self, source: Source) -> Iterator[LabelledSentence]:
        return punctuated.read(source, subtitles=self._subtitles)
