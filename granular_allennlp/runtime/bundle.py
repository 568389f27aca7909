"""The bundle format: a folder of JSON and ONNX graphs. It holds no code."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from granular_allennlp.pipeline.network import layers_by_stage
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import TREE_KINDS
from granular_allennlp.text.windows import Windows

FORMAT = 1
#: The format version, and the checksum of every other file.
MANIFEST = "bundle.json"
DESCRIPTION = "model.json"
#: The graph that turns word features into vectors. Each stage has one more, named after it.
WORD_GRAPH = "words"
#: A head that scores pairs has these two graphs too, named as in `dependencies-pairs`.
PAIR_GRAPHS = ("pairs", "labels")
#: AllenNLP's id for an unknown word.
UNKNOWN_WORD = 1


@dataclass(frozen=True)
class Bundle:
    windows: Windows
    #: The word graph's inputs: a vocabulary for word ids, `None` for spellings.
    features: dict[str, list[str] | None]
    #: Each layer's decoder: its `kind` (`tags`, `arcs` or `spans`) and its settings.
    layers: dict[str, dict[str, Any]]
    graphs: dict[str, bytes]

    def write(self, folder: Path) -> None:
        description = {
            "windows": asdict(self.windows),
            "layers": self.layers,
            "features": self.features,
        }
        files = {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        files[DESCRIPTION] = json.dumps(description).encode()
        checksums = {name: sha256(content).hexdigest() for name, content in files.items()}
        files[MANIFEST] = json.dumps({"format": FORMAT, "sha256": checksums}, indent=2).encode()
        for name, content in files.items():
            (folder / name).write_bytes(content)

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        if not path.is_file():
            hint = "run `granular export` on it" if folder.is_file() else f"it has no {MANIFEST}"
            cause = f"not a bundle; {hint}" if folder.exists() else "no such bundle"
            raise InputError(f"{folder}: {cause}")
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
        layers = description["layers"]
        graphs = {name: checked(f"{name}.onnx") for name in graph_names(layers)}
        return cls(Windows(**description["windows"]), description["features"], layers, graphs)


def graph_names(layers: Collection[str]) -> list[str]:
    trees = [layer for layer in TREE_KINDS if layer in layers]
    pair_graphs = [f"{layer}-{graph}" for layer in trees for graph in PAIR_GRAPHS]
    return [WORD_GRAPH, *layers_by_stage(layers), *pair_graphs]


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
