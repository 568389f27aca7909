"""Turns the data paths of a config into files, and picks the part of them that is meant."""

import json
import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from granular_allennlp.folders import FIXTURES
from granular_allennlp.formats.files import Source, find_sources
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import LabelledSentence

logger = logging.getLogger(__name__)

_SELECTION = re.compile(r"(.+)\[(?:(?:(\d+)%)?:(?:(\d+)%)?|sections (\d+)-(\d+))\]")
_WSJ_FILE = re.compile(r"wsj_(\d\d)\d\d\.[^/]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Location:
    """`PATH`, a share of its sentences as in `PATH[:90%]`, or `PATH[sections 0-18]` of the WSJ."""

    path: Path
    percentages: tuple[int, int] = (0, 100)
    sections: range | None = None

    @classmethod
    def find(cls, text: str | os.PathLike[str]) -> Self:
        text = os.fspath(text)
        selection = _SELECTION.fullmatch(text)
        if not selection or Path(text).exists():
            return cls(_resolve(text))
        name, start, end, first, last = selection.groups()
        sections = range(int(first), int(last) + 1) if first else None
        return cls(_resolve(name), (int(start or 0), int(end or 100)), sections)

    def sources(self, suffixes: tuple[str, ...], encoding: str) -> list[Source]:
        sources = find_sources(self.path, suffixes, encoding)
        if (sections := self.sections) is not None:
            named = ((source, _WSJ_FILE.search(source.name)) for source in sources)
            sources = [source for source, name in named if name and int(name[1]) in sections]
            if not sources:
                raise InputError(
                    f"{self.path}: no file is named like wsj_{sections.start:02}01.mrg "
                    f"for sections {sections.start}-{sections.stop - 1}"
                )
        return sources

    def share(self, sentences: Iterator[LabelledSentence]) -> Iterator[LabelledSentence]:
        if self.percentages == (0, 100):
            return sentences
        whole = list(sentences)
        start, end = (len(whole) * percentage // 100 for percentage in self.percentages)
        return iter(whole[start:end])


def _resolve(name: str) -> Path:
    """An existing path is used as it is. Any other names a corpus."""
    if (path := Path(name)).exists():
        return path
    if path.is_absolute():
        raise InputError(f"{name}: no such file or folder")
    if root := os.environ.get("GRANULAR_DATA"):
        if not (root / path).exists():
            raise InputError(f"{name}: no such file or folder, here or in GRANULAR_DATA ({root})")
        return root / path
    sample = json.loads((FIXTURES / "corpora.json").read_bytes()).get(path.as_posix())
    if not sample:
        raise InputError(
            f"{name}: no such file or folder; if it names a corpus, set GRANULAR_DATA "
            "to the folder that holds it"
        )
    _announce_sample()
    return FIXTURES / sample


@cache
def _announce_sample() -> None:
    logger.warning("GRANULAR_DATA is not set, so the corpora are the sample in fixtures/")
