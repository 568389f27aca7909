"""Runs the environment's commands as a user would."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from granular_allennlp.formats import conllu
from granular_allennlp.formats.files import find_sources


def run(program: str, *arguments: object, stdin: str = "") -> str:
    words = [Path(sys.executable).with_name(program), *map(str, arguments)]
    done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def score(gold: Path, predicted: Path, *options: str) -> dict[str, float]:
    return json.loads(run("granular", "score", gold, predicted, "--json", *options))


def text_of(path: Path, suffixes: tuple[str, ...]) -> str:
    """The files of a folder or archive, one after another."""
    texts = ("".join(source.lines()).rstrip() for source in find_sources(path, suffixes))
    return "".join(f"{text}\n\n" for text in texts)


def raw_text(path: Path) -> Iterator[str]:
    """A treebank's text, with a blank line at each new document and paragraph."""
    for line in text_of(path, conllu.SUFFIXES).splitlines(keepends=True):
        if line.startswith(("# newdoc", "# newpar")):
            yield "\n\n"
        elif line.startswith("# text = "):
            yield line.removeprefix("# text = ")
