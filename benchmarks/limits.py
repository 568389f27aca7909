"""How each command's time and memory grow: python benchmarks/limits.py TEXT [--only PART]

`extremes` gives odd files to the commands under a cap of 1 GB, and `growth` gives each command an
input and then one ten times its size. Times are CPU seconds, with start-up. `live` follows the
memory of one long stream.
"""

import argparse
import resource
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import PEAK_UNIT, cost, run
from interfaces import FORMATS
from timing import machine

from granular_allennlp import load
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS

_CAP_BYTES = 10**9


def extremes(text: str, folder: Path, _: argparse.Namespace) -> Iterator[tuple[str, ...]]:
    line = " ".join(text.split()) + " "
    nested = "(X " * 100_000 + "a" + ")" * 100_000
    texts = {
        "a 10 MB line": (line * (10**7 // len(line) + 1))[: 10**7],
        "a 1 MB word": "a" * 10**6,
        "100,000 nested brackets": "(" * 100_000 + ")" * 100_000,
        "1 MB of dots": "." * 10**6,
        "1 MB of `a-`": "a-" * 500_000,
        "1 MB of `. `": ". " * 500_000,
    }
    path = folder / "input"
    cases = [(name, content, ["parse", path]) for name, content in texts.items()]
    cases += [(*case[:2], ["parse", "--input", "lines", path]) for case in cases[:2]]
    cases += [
        ("a tree 100,000 deep", nested, ["encode", "--encoding", "tetra", path]),
        ("a tree 100,000 deep", nested, ["score", path, path]),
    ]
    yield "input", "command", "seconds", "peak MB", "result"
    for name, content, words in cases:
        path.write_text(content, "utf-8")
        used = cost(*words, cap_bytes=_CAP_BYTES)
        message = " ".join(used.message.replace(str(folder), "").split())[-200:]
        result = f"status {used.status}: {message}" if used.status else "done"
        yield name, _shown(words), f"{used.cpu_seconds:.1f}", f"{used.peak_megabytes:.0f}", result


def growth(text: str, folder: Path, _: argparse.Namespace) -> Iterator[tuple[str, ...]]:
    small, large = (
        [(words, cost(*words)) for words in _commands(part, folder)]
        for part in (text[: len(text) // 10], text)
    )
    yield "command", "seconds", "at ten times", "ratio", "peak MB", "at ten times"
    for (words, one), (_, ten) in zip(small, large, strict=True):
        if one.status or ten.status:
            raise SystemExit(one.message + ten.message)
        times = (one.cpu_seconds, ten.cpu_seconds, ten.cpu_seconds / one.cpu_seconds)
        peaks = (f"{used.peak_megabytes:.0f}" for used in (one, ten))
        yield _shown(words), *(f"{time:.1f}" for time in times), *peaks


def _commands(text: str, folder: Path) -> Iterator[list[object]]:
    """Each command, once its input has been made from the text."""
    (source := folder / "text.txt").write_text(text, "utf-8")
    made = {name: folder / f"made.{name}" for name in FORMATS}
    for name, path in made.items():
        yield ["parse", source, "--format", name, "--output", path]
    yield ["parse", "--input", "lines", made["sentences"]]
    yield ["parse", "--input", "conllu", made["conllu"]]
    lines = made["sentences"].read_text("utf-8").replace("-->", "").splitlines()
    clock = [f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}.000" for n in range(len(lines) + 1)]
    cues = (f"{clock[n]} --> {clock[n + 1]}\n{line}\n\n" for n, line in enumerate(lines))
    (captions := folder / "made.vtt").write_text("WEBVTT\n\n" + "".join(cues), "utf-8")
    yield ["parse", "--input", "vtt", captions]
    for name in ("conllu", "json", "brackets", "chunks", "punctuation"):
        yield ["score", made[name], made[name]]
    for name in [*DEPENDENCY_ENCODINGS, *CONSTITUENCY_ENCODINGS]:
        trees = made["conllu" if name in DEPENDENCY_ENCODINGS else "brackets"]
        yield ["encode", "--encoding", name, trees, "--output", folder / "made.labels"]
        yield ["decode", "--encoding", name, folder / "made.labels"]


def live(text: str, _: Path, arguments: argparse.Namespace) -> Iterator[tuple[str, ...]]:
    words = islice(cycle(text.lower().split()), arguments.live_words)
    yield "words", "peak MB"
    count, mark = 0, 10_000
    for sentence in load(arguments.live_model).stream(words, delay=arguments.delay):
        count += len(sentence.text.split())
        if count >= mark:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * PEAK_UNIT
            yield f"{mark:,}", f"{peak:.0f}"
            mark = min(10 * mark, arguments.live_words) + (count >= arguments.live_words)


def _shown(words: list[object]) -> str:
    shown = [word.suffix if isinstance(word, Path) else word for word in words]
    return f"`{' '.join(filter(None, shown)).partition(' --output')[0]}`"


def main() -> None:
    parts = {part.__name__: part for part in (live, extremes, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="with blank lines between paragraphs")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--live-model", default="en-speech", metavar="BUNDLE")
    parser.add_argument("--live-words", type=int, default=10**7)
    parser.add_argument("--delay", type=int, default=8)
    arguments = parser.parse_args()
    run("granular", "parse", stdin="This compiles the kernels.")
    print(machine())
    for name in arguments.only:
        with TemporaryDirectory() as folder:
            rows = parts[name](arguments.text.read_text("utf-8-sig"), Path(folder), arguments)
            for number, row in enumerate(rows):
                rule = "" if number else "\n" + "|---" * len(row) + "|"
                print(f"{'' if number else '\n'}| {' | '.join(row)} |{rule}", flush=True)


if __name__ == "__main__":
    main()
