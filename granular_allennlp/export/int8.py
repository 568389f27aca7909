"""Turns towers of plain BiLSTMs, their heads and their word tables into 8-bit integers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from allennlp.modules import Embedding
from torch import Tensor, nn

from granular_allennlp.plugin.model import GranularModel
from granular_allennlp.plugin.modules.encoders import BiLstmEncoder
from granular_allennlp.runtime.products import MAX_WEIGHT, UNIT, ZERO
from granular_allennlp.runtime.towers import DIRECTIONS, PARTS, WIDTH_STEP
from granular_allennlp.syntax.errors import InputError

#: A word vector's range leaves out this share of the vocabulary's most extreme values.
_CLIPPED = 1e-4


class ByteVectors(nn.Module):
    """The word graph, giving bytes. `vectors` are its outputs for a sample of words."""

    def __init__(self, words: nn.Module, vectors: Tensor) -> None:
        super().__init__()
        self.words = words
        low, high = np.quantile(vectors.numpy(), [_CLIPPED, 1 - _CLIPPED], axis=0)
        self.centres = torch.tensor((high + low) / 2, dtype=torch.float)
        # With room for words that are not in the vocabulary.
        self.ranges = torch.tensor(1.1 * (high - low) / 2 + 1e-6, dtype=torch.float)

    def forward(self, *features: Tensor) -> tuple[Tensor]:
        values = ((self.words(*features)[0] - self.centres) / self.ranges).clamp(-1, 1)
        return ((ZERO + UNIT * values).round().to(torch.uint8),)


class _ByteEmbedding(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.codes, self.scales = map(torch.from_numpy, _rounded(table, 127))

    def forward(self, tokens: Tensor) -> Tensor:
        return self.codes[tokens].float() * self.scales[tokens][..., None]


def check_model(model: GranularModel) -> None:
    for name, tower in model.towers.named.items():
        first: Any = tower.encoders[0]
        is_plain = all(isinstance(encoder, BiLstmEncoder) for encoder in tower.encoders)
        input_dim = tower.projection.out_features
        if tower.sharing or not is_plain or input_dim != first.get_input_dim():
            raise InputError(
                f"--int8 takes towers of granular_bilstm encoders with no sharing or tag input, "
                f"and {name!r} is not one"
            )
        if input_dim % 4 or any(width % WIDTH_STEP for width in tower.widths):
            raise InputError(
                f"--int8 needs the input of {name!r} to be a multiple of 4 wide, "
                f"and its BiLSTMs a multiple of {WIDTH_STEP}"
            )


def shrink_tables(model: GranularModel) -> None:
    """Replace each word table with one a quarter of its size."""
    for name, embedder in list(model.embedder.named_children()):
        if isinstance(embedder, Embedding):
            table = embedder(torch.arange(embedder.num_embeddings))
            setattr(model.embedder, name, _ByteEmbedding(table))


def int8_towers(
    model: GranularModel, words: ByteVectors
) -> tuple[dict[str, dict[str, Any]], dict[str, np.ndarray]]:
    """A bundle's `towers` and `arrays`."""
    towers, arrays, start = {}, dict[str, np.ndarray](), 0
    for name, tower in model.towers.named.items():
        columns = slice(start, start := start + tower.projection.out_features)
        heads = {n: h for n, h in model.heads.items() if h.tower == name and not h.is_auxiliary}
        towers[name] = {
            "columns": [columns.start, columns.stop],
            "depth": len(tower.encoders),
            "layers": list(heads),
        }
        layers = [(layer, head.output.weight, head.output.bias) for layer, head in heads.items()]
        layers += _lstm_layers(name, tower.encoders, words.centres[columns], words.ranges[columns])
        for prefix, weights, biases in layers:
            parts = (*_rounded(weights, MAX_WEIGHT), biases.numpy(force=True))
            arrays |= {f"{prefix}/{part}": array for part, array in zip(PARTS, parts, strict=True)}
    return towers, arrays


def _lstm_layers(
    name: str, encoders: nn.ModuleList, centres: Tensor, ranges: Tensor
) -> Iterator[tuple[str, Any, Any]]:
    for level, encoder in enumerate(encoders):
        for direction in DIRECTIONS:
            lstm: Any = encoder.get_submodule(f"_{direction}")
            weights, biases = lstm.weight_ih_l0, lstm.bias_ih_l0
            if level == 0:
                weights, biases = weights * ranges, biases + weights @ centres
            yield f"{name}/{level}/{direction}/inputs", weights, biases
            yield f"{name}/{level}/{direction}/states", lstm.weight_hh_l0, lstm.bias_hh_l0


def _rounded(weights: Tensor, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, and each row's scale."""
    scales = weights.abs().amax(1).clamp(min=1e-12) / largest
    return (weights / scales[:, None]).round().to(torch.int8).numpy(), scales.numpy(force=True)
