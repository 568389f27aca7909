"""The fields of a row: its words, and whichever layers of labels it has."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NoReturn, cast

import numpy as np
import torch
from allennlp.data import Field, Instance, Vocabulary
from allennlp.data.fields import MetadataField
from torch import Tensor

from granular_allennlp.plugin.data.words import WordsField
from granular_allennlp.syntax.chunks import OUTSIDE
from granular_allennlp.syntax.constituents import merge_chains
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import (
    CHUNK,
    CONSTITUENTS,
    DEPENDENCIES,
    RELATION,
    LabelledSentence,
)

#: The id of padding, of a layer that the row lacks, and of a label that training never saw.
NO_LABEL = -1
#: Among constituents, a span that is not a phrase.
NO_PHRASE = -2


def namespace(layer: str) -> str:
    """AllenNLP adds no padding or unknown entry to a namespace with this ending."""
    return f"{layer}_labels"


@dataclass(slots=True)
class Row:
    """A sentence or a window, as the model's metrics and the curriculum see it."""

    words: list[str]
    layers: dict[str, list[str]]
    #: The words that count in metrics: all of a sentence, the core of a window.
    scored: slice
    corpus: str = ""
    #: The sentence, if the row is one and has a tree.
    parsed: LabelledSentence | None = None

    @property
    def layer_names(self) -> frozenset[str]:
        return frozenset(self.layers).union(self.parsed.tree_kinds if self.parsed else ())


class LabelsField(Field[Any]):
    """A row's layers and trees. Rows with different ones can share a batch.

    A layer of labels has shape (num_words,). `dependencies` has shape (num_words, 2), for relation
    and head. `constituents` has shape (num_words, num_words), for a phrase's first and last word.
    """

    __slots__ = ("_ids", "_row")

    def __init__(self, row: Row) -> None:
        self._row = row
        self._ids: dict[str, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self._row.words)

    def _labels(self) -> dict[str, list[str]]:
        labels, parsed = self._row.layers.copy(), self._row.parsed
        if parsed and parsed.heads is not None:
            labels[DEPENDENCIES] = parsed.layer(RELATION)
        if parsed and parsed.tree is not None:
            labels[CONSTITUENTS] = [span.label for span in merge_chains(parsed.tree)]
        return labels

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        for layer, labels in self._labels().items():
            counts = counter[namespace(layer)]
            # With O among the labels, a sentence of any length has a legal BIOES sequence.
            for label in [*labels, OUTSIDE] if layer == CHUNK else labels:
                counts[label] += 1

    def index(self, vocab: Vocabulary) -> None:
        known, parsed = vocab.get_namespaces(), self._row.parsed
        for layer, labels in self._labels().items():
            if namespace(layer) not in known:
                continue
            by_label = vocab.get_token_to_index_vocabulary(namespace(layer))
            ids: list[Any] = list(map(by_label.get, labels, repeat(NO_LABEL)))
            if parsed and layer == DEPENDENCIES:
                ids = list(zip(ids, parsed.heads or [], strict=True))
            elif parsed and layer == CONSTITUENTS:
                extents = dict.fromkeys((start, end - 1) for start, end, _ in parsed.tree or [])
                ids = [(*at, id_) for at, id_ in zip(extents, ids, strict=True) if id_ != NO_LABEL]
            self._ids[layer] = np.array(ids, np.int32)

    def get_padding_lengths(self) -> dict[str, int]:
        return {"num_words": len(self._row.words)}

    def as_tensor(self, padding_lengths: dict[str, int]) -> tuple[int, dict[str, np.ndarray]]:
        return len(self._row.words), self._ids

    def batch_tensors(self, tensor_list: list[Any]) -> dict[str, Tensor]:
        lengths, rows = zip(*tensor_list, strict=True)
        is_word = np.arange(max(lengths)) < np.array(lengths)[:, None]
        batch = {}
        for layer in sorted(set().union(*rows)):
            has_layer = np.array([layer in row for row in rows])
            filled = is_word & has_layer[:, None]
            parts = [row[layer] for row in rows if layer in row]
            if layer == CONSTITUENTS:
                ids = np.full((*filled.shape, max(lengths)), NO_LABEL, np.int16)
                ids[filled[:, :, None] & filled[:, None]] = NO_PHRASE
                firsts, lasts, labels = np.concatenate(parts, None).reshape(-1, 3).T
                ids[has_layer.nonzero()[0].repeat(list(map(len, parts))), firsts, lasts] = labels
            else:
                ids = np.full(filled.shape + parts[0].shape[1:], NO_LABEL)
                ids[filled] = np.concatenate(parts)
            batch[layer] = torch.from_numpy(ids)
        return batch

    def empty_field(self) -> LabelsField:
        return LabelsField(Row([], {}, slice(None)))

    def human_readable_repr(self) -> dict[str, list[str]]:
        return self._labels()


class RunningTextField(MetadataField):
    """A whole file of text, for `allennlp predict --use-dataset-reader`."""

    __slots__ = ("_name",)

    def __init__(self, text: str, name: str) -> None:
        super().__init__(text)
        self._name = name

    def as_tensor(self, padding_lengths: dict[str, int]) -> None:
        self.refuse()

    def refuse(self) -> NoReturn:
        raise InputError(
            f"{self._name}: this is plain text, with no labels; to derive them from its "
            "punctuation, name one of the config's granular_punctuated readers, as in "
            + json.dumps({"ted": self._name})
        )


def words_instance(words: Iterable[str]) -> Instance:
    return Instance({"tokens": WordsField(words)})


def row_instance(row: Row) -> Instance:
    instance = words_instance(row.words)
    instance.add_field("labels", LabelsField(row))
    instance.add_field("rows", MetadataField(row))
    return instance


def row_of(instance: Instance) -> Row:
    if isinstance(text := instance.get("text"), RunningTextField):
        text.refuse()
    return cast(MetadataField, instance["rows"]).metadata
