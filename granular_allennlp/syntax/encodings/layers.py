"""Layers of labels that hold an encoding's columns, for models that parse by tagging.

A layer's name says what it holds: `relative-pos@offset+head_tag` has those two columns, with a
space between them in each label.
"""

from collections.abc import Iterable
from typing import Any

from granular_allennlp.syntax.dependencies import dependencies_of
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS
from granular_allennlp.syntax.encodings.base import Encoding
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import CONSTITUENTS, DEPENDENCIES, LabelledSentence

ENCODINGS: dict[str, Encoding[Any]] = {**CONSTITUENCY_ENCODINGS, **DEPENDENCY_ENCODINGS}


def is_encoded(layer: str) -> bool:
    return "@" in layer


def split_name(layer: str) -> tuple[str, list[str]]:
    """The encoding's name, and the columns."""
    name, _, columns = layer.partition("@")
    if name not in ENCODINGS:
        raise InputError(f"the layer {layer!r} names no encoding; there are {', '.join(ENCODINGS)}")
    if not set(parts := columns.split("+")) <= ENCODINGS[name].parts.keys():
        raise InputError(f"{layer!r}: the columns of {name} are {', '.join(ENCODINGS[name].parts)}")
    return name, parts


def kind_of(layer: str) -> str:
    """`dependencies` or `constituents` for a layer of an encoding; any other is its own kind."""
    if not is_encoded(layer):
        return layer
    return CONSTITUENTS if split_name(layer)[0] in CONSTITUENCY_ENCODINGS else DEPENDENCIES


def encode_columns(name: str, sentence: LabelledSentence) -> dict[str, list[str]]:
    tree = sentence.tree if name in CONSTITUENCY_ENCODINGS else dependencies_of(sentence)
    return ENCODINGS[name].encode(tree, sentence.tags)


def encode_layers(layers: Iterable[str], sentence: LabelledSentence) -> dict[str, list[str]]:
    """Those of `layers` whose kind of tree the sentence has."""
    columns: dict[str, dict[str, list[str]]] = {}
    encoded = {}
    for layer in layers:
        if kind_of(layer) in sentence.tree_kinds:
            name, parts = split_name(layer)
            columns[name] = columns.get(name) or encode_columns(name, sentence)
            rows = zip(*map(columns[name].__getitem__, parts), strict=True)
            encoded[layer] = list(map(" ".join, rows))
    return encoded
