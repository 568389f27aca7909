"""From a network's outputs to labels and trees, for validation and for analysis alike."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from granular_allennlp.pipeline.pairs import ArcDecoder, Floats, Integers, SpanDecoder
from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.encodings.binary import keep_best_sides
from granular_allennlp.syntax.encodings.layers import ENCODINGS, is_encoded, kind_of, split_name
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.forest import Forest
from granular_allennlp.syntax.labelled import (
    CONSTITUENTS,
    DEPENDENCIES,
    NO_VALUE,
    RELATION,
    UPOS,
    XPOS,
)

Decoder = Viterbi | ArcDecoder | SpanDecoder


@dataclass
class Decoded:
    """For sentences laid end to end: labels and heads by word, and constituents."""

    layers: dict[str, list[str]] = field(default_factory=dict)
    heads: list[int] = field(default_factory=list)
    forest: Forest | None = None

    @classmethod
    def empty(cls, layers: Iterable[str]) -> Decoded:
        """What these layers' decoders give for no words."""
        names = (RELATION if kind == DEPENDENCIES else kind for kind in map(kind_of, layers))
        return cls({name: [] for name in names if name != CONSTITUENTS})

    @classmethod
    def joined(cls, parts: list[Decoded], firsts: list[int]) -> Decoded:
        """`firsts` has the number of words before each part."""
        result, *rest = parts
        for part in rest:
            for layer, labels in part.layers.items():
                result.layers[layer] += labels
            result.heads += part.heads
        if result.forest and rest:
            result.forest = Forest.joined([part.forest for part in parts if part.forest], firsts)
        return result

    def by_sentence(self, lengths: Integers) -> list[dict[str, Any]]:
        """Each sentence's layers, with its heads as `dependencies` and its `constituents`."""
        columns: dict[str, Any] = self.layers | ({DEPENDENCIES: self.heads} if self.heads else {})
        return [
            {name: all_[words] for name, all_ in columns.items()}
            | ({CONSTITUENTS: self.forest.tree(words.start, words.stop)} if self.forest else {})
            for words in _slices(lengths)
        ]


def check_layers(layers: Collection[str]) -> None:
    """Each kind of tree must come from one source, and an encoding needs all its columns."""
    by_encoding = _by_encoding(layers)
    sources = [
        *(layer for layer in layers if not is_encoded(layer)),
        *map(min, by_encoding.values()),
    ]
    for kind, count in Counter(map(kind_of, sources)).items():
        if count > 1:
            raise InputError(f"{count} sets of heads give {kind}; make all but one auxiliary")
    for name, members in by_encoding.items():
        columns = [part for layer in members for part in split_name(layer)[1]]
        if sorted(columns) != sorted(ENCODINGS[name].parts):
            parts = ", ".join(ENCODINGS[name].parts)
            raise InputError(f"the heads for {name} must hold each of {parts} once")
        if ENCODINGS[name].needs_tags and not {UPOS, XPOS} & set(layers):
            raise InputError(f"{name} finds heads by their tags, so it needs a head for upos")


def decode(
    decoders: Mapping[str, Decoder], outputs: Mapping[str, Floats], lengths: Integers
) -> Decoded:
    """Each of `outputs` has one row a word. No length may be zero."""
    result, outputs, encodings = Decoded(), dict(outputs), _by_encoding(outputs)
    sentences = _slices(lengths) if encodings else []
    for name in encodings:
        sided = [f"{name}@word", f"{name}@gap"]
        if ENCODINGS[name].has_sides and outputs.keys() >= set(sided):
            words, gaps = [(outputs[layer], decoders[layer].labels) for layer in sided]
            outputs.update(zip(sided, keep_best_sides(words, gaps, sentences), strict=True))

    for layer, values in outputs.items():
        match decoders[layer]:
            case ArcDecoder() as arcs:
                result.heads, result.layers[RELATION] = arcs.decode(values, lengths)
            case SpanDecoder() as spans:
                result.forest = spans.decode(values, lengths)
            case Viterbi() as tags:
                result.layers[layer] = tags.names[tags.decode(values, lengths)].tolist()

    for name, members in encodings.items():
        trees = list(_from_labels(name, members, result.layers, sentences))
        if kind_of(members[0]) == CONSTITUENTS:
            result.forest = Forest.of(trees, (words.start for words in sentences))
        else:
            result.heads = [head for tree in trees for head in tree.heads]
            result.layers[RELATION] = [name for tree in trees for name in tree.relations]
    return result


def fix_labels(decoders: Mapping[str, Decoder], layers: dict[str, Any], words: list[str]) -> None:
    """Give each word that has a fixed label that label, whatever was predicted."""
    for layer, decoder in decoders.items():
        if isinstance(decoder, Viterbi) and decoder.fixed and layer in layers:
            layers[layer] = list(map(decoder.fixed.get, words, layers[layer], strict=True))


def _slices(lengths: Integers) -> list[slice]:
    return [slice(*pair) for pair in pairwise([0, *lengths.cumsum().tolist()])]


def _by_encoding(layers: Collection[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for layer in filter(is_encoded, layers):
        groups.setdefault(split_name(layer)[0], []).append(layer)
    return groups


def _from_labels(
    name: str, members: list[str], layers: dict[str, list[str]], sentences: list[slice]
) -> Iterator[Any]:
    """Trees from the layers of one encoding, which are taken out of `layers`."""
    columns: dict[str, tuple[str, ...]] = {}
    for layer in members:
        split = zip(*map(str.split, layers.pop(layer)), strict=True)
        columns.update(zip(split_name(layer)[1], split, strict=True))
    tags = layers.get(UPOS) or layers.get(XPOS) or [NO_VALUE] * sentences[-1].stop
    for words in sentences:
        labels = {part: column[words] for part, column in columns.items()}
        yield ENCODINGS[name].decode(labels, tags[words])
