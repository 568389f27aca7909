"""Words a second from raw text on one thread, beside spaCy's tagger and `senter`.

    python benchmarks/speed.py TEXT --spacy en_core_web_sm --model BUNDLE [BUNDLE ...]

Every figure divides the same count of words by a time. spaCy is timed inside a warm process, at its
best batch size and matrix library, and writes nothing. `granular parse` is timed whole: start-up,
loading, cold caches and writing CoNLL-U or JSON. The Python API is timed as spaCy is.
"""

import os

# These must precede NumPy. OPENBLAS_CORETYPE, where set, would hold spaCy to older instructions.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import argparse
import re
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import spacy
from thinc.api import NumpyOps, set_current_ops
from timing import best_seconds, machine

from granular_allennlp import load
from granular_allennlp.text.tokenizer import BLANK_LINE, tokenize

SENTENCE = (
    "The old captain opened a small shop near the bridge, but he didn't like the rain in March."
)


def load_spacy(name: str, *, use_blis: bool) -> spacy.Language:
    set_current_ops(NumpyOps(use_blis=use_blis))
    nlp = spacy.load(name, exclude=["parser", "ner", "lemmatizer", "attribute_ruler"])
    nlp.enable_pipe("senter")
    return nlp


def drain(pipe: Callable, texts: list[str], **options: int) -> None:
    deque(pipe(texts, **options), maxlen=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "text", type=Path, help="unrepeated text, with blank lines between paragraphs"
    )
    parser.add_argument("--spacy", required=True, help="the name or folder of en_core_web_sm")
    parser.add_argument("--model", required=True, nargs="+", type=Path)
    parser.add_argument("--archive", type=Path, help="time `allennlp predict` on this too")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    text = arguments.text.read_text(encoding="utf-8-sig")
    paragraphs = [" ".join(part.split()) for part in re.split(BLANK_LINE, text) if part.strip()]
    num_words = len(tokenize(text))

    pipelines = {blis: load_spacy(arguments.spacy, use_blis=blis) for blis in (True, False)}
    trials = {
        f"{blis} {size}": partial(drain, nlp.pipe, paragraphs[:300], batch_size=size)
        for blis, nlp in pipelines.items()
        for size in (4, 8, 16, 32, 64, 256)
    }
    blis, size = min((found := best_seconds(trials, rounds=2)), key=found.__getitem__).split()
    nlp = pipelines[blis == "True"]
    peer = f"spaCy (use_blis={blis}, batches of {size})"

    large = {peer: partial(drain, nlp.pipe, paragraphs, batch_size=int(size))}
    small = {"spaCy": partial(nlp, SENTENCE)}
    for model in arguments.model:
        analyser = load(model)
        command = [Path(sys.executable).with_name("granular"), "parse", arguments.text]
        for form in ("conllu", "json"):
            words = [*command, "--model", model, "--format", form, "--output", os.devnull]
            large[f"{model.name}, `granular parse`, {form}"] = partial(
                subprocess.run, words, check=True
            )
        large[f"{model.name}, `pipe`"] = partial(drain, analyser.pipe, paragraphs)
        small[model.name] = partial(analyser, SENTENCE)
    if arguments.archive:
        words = [Path(sys.executable).with_name("allennlp"), "predict", arguments.archive]
        words += [arguments.text, "--use-dataset-reader", "--silent", "--output-file", os.devnull]
        words += ["--include-package", "granular_allennlp"]
        large["`allennlp predict`"] = partial(
            subprocess.run, words, check=True, capture_output=True
        )

    print(f"{machine()}; {num_words:,} words\n\n| | words a second | times spaCy |\n|---|---|---|")
    seconds = best_seconds(large, arguments.rounds)
    for name, time in seconds.items():
        print(f"| {name} | {num_words / time:,.0f} | {seconds[peer] / time:.1f} |")
    print("\n| one 20-word sentence | ms | times spaCy |\n|---|---|---|")
    seconds = best_seconds(small, rounds=200)
    for name, time in seconds.items():
        print(f"| {name} | {1e3 * time:.2f} | {seconds['spaCy'] / time:.1f} |")


if __name__ == "__main__":
    main()
