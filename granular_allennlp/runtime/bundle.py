"""The bundle format: a folder of JSON, ONNX graphs and arrays. It holds no code."""

import io
import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import numpy as np

from granular_allennlp.pipeline.decoding import Decoder
from granular_allennlp.pipeline.network import layers_by_stage
from granular_allennlp.pipeline.pairs import ArcDecoder, SpanDecoder
from granular_allennlp.syntax.decoders.marks import Marks
from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.text.windows import Windows

FORMAT = 1
#: The format version, and the checksum of every other file.
MANIFEST = "bundle.json"
DESCRIPTION = "model.json"
#: The graph that turns word features into vectors. Each stage has one more, named after it.
WORD_GRAPH = "words"
#: The graph of a Hugging Face encoder.
PIECE_GRAPH = "pieces"
#: With int8 towers, the stages have no graphs, and this holds their weights.
ARRAYS = "towers.npz"
#: Every file that a bundle may have.
FILES = (
    MANIFEST,
    DESCRIPTION,
    ARRAYS,
    *(f"{name}.onnx" for name in (WORD_GRAPH, PIECE_GRAPH, "boundaries", "sentences")),
)
#: AllenNLP's id for an unknown word.
UNKNOWN_WORD = 1

_DECODERS: dict[str, type[Decoder]] = {
    "tags": Viterbi,
    "marks": Marks,
    "arcs": ArcDecoder,
    "spans": SpanDecoder,
}


@dataclass(frozen=True)
class Bundle:
    windows: Windows
    #: The word graph's inputs: a vocabulary for word ids, `None` for spellings.
    features: dict[str, list[str] | None]
    decoders: dict[str, Decoder]
    graphs: dict[str, bytes]
    #: For each int8 tower: its `columns` of a word's vector, its `depth` and its `layers`.
    towers: dict[str, dict[str, Any]] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    #: For a Hugging Face encoder: its `tokenizer`, and its `segment_length` in pieces.
    pieces: dict[str, Any] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        kinds = {kind: name for name, kind in _DECODERS.items()}
        description = {
            "windows": asdict(self.windows),
            "towers": self.towers,
            "layers": {n: {"kind": kinds[type(d)]} | d.settings for n, d in self.decoders.items()},
            "features": self.features,
            "pieces": self.pieces,
        }
        files = {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        files[DESCRIPTION] = json.dumps(description, default=np.ndarray.tolist).encode()
        if self.towers:
            np.savez(file := io.BytesIO(), allow_pickle=False, **self.arrays)
            files[ARRAYS] = file.getvalue()
        checksums = {name: sha256(content).hexdigest() for name, content in files.items()}
        files[MANIFEST] = json.dumps({"format": FORMAT, "sha256": checksums}, indent=2).encode()
        for name, content in files.items():
            (folder / name).write_bytes(content)

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        if not path.is_file():
            hint = "run `granular export` on it" if folder.is_file() else f"it has no {MANIFEST}"
            raise InputError(f"{folder}: not a bundle; {hint}")
        try:
            return cls._from_manifest(folder, json.loads(_read(path)))
        except InputError:
            raise
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{error.lineno}: cut off or damaged: {error.msg}") from None
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise InputError(f"{path}: damaged: {type(error).__name__}: {error}") from None

    @classmethod
    def _from_manifest(cls, folder: Path, manifest: Any) -> Self:
        if manifest["format"] > FORMAT:
            raise InputError(
                f"{folder}: this bundle has format {manifest['format']}, and this release reads up "
                f"to {FORMAT}; upgrade granular_allennlp"
            )

        def checked(name: str) -> bytes:
            content = _read(folder / name)
            if sha256(content).hexdigest() != manifest["sha256"][name]:
                raise InputError(f"{folder / name}: cut off or altered: its checksum has changed")
            return content

        description = json.loads(checked(DESCRIPTION))
        layers, towers = description["layers"], description["towers"]
        names = [WORD_GRAPH, *([] if towers else layers_by_stage(layers))]
        if pieces := description.get("pieces", {}):
            names.append(PIECE_GRAPH)
        return cls(
            Windows(**description["windows"]),
            description["features"],
            {layer: _DECODERS[kept.pop("kind")](**kept) for layer, kept in layers.items()},
            {name: checked(f"{name}.onnx") for name in names},
            towers,
            dict(np.load(io.BytesIO(checked(ARRAYS)), allow_pickle=False)) if towers else {},
            pieces,
        )


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
