"""Keeps a corpus's rows on disk, for corpora that do not fit in memory."""

import pickle
import weakref
from array import array
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from allennlp.data import DatasetReader, Instance

from granular_allennlp.plugin.data.fields import row_instance, row_of


class Spool:
    """A list of instances, in a file with no name that goes when the process does."""

    def __init__(self, reader: DatasetReader, directory: str) -> None:
        Path(directory).mkdir(parents=True, exist_ok=True)
        self._reader = reader
        self._file = TemporaryFile(dir=directory)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._offsets = array("q", [0])

    def append(self, instance: Instance) -> None:
        start = self._file.seek(self._offsets[-1])
        self._offsets.append(start + self._file.write(pickle.dumps(row_of(instance))))

    def __getitem__(self, index: int) -> Instance:
        start = self._file.seek(self._offsets[index])
        instance = row_instance(pickle.loads(self._file.read(self._offsets[index + 1] - start)))
        self._reader.apply_token_indexers(instance)
        return instance

    def __iter__(self) -> Iterator[Instance]:
        return map(self.__getitem__, range(len(self._offsets) - 1))
