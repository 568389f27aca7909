"""Runs the environment's commands as a user would."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from granular_allennlp.formats import conllu
from granular_allennlp.formats.files import find_sources

#: Megabytes for each unit of `ru_maxrss`.
PEAK_UNIT = (1 if sys.platform == "darwin" else 1024) / 1e6
# A child's count of memory starts from its parent's, so this small process comes between.
_MEASURE = """
import resource, subprocess, sys
if cap := int(sys.argv[1]):
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
status = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    status: int
    message: str
    cpu_seconds: float
    peak_megabytes: float


def cost(*arguments: object, cap_bytes: int = 0) -> Cost:
    """Of a `granular` command, whose output is dropped. The cap is on its address space."""
    granular = Path(sys.executable).with_name("granular")
    words = [sys.executable, "-c", _MEASURE, *map(str, (cap_bytes, granular, *arguments))]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=True)
    status, seconds, peak = done.stdout.split()
    return Cost(int(status), done.stderr.strip(), float(seconds), int(peak) * PEAK_UNIT)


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
