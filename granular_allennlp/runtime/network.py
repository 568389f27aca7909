"""A bundle as a `pipeline.network.Network`."""

import weakref
from collections.abc import Callable
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from pickle import PicklingError
from tempfile import TemporaryDirectory

import numpy as np

from granular_allennlp.pipeline.analyser import Analyser
from granular_allennlp.pipeline.network import Network, Scorer, Stage, layers_by_stage
from granular_allennlp.pipeline.pairs import Floats, Integers
from granular_allennlp.pipeline.rows import GROUP_WORDS, in_batches
from granular_allennlp.runtime.bundle import FILES, MANIFEST, Bundle
from granular_allennlp.runtime.pieces import PieceEncoder
from granular_allennlp.runtime.sessions import open_session
from granular_allennlp.runtime.towers import Int8Tower
from granular_allennlp.runtime.words import WordTable
from granular_allennlp.syntax.errors import InputError

#: The input of each stage's graph, of shape (num_rows, num_words, width).
VECTORS = "vectors"
MODELS = Path(__file__).with_name("models")
SHIPPED = ("en", "en-speech")


class _BundleNetwork:
    #: Set by `load`: a shipped model's name or a bundle's folder, and the bundle's manifest.
    origin: tuple[str | Path, bytes]

    def __init__(self, bundle: Bundle) -> None:
        self.windows = bundle.windows
        self.decoders = bundle.decoders
        self._words = WordTable(bundle)
        self._encoder = PieceEncoder(bundle) if bundle.pieces else None
        self._layers = layers_by_stage(bundle.decoders)

    def __reduce__(self) -> tuple[Callable[..., Network], tuple[object, ...]]:
        """A shipped model travels by name. Any other takes its files, for other machines."""
        model, manifest = self.origin
        if model in SHIPPED:
            return _shipped_network, (model,)
        files = [file for name in FILES if (file := Path(model, name)).exists()]
        contents = {file.name: file.read_bytes() for file in files}
        if contents.get(MANIFEST) != manifest:
            raise PicklingError(f"{model}: the bundle has changed since it was loaded")
        return _network_from_files, tuple(contents.items())

    def read(self, words: list[str]) -> Scorer:
        table, ids = self._words.look_up(words)

        def scorer(stage: Stage, starts: Integers, lengths: Integers) -> dict[str, Floats]:
            places = (starts + lengths - lengths.cumsum()).repeat(lengths)
            places += np.arange(len(places))
            vectors = table.take(ids[places], axis=0)
            if self._encoder:
                self._encoder.add_to(vectors, [words[place] for place in places], lengths)
            return self._score(stage, vectors, lengths)

        return scorer

    def _score(self, stage: Stage, vectors: np.ndarray, lengths: Integers) -> dict[str, Floats]:
        """`vectors` are those of rows of these lengths, laid end to end."""
        raise NotImplementedError


class OnnxNetwork(_BundleNetwork):
    group_words = GROUP_WORDS

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._sessions = {stage: open_session(bundle.graphs[stage]) for stage in self._layers}

    def _score(self, stage: Stage, vectors: np.ndarray, lengths: Integers) -> dict[str, Floats]:
        starts = lengths.cumsum() - lengths

        def score(rows: list[int]) -> dict[str, Floats]:
            batch = vectors.take(starts[rows, None] + np.arange(lengths[rows[0]]), axis=0)
            outputs = self._sessions[stage].run(self._layers[stage], {VECTORS: batch})
            return dict(zip(self._layers[stage], outputs, strict=True))

        # The graphs have no masks. With no padding, nothing in a batch can reach another row.
        return in_batches(score, lengths, padding=False)


class Int8Network(_BundleNetwork):
    # Few enough that their scores stay in the processor's cache until they are decoded.
    group_words = 2048

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._towers: dict[Stage, list[Int8Tower]] = {stage: [] for stage in self._layers}
        for stage, layers in self._layers.items():
            for name, tower in bundle.towers.items():
                if heads := {n: self.decoders[n].width for n in layers if n in tower["layers"]}:
                    shape = {"columns": tower["columns"], "depth": tower["depth"]}
                    self._towers[stage].append(Int8Tower(name, bundle.arrays, heads=heads, **shape))

    def _score(self, stage: Stage, vectors: np.ndarray, lengths: Integers) -> dict[str, Floats]:
        outputs: dict[str, Floats] = {}
        for tower in self._towers[stage]:
            outputs |= tower.score(vectors, lengths)
        return {layer: outputs[layer] for layer in self._layers[stage]}


def network_of(bundle: Bundle) -> Int8Network | OnnxNetwork:
    return Int8Network(bundle) if bundle.towers else OnnxNetwork(bundle)


def load(model: str | PathLike[str] = "en") -> Analyser:
    """An analyser for a shipped model, by name, or for a folder written by `granular export`.

    Raises `InputError` for a bad bundle.
    """
    return Analyser(_open(model))


def _open(model: str | PathLike[str]) -> Int8Network | OnnxNetwork:
    folder = MODELS / model if model in SHIPPED else Path(model)
    if not folder.exists():
        raise InputError(f"{model}: no such bundle; the shipped models are {', '.join(SHIPPED)}")
    contents = Bundle.read(folder)
    try:
        network = network_of(contents)
    except InputError as error:
        raise InputError(f"{model}: {error}") from None
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"{model}: damaged: {type(error).__name__}: {error}") from None
    where = str(model) if model in SHIPPED else folder.resolve()
    network.origin = where, (folder / MANIFEST).read_bytes()
    return network


# A pool sends the analyser with each task, so a process keeps the networks that it has been sent.
@cache
def _shipped_network(name: str) -> Network:
    return _open(name)


@lru_cache(maxsize=4)
def _network_from_files(*files: tuple[str, bytes]) -> Network:
    scratch = TemporaryDirectory(prefix="granular-")
    for name, content in files:
        Path(scratch.name, name).write_bytes(content)
    network = _open(scratch.name)
    weakref.finalize(network, scratch.cleanup)
    return network
