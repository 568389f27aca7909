"""Traces the model's own modules into ONNX graphs, and checks the graphs against them."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from granular_allennlp.pipeline.decoding import Decoder
from granular_allennlp.pipeline.network import layers_by_stage
from granular_allennlp.pipeline.pairs import ArcDecoder
from granular_allennlp.plugin.data.indexers import WordIndexer
from granular_allennlp.plugin.data.readers import GranularReader
from granular_allennlp.plugin.model import GranularModel
from granular_allennlp.plugin.modules.pair_heads import PairHead
from granular_allennlp.runtime.bundle import WORD_GRAPH, Bundle
from granular_allennlp.runtime.network import VECTORS
from granular_allennlp.runtime.sessions import open_session
from granular_allennlp.runtime.words import word_features
from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.errors import InputError

_PROBE = tuple("The ferry left at 9:30 , and nobody in Århus noticed .".split())


class _WordGraph(nn.Module):
    """Word features to every tower's input, side by side."""

    def __init__(self, model: GranularModel, features: dict[str, list[str] | None]) -> None:
        super().__init__()
        self.model = model
        self._keys = {
            n: "spellings" if words is None else "tokens" for n, words in features.items()
        }

    def forward(self, *features: Tensor) -> tuple[Tensor]:
        named = zip(self._keys.items(), features, strict=True)
        embeddings = self.model.embedder({name: {key: values} for (name, key), values in named})
        return (torch.cat(list(self.model.project(embeddings).values()), -1),)


class _StageGraph(nn.Module):
    """Those vectors, for rows of equal length, to the scores of some layers."""

    def __init__(self, model: GranularModel, layers: list[str]) -> None:
        super().__init__()
        self.model = model
        self._layers = layers

    def forward(self, vectors: Tensor) -> tuple[Tensor, ...]:
        towers = self.model.towers.named
        parts = vectors.split([tower.projection.out_features for tower in towers.values()], -1)
        inputs = dict(zip(towers, parts, strict=True))
        return tuple(self.model.score(inputs, dict.fromkeys(towers), self._layers).values())


class _Method(nn.Module):
    def __init__(self, module: nn.Module, name: str) -> None:
        super().__init__()
        self.module = module
        self._name = name

    def forward(self, *inputs: Tensor) -> tuple[Tensor]:
        return (getattr(self.module, self._name)(*inputs),)


@torch.no_grad()
def make_bundle(model: GranularModel, reader: GranularReader) -> Bundle:
    features: dict[str, list[str] | None] = dict.fromkeys(reader.token_indexers)
    ids: dict[str, dict[str, int] | None] = dict.fromkeys(features)
    for name, indexer in reader.token_indexers.items():
        if isinstance(indexer, WordIndexer):
            ids[name] = known = model.vocab.get_token_to_index_vocabulary(indexer.namespace)
            features[name] = sorted(known, key=known.__getitem__)
    words = _WordGraph(model, features).eval()

    def word_inputs(num_rows: int, num_words: int) -> dict[str, Tensor]:
        arrays = word_features(_PROBE[: num_rows * num_words], ids)
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    def stage_inputs(num_rows: int, num_words: int) -> dict[str, Tensor]:
        (vectors,) = words(*word_inputs(num_rows, num_words).values())
        return {VECTORS: vectors.view(num_rows, num_words, -1)}

    decoders = model.decoders()
    graphs = {WORD_GRAPH: _trace(words, word_inputs, [VECTORS])}
    for stage, layers in layers_by_stage(decoders).items():
        graphs[stage] = _trace(_StageGraph(model, layers).eval(), stage_inputs, layers)
    for layer, decoder in decoders.items():
        if isinstance(head := model.heads[layer], PairHead):
            graphs |= _pair_graphs(layer, head, decoder.width)
    settings = {layer: _settings(decoder) for layer, decoder in decoders.items()}
    return Bundle(reader.windows, features, settings, graphs)


def _settings(decoder: Decoder) -> dict[str, Any]:
    if isinstance(decoder, Viterbi):
        moves = None if decoder.moves is None else decoder.moves.tolist()
        return {"kind": "tags", "labels": decoder.labels, "moves": moves}
    settings = {name: value for name, value in vars(decoder).items() if name != "scorer"}
    return {"kind": "arcs" if isinstance(decoder, ArcDecoder) else "spans"} | settings


def _pair_graphs(layer: str, head: PairHead, width: int) -> dict[str, bytes]:
    def trace(method: str, names: list[str]) -> bytes:
        def inputs(num_rows: int, num_words: int) -> dict[str, Tensor]:
            return {name: torch.rand(num_rows, num_words, width) for name in names}

        return _trace(_Method(head, method).eval(), inputs, ["scores"])

    return {
        f"{layer}-pairs": trace("pair_scores", [VECTORS]),
        f"{layer}-labels": trace("label_scores", ["first", "second"]),
    }


def _trace(
    module: nn.Module, make_inputs: Callable[[int, int], dict[str, Tensor]], outputs: list[str]
) -> bytes:
    """Tracing can silently fix a shape, so the graph is tried on others before it is trusted."""
    example, file = make_inputs(2, 5), io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            # The newer exporter, dynamo=True, crashes on LSTMs of variable length.
            torch.onnx.export(
                module,
                tuple(example.values()),
                file,  # type: ignore[arg-type]
                input_names=list(example),
                output_names=outputs,
                dynamic_axes={name: {0: "rows", 1: "words"} for name in [*example, *outputs]},
                dynamo=False,
            )
        session = open_session(file.getvalue())
        for inputs in (make_inputs(1, 1), make_inputs(3, 4), make_inputs(1, 11)):
            found = session.run(outputs, {name: tensor.numpy() for name, tensor in inputs.items()})
            for ours, theirs in zip(found, module(*inputs.values()), strict=True):
                np.testing.assert_allclose(ours, theirs.numpy(), rtol=1e-3, atol=1e-3)
    except Exception as error:  # A config can name any module, so it can fail in any way.
        reason = str(error).strip().partition("\n")[0]
        raise InputError(
            f"part of this model does not export to ONNX ({reason}); "
            "the encoders granular_bilstm, granular_transformer, lstm and gru do"
        ) from error
    return file.getvalue()
