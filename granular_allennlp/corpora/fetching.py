"""Downloads a corpus, checks it, and lays it out as the configs expect."""

import gzip
import io
import shutil
import tarfile
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tqdm import tqdm

from granular_allennlp.corpora.catalogue import Corpus
from granular_allennlp.corpora.pins import Pin, mark
from granular_allennlp.formats.files import archive_members, reading
from granular_allennlp.syntax.errors import InputError

_TIMEOUT_SECONDS = 60


def fetch(corpus: Corpus, pins: dict[str, Pin], folder: Path) -> None:
    """`pins` has one for each of the corpus's parts."""
    for address, parts in corpus.downloads.items():
        wanted = {part: set(pins[part].marks.split()) for part in parts}
        found: dict[str, dict[str, bytes]] = {part: {} for part in parts}
        with TemporaryDirectory(dir=folder) as scratch, reading(address):
            _download(address, archive := Path(scratch, PurePosixPath(address).name))
            for name, content in archive_members(archive, lambda name: not name.endswith(".gz")):
                own, path = mark(content), "/".join(PurePosixPath(name).parts[-corpus.depth :])
                for part in parts:
                    if own in wanted[part]:
                        wanted[part].remove(own)
                        found[part][path] = content
        for part, files in found.items():
            if Pin.of(files.values()) != pins[part]:
                raise InputError(f"{address}: its files for {part} do not match their checksum")
            _write(files, folder, part)


def _download(address: str, path: Path) -> None:
    try:
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
            bar = {"total": response.length, "disable": None, "leave": False}
            with tqdm.wrapattr(file, "write", **bar) as counted:
                shutil.copyfileobj(response, counted)
    except (HTTPException, OSError) as error:
        raise InputError(f"{address}: cannot be fetched: {error}") from None


def _write(files: dict[str, bytes], folder: Path, part: str) -> None:
    path = folder / part
    if part.endswith("/"):
        path.mkdir()
        for name, content in files.items():
            (path / PurePosixPath(name).name).write_bytes(content)
    elif part.endswith(".tar.gz"):
        with tarfile.open(path, "w:gz") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    else:
        (content,) = files.values()
        path.write_bytes(gzip.compress(content) if part.endswith(".gz") else content)
