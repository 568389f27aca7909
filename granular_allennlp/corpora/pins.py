"""The files of each part of a corpus, known by their contents and not by where they lie."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

#: Written by scripts/pin_corpora.py.
PINS = Path(__file__).with_name("pins.json")
_MARK_LENGTH = 12


class Pin(NamedTuple):
    #: Of all the files together.
    checksum: str
    #: The `mark` of each, with spaces between. These only pick files out of an archive.
    marks: str

    @classmethod
    def of(cls, contents: Iterable[bytes]) -> Self:
        digests = sorted({sha256(content).hexdigest() for content in contents})
        marks = " ".join(digest[:_MARK_LENGTH] for digest in digests)
        return cls(sha256("".join(digests).encode()).hexdigest(), marks)


def mark(content: bytes) -> str:
    return sha256(content).hexdigest()[:_MARK_LENGTH]


def read_pins() -> dict[str, Pin]:
    """By corpus and part, as in `gum/train/`."""
    return {part: Pin(*pin) for part, pin in json.loads(PINS.read_bytes()).items()}
