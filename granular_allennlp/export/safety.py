"""Keeps an archive from running code, which AllenNLP lets any config do."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tarfile import TarFile
from typing import Any, NoReturn
from unittest.mock import patch

from allennlp.common import Registrable
from allennlp.common.plugins import import_plugins

from granular_allennlp.syntax.errors import InputError

MAX_BYTES, MAX_MEMBERS = 10 * 10**9, 1_000
#: These load another archive, and code from a model hub.
_UNSAFE_KEYS = ("_pretrained", "trust_remote_code")


def check_members(path: Path, archive: TarFile) -> None:
    """No member may stand in for another, so the config that is checked is the one that is used."""
    names, size = set[str](), 0
    for member in archive:
        name = posixpath.normpath(member.name).lstrip("/").casefold()
        if name in names or name.startswith("..") or not (member.isfile() or member.isdir()):
            raise InputError(f"{path}: {member.name!r} is a link, a repeat or outside the archive")
        names.add(name)
        if (size := size + member.size) > MAX_BYTES or len(names) > MAX_MEMBERS:
            raise InputError(
                f"{path}: holds over {MAX_BYTES // 10**9} GB, or over {MAX_MEMBERS:,} files"
            )


@contextmanager
def only_registered_types(path: Path, config: Any) -> Iterator[None]:
    """Refuses a config that names another type, which AllenNLP would import as a module."""

    def refuse(name: object) -> NoReturn:
        raise InputError(f"{path}: its config names {name!r}, which is not a registered type")

    types = []
    for key, value in _settings([config.get(part) for part in sorted(config) if _is_built(part)]):
        if key in _UNSAFE_KEYS:
            raise InputError(f"{path}: its config has {key!r}, which could run code")
        if key == "type":
            types.append(value)
    if not all(map(_is_registered, types)):
        import_plugins()
    for name in types:
        if not _is_registered(name):
            refuse(name)
    # A bare string can stand for a type too, and only AllenNLP knows where.
    with patch("allennlp.common.registrable.importlib") as importer:
        importer.import_module = refuse
        yield


def _is_built(part: str) -> bool:
    return part in ("model", "vocabulary") or part.endswith("dataset_reader")


def _is_registered(name: object) -> bool:
    return isinstance(name, str) and any(name in names for names in Registrable._registry.values())


def _settings(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _settings(part)
