"""Speed and memory from raw text, beside spaCy with the nearest layers that it has.

    python benchmarks/speed.py TEXT --spacy en_core_web_sm [--model BUNDLE] [--archive ARCHIVE]

Every rate divides the same count of words by a time. spaCy is timed inside a warm process and
writes nothing. Our commands are timed whole: start-up, loading, cold caches and writing. `pipe` is
timed as spaCy is, with a new analyser each time.
"""

from peer import UNUSED, drain, fastest_spacy  # isort: skip

import argparse
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from commands import cost, run
from timing import best_seconds, machine

from granular_allennlp import load
from granular_allennlp.text.tokenizer import BLANK_LINE, tokenize

SENTENCE = (
    "The old captain opened a small shop near the bridge, but he didn't like the rain in March."
)


def paragraphs_of(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(BLANK_LINE, text) if part.strip()]


def peak_megabytes(model: str, text: str, megabytes: int) -> float:
    """Of `granular parse`, on the text as one paragraph, repeated up to that size."""
    line, size = " ".join(text.split()).encode() + b" ", megabytes * 10**6
    with NamedTemporaryFile() as file:
        file.write((line * (size // len(line) + 1))[:size].decode(errors="ignore").encode())
        file.flush()
        used = cost("parse", file.name, "--model", model, "--format", "json")
    if used.status:
        raise SystemExit(used.message)
    return used.peak_megabytes


def report(path: Path, arguments: argparse.Namespace, model: str) -> None:
    text, analyser = path.read_text(encoding="utf-8-sig"), load(model)
    paragraphs, num_words = paragraphs_of(text), len(tokenize(text))
    parses = "dependencies" in analyser.layers
    nlp, peer = fastest_spacy(arguments.spacy, paragraphs[:300], parses=parses)

    parse = partial(run, "granular", "parse", "--model", model, "--output", os.devnull)
    large = {
        peer: partial(drain, nlp.pipe, paragraphs),
        "`granular parse`, JSON": partial(parse, path, "--format", "json"),
        "the same, `--threads 2`": partial(parse, path, "--format", "json", "--threads", 2),
        "`granular parse`, CoNLL-U": partial(parse, path),
        "`analyser.pipe`": lambda: drain(load(model).pipe, paragraphs),
    }
    if arguments.archive:
        options = ["--use-dataset-reader", "--silent", "--include-package", "granular_allennlp"]
        options += ["--output-file", os.devnull]
        large["`allennlp predict`"] = partial(
            run, "allennlp", "predict", arguments.archive, path, *options
        )
    print(f"{machine()}; {num_words:,} words\n\n| | words a second | times spaCy |\n|---|---|---|")
    seconds = best_seconds(large, arguments.rounds)
    for name, time in seconds.items():
        print(f"| {name} | {num_words / time:,.0f} | {seconds[peer] / time:.1f} |")

    # spaCy would import torch, which its users need not have.
    start = "import sys; sys.modules['torch'] = None; import spacy;"
    start += f"spacy.load({arguments.spacy!r}, exclude={UNUSED})({SENTENCE!r})"
    waits = {
        "one 20-word sentence": (partial(nlp, SENTENCE), partial(analyser, SENTENCE), 300),
        "process start to first result": (
            partial(subprocess.run, [sys.executable, "-c", start], check=True),
            partial(parse, stdin=SENTENCE),
            3,
        ),
    }
    print("\n| | ours, ms | spaCy, ms | times sooner |\n|---|---|---|---|")
    for name, (peer_job, our_job, rounds) in waits.items():
        theirs, ours = best_seconds({peer: peer_job, model: our_job}, rounds).values()
        print(f"| {name} | {1e3 * ours:,.2f} | {1e3 * theirs:,.2f} | {theirs / ours:.1f} |")
    if size := arguments.megabytes:
        peak = peak_megabytes(model, text, size)
        print(f"\nPeak memory on {size} MB of text with no blank line: {peak:.0f} MB")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--spacy", required=True, help="the name or folder of en_core_web_sm")
    parser.add_argument("--archive", type=Path, help="time `allennlp predict` on this too")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--megabytes", type=int, default=100, help="for peak memory; 0 skips it")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="unrepeated, with blank lines between paragraphs")
    parser.add_argument("--model", default="en")
    add_options(parser)
    arguments = parser.parse_args()
    report(arguments.text, arguments, arguments.model)


if __name__ == "__main__":
    main()
