"""One reader for each corpus format. They share their ways of making rows."""

from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from random import Random
from types import ModuleType
from typing import Any, ClassVar

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import TextField
from overrides import override

from granular_allennlp.formats import brackets, columns, conllu, iwslt, punctuated, treebank
from granular_allennlp.formats.files import Source
from granular_allennlp.plugin.data.fields import Row, row_instance, words_instance
from granular_allennlp.plugin.data.indexers import CharacterIndexer, WordIndexer
from granular_allennlp.plugin.data.locations import Location
from granular_allennlp.plugin.data.rows import VIEWS, make_rows
from granular_allennlp.syntax.encodings.layers import encode_layers
from granular_allennlp.syntax.labelled import (
    CHUNK,
    CONLL_POS,
    TREE_KINDS,
    XPOS,
    LabelledSentence,
)
from granular_allennlp.syntax.tree_chunks import chunks_from_tree
from granular_allennlp.text.features import unescape_penn
from granular_allennlp.text.variations import varied
from granular_allennlp.text.views import retokenized
from granular_allennlp.text.windows import Windows


class GranularReader(DatasetReader):
    """Holds what a predictor must share with training: the token indexers and the windows.

    `encoded_layers` are layers to derive from each tree, such as `tetra@word`.
    """

    def __init__(
        self,
        token_indexers: dict[str, TokenIndexer] | None = None,
        window_length: int = Windows.length,
        window_margin: int = Windows.margin,
        encoded_layers: list[str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.token_indexers = token_indexers or {
            "words": WordIndexer(),
            "characters": CharacterIndexer(),
        }
        self.windows = Windows(window_length, window_margin)
        self._encoded_layers = encoded_layers or []

    def instance(self, row: Row) -> Instance:
        if row.parsed:
            row.layers |= encode_layers(self._encoded_layers, row.parsed)
        return row_instance(row)

    @override(check_signature=False)
    def text_to_instance(self, words: list[str]) -> Instance:
        return words_instance(words)

    @override
    def apply_token_indexers(self, instance: Instance) -> None:
        if isinstance(tokens := instance.get("tokens"), TextField):
            tokens.token_indexers = self.token_indexers


class CorpusReader(GranularReader):
    """Makes rows from a corpus once for each of `views`, which `make_rows` describes.

    # Parameters

    exclude : patterns for the names of files to leave out.
    chunks_from_trees : derive `chunk` from the constituents.
    vary : rewrite a few sentences as `text.variations` does.
    layers : keep only these layers. Trees are kept if either kind is named.
    """

    file_format: ModuleType
    #: The first is the default.
    offered_views: ClassVar[tuple[str, ...]] = VIEWS

    def __init__(
        self,
        views: list[str] | None = None,
        encoding: str = "utf-8",
        exclude: list[str] | None = None,
        chunks_from_trees: bool = False,
        vary: bool = False,
        layers: list[str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._views = views or [self.offered_views[0]]
        self._encoding = encoding
        self._exclude = exclude or []
        self._chunks_from_trees = chunks_from_trees
        self._vary = vary
        self._layers = layers
        if unknown := set(self._views) - set(self.offered_views):
            raise ConfigurationError(
                f"{type(self).__name__} has no view {min(unknown)!r}; "
                f"choose from {', '.join(self.offered_views)}"
            )

    @property
    def suffixes(self) -> tuple[str, ...]:
        return self.file_format.SUFFIXES

    def read_sources(self, sources: list[Source]) -> Iterator[LabelledSentence]:
        return chain.from_iterable(map(self.read_source, sources))

    def read_source(self, source: Source) -> Iterator[LabelledSentence]:
        return self.file_format.read(source)

    @override(check_signature=False)
    def _read(self, file_path: str) -> Iterator[Instance]:
        return map(self.instance, self.rows(Location.find(file_path), self.windows))

    def rows(self, location: Location, windows: Windows) -> Iterator[Row]:
        sources = [
            source
            for source in location.sources(self.suffixes, self._encoding)
            if not any(map(PurePath(source.name).match, self._exclude))
        ]
        sentences = self._prepared(location.share(self.read_sources(sources)))
        for row in make_rows(sentences, self._views, windows):
            if self._layers is not None:
                row.layers = {
                    name: all_ for name, all_ in row.layers.items() if name in self._layers
                }
                row.parsed = row.parsed if {*self._layers} & {*TREE_KINDS} else None
            yield row

    def _prepared(self, sentences: Iterator[LabelledSentence]) -> Iterator[LabelledSentence]:
        generator = Random(0)
        for sentence in sentences:
            if self._chunks_from_trees and sentence.tree is not None:
                sentence.layers[CHUNK] = chunks_from_tree(sentence.tree, sentence.layer(XPOS))
            yield varied(sentence, generator) if self._vary else sentence


@DatasetReader.register("granular_conllu")
class ConlluReader(CorpusReader):
    """Gives `upos`, `xpos` and `dependencies`."""

    file_format = conllu


@DatasetReader.register("granular_brackets")
class BracketsReader(CorpusReader):
    """Gives `xpos` and `constituents`."""

    file_format = brackets


@DatasetReader.register("granular_treebank")
class TreebankReader(CorpusReader):
    """Gives both trees, from CoNLL-U and bracket files of the same names."""

    file_format = conllu

    @property
    def suffixes(self) -> tuple[str, ...]:
        return treebank.SUFFIXES

    @override
    def read_sources(self, sources: list[Source]) -> Iterator[LabelledSentence]:
        return treebank.read_all(sources)


@DatasetReader.register("granular_conll2000")
class Conll2000Reader(CorpusReader):
    """Gives `chunk`, as BIOES, and the PoS column as `pos_layer`."""

    file_format = columns

    def __init__(self, pos_layer: str = CONLL_POS, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._pos_layer = pos_layer

    @override
    def read_source(self, source: Source) -> Iterator[LabelledSentence]:
        for sentence in columns.read(source):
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
