"""Finds the files behind a path, and turns their bytes into lines."""

import gzip
import io
import re
import tarfile
import zipfile
import zlib
from codecs import lookup
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from granular_allennlp.syntax.errors import InputError

_TAR_ENDINGS = (".tar", ".tar.gz", ".tgz")
_NOT_TEXT = {".pdf": "PDF", ".doc": "Word", ".docx": "Word", ".odt": "Writer", ".rtf": "rich text"}
_PAPERWORK = re.compile(r"(?i:_?readme_?|licen[cs]e)(\.\w+)?|(README|LICEN[CS]E)[-_].*")


@dataclass(frozen=True)
class Source:
    """A file, or a member of an archive."""

    name: str
    open: Callable[[], IO[bytes]]
    encoding: str = "utf-8"

    @property
    def suffix(self) -> str:
        return _suffix(self.name)

    def lines(self, errors: str = "strict", longest: int = -1) -> Iterator[str]:
        """Each line with its own line ending, in pieces if `longest`. A byte-order mark goes."""
        try:
            codec = "utf-8-sig" if lookup(self.encoding).name == "utf-8" else self.encoding
            io.TextIOWrapper(io.BytesIO(), codec)
        except LookupError:
            raise InputError(f"{self.encoding!r} is not a text encoding") from None
        count = 0
        with reading(self.name), io.TextIOWrapper(self.open(), codec, errors, "") as text:
            try:
                while line := text.readline(longest):
                    count += line[-1] in "\r\n"
                    yield line
            except UnicodeDecodeError as error:
                before = error.object[: error.start].decode(codec, "replace")
                count += len(re.findall(r"\r\n|\r|\n", before))
                raise InputError(
                    f"{self.name}:{count + 1}: byte "
                    f"0x{error.object[error.start]:02x} is not {self.encoding.upper()}; "
                    "name the file's encoding, or save it as UTF-8"
                ) from None

    def rows(self) -> Iterator[tuple[str, str]]:
        """Each line's `file:line`, and its text without white space at the end."""
        for number, line in enumerate(self.lines(), 1):
            yield f"{self.name}:{number}", line.rstrip()

    def blocks(self) -> Iterator[list[tuple[str, str]]]:
        """The runs of `rows` between blank lines."""
        block = []
        for row in self.rows():
            if row[1]:
                block.append(row)
            elif block:
                yield block
                block = []
        if block:
            yield block


def find_sources(path: Path, suffixes: tuple[str, ...], encoding: str = "utf-8") -> list[Source]:
    """A file itself, or the files with these suffixes in a folder or archive, in name order.

    A folder's archives are searched too. Hidden files, read-mes and licences are passed over.
    """
    if path.is_dir():
        files = sorted(
            file
            for file in path.rglob("*")
            if file.is_file() and _is_data(file.relative_to(path).as_posix())
        )
        wanted = [file for file in files if _is_archive(file) or _suffix(file.name) in suffixes]
        sources = [source for file in wanted for source in _open(file, suffixes, encoding)]
    else:
        sources = _open(path, suffixes, encoding)
    if not sources:
        kinds = ", ".join(suffix or "no extension" for suffix in suffixes)
        raise InputError(f"{path}: holds no files of the kinds expected ({kinds})")
    return sources


def _open(path: Path, suffixes: tuple[str, ...], encoding: str) -> list[Source]:
    with reading(str(path)):
        path.stat()
        if kind := _NOT_TEXT.get(_suffix(path.name)):
            raise InputError(f"{path}: this is a {kind} file; save its text as a .txt file")
        if not _is_archive(path):
            opener: Callable[..., Any] = gzip.open if path.suffix == ".gz" else open
            return [Source(str(path), partial(opener, path, "rb"), encoding)]
        members = archive_members(path, lambda name: _is_data(name) and _suffix(name) in suffixes)
        return [
            Source(f"{path}/{name}", partial(io.BytesIO, content), encoding)
            for name, content in sorted(members)
        ]


def archive_members(path: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    def unpacked(name: str, content: bytes) -> tuple[str, bytes]:
        return name, gzip.decompress(content) if name.endswith(".gz") else content

    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            for name in filter(is_wanted, archive.namelist()):
                yield unpacked(name, archive.read(name))
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                if member.isfile() and is_wanted(member.name) and (file := tar.extractfile(member)):
                    yield unpacked(member.name, file.read())


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except EOFError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, zlib.error:
        raise InputError(f"{name}: the compressed file is cut off or damaged") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None


def _is_archive(path: Path) -> bool:
    return path.name.endswith((*_TAR_ENDINGS, ".zip"))


def _is_data(name: str) -> bool:
    path = PurePath(name)
    is_hidden = any(part.startswith(".") for part in path.parts)
    return not is_hidden and not _PAPERWORK.fullmatch(path.name)


def _suffix(name: str) -> str:
    return PurePath(name.removesuffix(".gz")).suffix.lower()
