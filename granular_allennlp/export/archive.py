"""Opens an archive for export, refusing what a bundle cannot hold before anything is built."""

import json
import tarfile
import zlib
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, cast

from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import CONFIG_NAME, load_archive

from granular_allennlp.export.safety import check_members, only_registered_types
from granular_allennlp.plugin.data.readers import GranularReader
from granular_allennlp.plugin.model import GranularModel
from granular_allennlp.syntax.errors import InputError

_BOTH = (
    "granular_word",
    "granular_word_table",
    "granular_characters",
    "pretrained_transformer_mismatched",
)
_INDEXERS = (*_BOTH, "granular_pieces")
_EMBEDDERS = (*_BOTH, "embedding", "granular_character_lstm")


def open_archive(path: Path) -> tuple[GranularModel, GranularReader]:
    """`path` is a `model.tar.gz`, or the folder that training wrote it to."""
    try:
        _check(path, config := json.loads(_config_bytes(path)))
        with only_registered_types(path, config):
            archive = load_archive(path)
    except InputError:
        raise
    except FileNotFoundError as error:
        missing = Path(error.filename or str(error)).name
        raise InputError(f"{path}: No such file or directory: {missing}") from None
    except (
        AssertionError,
        EOFError,
        KeyError,
        OSError,
        ValueError,
        tarfile.TarError,
        zlib.error,
    ) as error:
        raise InputError(f"{path}: cut off, damaged or not an AllenNLP archive: {error}") from None
    except (AttributeError, ConfigurationError, RuntimeError, TypeError, UnpicklingError) as error:
        reason = " ".join(str(error).split())[:300]
        raise InputError(f"{path}: its model cannot be built: {reason}") from None
    if not isinstance(reader := archive.validation_dataset_reader, GranularReader):
        raise InputError(f"{path}: its dataset reader is not one of the granular_ ones")
    if not all(weights.isfinite().all() for weights in archive.model.parameters()):
        raise InputError(f"{path}: some of its weights are not numbers, so its training diverged")
    return cast(GranularModel, archive.model).eval(), reader


def _config_bytes(path: Path) -> bytes:
    if path.is_dir():
        return (path / CONFIG_NAME).read_bytes()
    with tarfile.open(path, "r:gz") as archive:
        check_members(path, archive)
        file = archive.extractfile(CONFIG_NAME)
        return file.read() if file else b""


def _check(path: Path, config: Any) -> None:
    if config["model"].get("type") != "granular":
        raise InputError(f"{path}: only a model of type 'granular' can be exported")
    for name, embedder in config["model"]["embedder"]["token_embedders"].items():
        if (kind := _type(embedder, "embedding")) not in _EMBEDDERS:
            raise InputError(
                f"{path}: the embedder {name!r} is of type {kind!r}, and a bundle holds only word, "
                "character, GloVe and Hugging Face embeddings, not Flair ones; "
                "run this model with `allennlp predict`"
            )
    reader = config.get("validation_dataset_reader") or config["dataset_reader"]
    for name, indexer in reader.get("token_indexers", {}).items():
        if (kind := _type(indexer, "single_id")) not in _INDEXERS:
            raise InputError(
                f"{path}: the token indexer {name!r} is of type {kind!r}; "
                f"a bundle can compute only {', '.join(_INDEXERS)}"
            )


def _type(settings: str | dict[str, Any], default: str) -> str:
    return settings if isinstance(settings, str) else settings.get("type", default)
