"""Tells the labelled formats apart, for commands that take a path and no format."""

from itertools import islice
from pathlib import Path
from types import ModuleType

from granular_allennlp.formats import brackets, columns, conllu, iwslt, json_lines, plain
from granular_allennlp.formats.files import Source, find_sources

_BY_SUFFIX = (conllu, brackets, json_lines)
_BY_CONTENT = (conllu, columns, iwslt, json_lines, brackets)
_LINES_READ = 200


def detect(path: Path, encoding: str = "utf-8") -> ModuleType:
    """The module that reads `path`; `plain` if it has no labels.

    In a folder or archive with several formats, CoNLL-U wins, then brackets.
    """
    suffixes = tuple(
        dict.fromkeys(suffix for module in (*_BY_CONTENT, plain) for suffix in module.SUFFIXES)
    )
    sources = find_sources(path, suffixes, encoding)
    for module in _BY_SUFFIX:
        if any(source.suffix in module.SUFFIXES for source in sources):
            return module
    return _by_content(sources[0])


def _by_content(source: Source) -> ModuleType:
    """Go by most of the first lines, so that a bad row is reported and hides nothing."""
    lines = (line for line in source.lines(errors="replace") if line.strip() and line[0] != "#")
    sample = list(islice(lines, _LINES_READ))
    for module in _BY_CONTENT:
        if sample and 2 * sum(map(module.is_row, sample)) >= len(sample):
            return module
    return plain
