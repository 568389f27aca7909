"""Output that appears whole or not at all."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory

from granular_allennlp.syntax.errors import InputError


@contextmanager
def scratch_beside(destination: Path) -> Iterator[Path]:
    """A temporary folder on the destination's file system, so that a rename finishes the job."""
    try:
        scratch = TemporaryDirectory(prefix=".granular-", dir=destination.parent)
    except OSError as error:
        raise InputError(f"{destination}: cannot be written: {error.strerror}") from None
    with scratch as folder:
        yield Path(folder)


def write_text(parts: Iterable[str], destination: Path | None) -> None:
    """Write UTF-8 to a file, or stream it to standard output."""
    if destination is None:
        for part in parts:
            sys.stdout.buffer.write(part.encode())
            sys.stdout.buffer.flush()
    elif destination.exists() and not destination.is_file():  # A pipe or device is not replaced.
        _write(parts, destination)
    else:
        destination = destination.resolve()
        with scratch_beside(destination) as scratch:
            _write(parts, scratch / "output")
            if destination.exists():
                copymode(destination, scratch / "output")
            (scratch / "output").replace(destination)


def _write(parts: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(parts)
