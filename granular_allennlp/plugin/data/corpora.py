"""The reader of a config with several corpora."""

from collections.abc import Iterator, Mapping
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from overrides import override

from granular_allennlp.formats import plain
from granular_allennlp.formats.detection import detect
from granular_allennlp.formats.files import find_sources
from granular_allennlp.plugin.data.fields import RunningTextField
from granular_allennlp.plugin.data.locations import Location
from granular_allennlp.plugin.data.readers import CorpusReader, GranularReader
from granular_allennlp.syntax.errors import InputError


@DatasetReader.register("granular_corpora")
class CorporaReader(GranularReader):
    """Reads `{name: path}` with the reader of each name, using its own indexers and windows.

    A single path, as `allennlp evaluate` and `allennlp predict` give, goes to the first of
    `readers` that takes its format. Plain text becomes one instance a file, for the predictor.
    """

    def __init__(self, readers: dict[str, DatasetReader], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._readers: dict[str, CorpusReader] = {}
        for name, reader in readers.items():
            if not isinstance(reader, CorpusReader):
                raise ConfigurationError(
                    f"the reader for {name!r} is not one of the granular_ ones"
                )
            self._readers[name] = reader

    @override(check_signature=False)
    def _read(self, file_path: str | Mapping[str, str]) -> Iterator[Instance]:
        if not isinstance(file_path, Mapping):
            yield from self._read_by_format(Location.find(file_path))
            return
        if unknown := file_path.keys() - self._readers.keys():
            raise ConfigurationError(
                f"no reader for the corpus {min(unknown)!r}; there are {', '.join(self._readers)}"
            )
        # Find them all first, so that a missing corpus is reported at once.
        locations = {name: Location.find(path) for name, path in file_path.items()}
        for name, location in locations.items():
            instances = self._instances(name, self._readers[name], location)
            if (first := next(instances, None)) is None:
                raise InputError(f"{file_path[name]}: the corpus {name!r} has no sentences")
            yield first
            yield from instances

    def _read_by_format(self, location: Location) -> Iterator[Instance]:
        file_format = detect(location.path)
        if file_format is plain:
            for source in find_sources(location.path, plain.SUFFIXES):
                if (text := "".join(source.lines())).strip():
                    yield Instance({"text": RunningTextField(text, source.name)})
            return
        defaults = {kind.__name__: kind() for kind in CorpusReader.__subclasses__()}
        for name, reader in (self._readers | defaults).items():
            if reader.file_format is file_format:
                yield from self._instances(name, reader, location)
                return
        raise InputError(f"{location.path}: no reader takes this format")

    def _instances(self, name: str, reader: CorpusReader, location: Location) -> Iterator[Instance]:
        for row in reader.rows(location, self.windows):
            row.corpus = name
            yield self.instance(row)
