"""Words a second through each interface and format: python benchmarks/interfaces.py TEXT

The large input is all of TEXT, and the small one its first tenth, so the last column shows whether
time grows faster than the job. Commands are timed whole; the others after loading the model.
"""

import argparse
import os
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from commands import run
from distributed import Client
from speed import paragraphs_of
from timing import best_seconds, machine

from granular_allennlp import Analyser, load
from granular_allennlp.text.tokenizer import tokenize

FORMATS = ("json", "conllu", "brackets", "chunks", "sentences", "punctuation", "html")
_PARAGRAPHS_A_TASK = 200


def count_words(paragraphs: list[str], analyser: Analyser) -> int:
    return sum(len(document.words) for document in analyser.pipe(paragraphs))


def jobs(path: Path, clients: list[Client]) -> dict[str, Callable[[], object]]:
    paragraphs, analyser = paragraphs_of(path.read_text("utf-8")), load()
    starts = range(0, len(paragraphs), _PARAGRAPHS_A_TASK)
    tasks = [paragraphs[start : start + _PARAGRAPHS_A_TASK] for start in starts]
    nlp = spacy.blank("en")
    nlp.add_pipe("granular")
    parse = partial(run, "granular", "parse", path, "--output", os.devnull, "--format")

    def on_cluster(client: Client) -> object:
        return client.gather(client.map(count_words, tasks, analyser=analyser, pure=False))

    return {
        **{f"`granular parse --format {name}`": partial(parse, name) for name in FORMATS},
        "`analyser.pipe`": lambda: count_words(paragraphs, analyser),
        "the same, making each token": lambda: deque(
            (s.tokens for document in analyser.pipe(paragraphs) for s in document.sentences), 0
        ),
        "`analyser`, a paragraph a call": lambda: deque(map(analyser, paragraphs), 0),
        "the spaCy component": lambda: deque(nlp.pipe(paragraphs), 0),
        **{f"Dask, {n} of 2 workers": partial(on_cluster, c) for n, c in enumerate(clients, 1)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="unrepeated, with blank lines between paragraphs")
    text = parser.parse_args().text.read_text("utf-8-sig")
    cluster = partial(Client, threads_per_worker=1, dashboard_address="127.0.0.1:0")
    rates: dict[str, list[float]] = {}
    with TemporaryDirectory() as folder, cluster(n_workers=1) as one, cluster(n_workers=2) as two:
        for client in (one, two):
            client.run(count_words, ["Dogs bark."], load())
        for part in (text[: len(text) // 10], text):
            (path := Path(folder, "text.txt")).write_text(part, "utf-8")
            seconds = best_seconds(jobs(path, [one, two]), rounds=1)
            num_words = len(tokenize(part))
            for name, time in seconds.items():
                rates.setdefault(name, []).append(num_words / time)
    print(f"{machine()}; {num_words:,} words\n")
    print("| | small | large | large, over JSON's | time, large over small |\n" + "|---" * 5 + "|")
    base = next(iter(rates.values()))[1]
    for name, (small, large) in rates.items():
        ratios = f"{large / base:.2f} | {10 * small / large:.1f}"
        print(f"| {name} | {small:,.0f} | {large:,.0f} | {ratios} |")


if __name__ == "__main__":
    main()
