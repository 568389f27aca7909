"""The files that a command is given."""

import sys
from argparse import Namespace
from pathlib import Path

from granular_allennlp.formats.files import Source, find_sources
from granular_allennlp.syntax.errors import InputError


def input_sources(arguments: Namespace, suffixes: tuple[str, ...]) -> list[Source]:
    """The sources behind `files`, or standard input. None may be the `output`."""
    sources = []
    for name in arguments.files or ["-"]:
        if name == "-":
            sources.append(Source("<stdin>", lambda: sys.stdin.buffer, arguments.encoding_in))
        else:
            sources += find_sources(Path(name), suffixes, arguments.encoding_in)
    if arguments.output and arguments.output.is_file():
        for path in map(Path, [*arguments.files, *(source.name for source in sources)]):
            if path.exists() and path.samefile(arguments.output):
                raise InputError(f"{arguments.output}: the output would replace an input")
    return sources
