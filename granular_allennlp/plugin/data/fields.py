"""The fields of a row: its words, and whichever layers of labels it has."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn, cast

import torch
from allennlp.data import Field, Instance, Token, Vocabulary
from allennlp.data.fields import MetadataField, TextField
from torch import Tensor

from granular_allennlp.syntax.chunks import OUTSIDE
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import CHUNK
from granular_allennlp.text.features import plain_form

#: The id of padding, of a layer that the row lacks, and of a label that training never saw.
NO_LABEL = -1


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


class LabelsField(Field[Any]):
    """Several layers of labels. Rows with different layers can share a batch."""

    __slots__ = ("_ids", "_layers", "_length")

    def __init__(self, layers: dict[str, list[str]], length: int) -> None:
        self._layers = layers
        self._length = length
        self._ids: dict[str, list[int]] = {}

    def __len__(self) -> int:
        return self._length

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        for layer, labels in self._layers.items():
            counts = counter[namespace(layer)]
            # With O among the labels, a sentence of any length has a legal BIOES sequence.
            for label in [*labels, OUTSIDE] if layer == CHUNK else labels:
                counts[label] += 1

    def index(self, vocab: Vocabulary) -> None:
        known = vocab.get_namespaces()
        for layer, labels in self._layers.items():
            if namespace(layer) in known:
                ids = vocab.get_token_to_index_vocabulary(namespace(layer))
                self._ids[layer] = [ids.get(label, NO_LABEL) for label in labels]

    def get_padding_lengths(self) -> dict[str, int]:
        return {"num_words": self._length}

    def as_tensor(self, padding_lengths: dict[str, int]) -> dict[str, list[int]]:
        padding = [NO_LABEL] * (padding_lengths["num_words"] - self._length)
        return {layer: ids + padding for layer, ids in self._ids.items()}

    def batch_tensors(self, tensor_list: list[dict[str, list[int]]]) -> dict[str, Tensor]:
        absent = {name: [NO_LABEL] * len(ids) for row in tensor_list for name, ids in row.items()}
        return {
            layer: torch.tensor([row.get(layer, absent[layer]) for row in tensor_list])
            for layer in sorted(absent)
        }

    def empty_field(self) -> LabelsField:
        return LabelsField({}, 0)

    def human_readable_repr(self) -> dict[str, list[str]]:
        return self._layers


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


@lru_cache(maxsize=1 << 18)
def _token(word: str) -> Token:
    """One object serves every use of a word, which matters for corpora of millions."""
    return Token(plain_form(word))


def words_instance(words: Iterable[str]) -> Instance:
    return Instance({"tokens": TextField(list(map(_token, words)))})


def row_instance(row: Row) -> Instance:
    instance = words_instance(row.words)
    instance.add_field("labels", LabelsField(row.layers, len(row.words)))
    instance.add_field("rows", MetadataField(row))
    return instance


def row_of(instance: Instance) -> Row:
    if isinstance(text := instance.get("text"), RunningTextField):
        text.refuse()
    return cast(MetadataField, instance["rows"]).metadata
