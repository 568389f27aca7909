"""A bundle as a `pipeline.network.Network`."""

from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.pipeline.analyser import Analyser
from granular_allennlp.pipeline.decoding import Decoder
from granular_allennlp.pipeline.network import Scorer, Stage, layers_by_stage
from granular_allennlp.pipeline.pairs import ArcDecoder, Floats, SpanDecoder
from granular_allennlp.runtime.bundle import PAIR_GRAPHS, Bundle
from granular_allennlp.runtime.sessions import open_session
from granular_allennlp.runtime.words import WordTable
from granular_allennlp.syntax.decoders.viterbi import Viterbi

#: The input of each stage's graph, of shape (num_rows, num_words, width).
VECTORS = "vectors"


class OnnxNetwork:
    # The graphs have no masks. With no padding, nothing in a batch can reach another row.
    takes_padding = False

    def __init__(self, bundle: Bundle) -> None:
        self.windows = bundle.windows
        self.decoders = {layer: _decoder(bundle, layer) for layer in bundle.layers}
        self._words = WordTable(bundle)
        self._layers = layers_by_stage(bundle.layers)
        self._sessions = {stage: open_session(bundle.graphs[stage]) for stage in self._layers}

    def read(self, words: list[str]) -> Scorer:
        table, rows = self._words.look_up(words)

        def scorer(
            stage: Stage, starts: NDArray[np.int64], lengths: NDArray[np.int64]
        ) -> dict[str, NDArray[np.float32]]:
            vectors = table.take(rows[starts[:, None] + np.arange(lengths[0])], axis=0)
            layers = self._layers[stage]
            return dict(
                zip(layers, self._sessions[stage].run(layers, {VECTORS: vectors}), strict=True)
            )

        return scorer


class _OnnxPairScorer:
    def __init__(self, bundle: Bundle, layer: str) -> None:
        self._pairs, self._labels = (
            open_session(bundle.graphs[f"{layer}-{g}"]) for g in PAIR_GRAPHS
        )

    def pairs(self, vectors: Floats) -> Floats:
        return self._pairs.run(None, {VECTORS: vectors})[0]

    def labels(self, first: Floats, second: Floats) -> Floats:
        return self._labels.run(None, {"first": first[None], "second": second[None]})[0][0]


def _decoder(bundle: Bundle, layer: str) -> Decoder:
    settings = dict(bundle.layers[layer])
    if (kind := settings.pop("kind")) == "tags":
        return Viterbi(**settings)
    scorer = _OnnxPairScorer(bundle, layer)
    return {"arcs": ArcDecoder, "spans": SpanDecoder}[kind](scorer=scorer, **settings)


def load(bundle: str | PathLike[str]) -> Analyser:
    """An analyser for a folder written by `granular export`. Raises `InputError` for a bad one."""
    return Analyser(OnnxNetwork(Bundle.read(Path(bundle))))
