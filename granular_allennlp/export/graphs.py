"""Traces the model's own modules into ONNX graphs, and checks the graphs against them."""

import io
import warnings
from collections.abc import Callable
from itertools import batched

import numpy as np
import torch
from torch import Tensor, nn

from granular_allennlp.export.int8 import ByteVectors, check_model, int8_towers, shrink_tables
from granular_allennlp.export.pieces import take_encoder
from granular_allennlp.pipeline.network import layers_by_stage
from granular_allennlp.plugin.data.indexers import WordIndexer
from granular_allennlp.plugin.data.readers import GranularReader
from granular_allennlp.plugin.model import GranularModel
from granular_allennlp.runtime.bundle import PIECE_GRAPH, WORD_GRAPH, Bundle
from granular_allennlp.runtime.network import VECTORS
from granular_allennlp.runtime.sessions import open_session
from granular_allennlp.runtime.words import word_features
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


@torch.no_grad()
def make_bundle(model: GranularModel, reader: GranularReader, *, int8: bool = False) -> Bundle:
    features: dict[str, list[str] | None] = dict.fromkeys(reader.token_indexers)
    ids: dict[str, dict[str, int] | None] = dict.fromkeys(features)
    for name, indexer in reader.token_indexers.items():
        if isinstance(indexer, WordIndexer):
            ids[name] = known = model.vocab.get_token_to_index_vocabulary(indexer.namespace)
            features[name] = sorted(known, key=known.__getitem__)
    words = _WordGraph(model, features).eval()

    def tensors(row: tuple[str, ...]) -> dict[str, Tensor]:
        return {name: torch.from_numpy(array) for name, array in word_features(row, ids).items()}

    def word_inputs(num_rows: int, num_words: int) -> dict[str, Tensor]:
        return tensors(_PROBE[: num_rows * num_words])

    def stage_inputs(num_rows: int, num_words: int) -> dict[str, Tensor]:
        (vectors,) = words(*word_inputs(num_rows, num_words).values())
        return {VECTORS: vectors.view(num_rows, num_words, -1)}

    def piece_inputs(num_rows: int, num_pieces: int) -> dict[str, Tensor]:
        return {PIECE_GRAPH: torch.arange(5, 5 + num_rows * num_pieces).view(num_rows, -1)}

    decoders, encoder = model.decoders(), take_encoder(model, reader)
    if int8:
        if encoder:
            raise InputError("--int8 does not take a Hugging Face encoder")
        check_model(model)
        shrink_tables(model)
        vocabulary = [word for entries in features.values() for word in entries or []]
        sample = batched([*_PROBE, *vocabulary, *map(str.title, vocabulary)], 1024, strict=False)
        vectors = torch.cat([words(*tensors(batch).values())[0][0] for batch in sample])
        as_bytes = ByteVectors(words, vectors).eval()
        graphs = {WORD_GRAPH: _trace(as_bytes, word_inputs, [VECTORS], tolerance=1)}
        return Bundle(reader.windows, features, decoders, graphs, *int8_towers(model, as_bytes))

    graphs = {WORD_GRAPH: _trace(words, word_inputs, [VECTORS])}
    for stage, layers in layers_by_stage(decoders).items():
        graphs[stage] = _trace(_StageGraph(model, layers).eval(), stage_inputs, layers)
    if encoder:
        graphs[PIECE_GRAPH] = _trace(encoder.eval(), piece_inputs, [VECTORS])
    pieces = encoder.settings if encoder else {}
    return Bundle(reader.windows, features, decoders, graphs, pieces=pieces)


def _trace(
    module: nn.Module,
    make_inputs: Callable[[int, int], dict[str, Tensor]],
    outputs: list[str],
    tolerance: float = 1e-3,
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
                np.testing.assert_allclose(ours, theirs.float().numpy(), rtol=1e-3, atol=tolerance)
    except Exception as error:  # A config can name any module, so it can fail in any way.
        reason = str(error).strip().partition("\n")[0]
        raise InputError(
            f"part of this model does not export to ONNX ({reason}); "
            "the encoders granular_bilstm, granular_transformer, lstm and gru do"
        ) from error
    return file.getvalue()
