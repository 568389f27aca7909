"""A bundle's trees from gold tokens, by `granular score` and by the official scorers.

    python benchmarks/trees.py BUNDLE corpora/gum/test [--no-dependencies] [--no-constituents]

The treebank is a file, folder or archive with CoNLL-U, brackets or both.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import run, score, text_of
from evalb import MAX_WORDS, Evalb
from udtools import udeval

from granular_allennlp.formats import brackets, conllu
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.comparison import compare
from granular_allennlp.syntax.forest import format_tree
from granular_allennlp.syntax.scores import Counts


def dependencies(bundle: str, treebank: Path, scratch: Path) -> None:
    gold, predicted = scratch / "gold.conllu", scratch / "predicted.conllu"
    gold.write_text(text_of(treebank, conllu.SUFFIXES), "utf-8")
    run("granular", "parse", gold, "--model", bundle, "--output", predicted)
    ours = score(gold, predicted)
    theirs = udeval.evaluate(*(udeval.load_conllu_file(str(f), {}) for f in (gold, predicted)))
    for name in filter(ours.__contains__, ("upos", "xpos", "uas", "las")):
        label = name.upper() + ", punctuation counted, subtypes ignored" * (name == "las")
        print(f"| {label} | {ours[name]:.2f} | {100 * theirs[name.upper()].f1:.2f} |")
    las = score(gold, predicted, "--no-punctuation", "--subtypes")["las"]
    print(f"| LAS, punctuation left out, subtypes compared | {las:.2f} | |")


def constituents(bundle: str, treebank: Path, scratch: Path) -> None:
    def read(path: Path) -> list:
        return [s for file in find_sources(path, brackets.SUFFIXES) for s in brackets.read(file)]

    gold, predicted = read(treebank), scratch / "predicted.mrg"
    tokens = "\n".join(" ".join("".join(w.split()) for w in sentence.words) for sentence in gold)
    options = ("--input", "tokens", "--format", "brackets", "--output", predicted)
    run("granular", "parse", "--model", bundle, *options, stdin=tokens)
    pairs = [(g, replace(g, tree=p.tree)) for g, p in zip(gold, read(predicted), strict=True)]
    print(f"| brackets | {100 * compare(*zip(*pairs, strict=True))['brackets'].f1:.2f} | |")

    # With the gold tags on both sides, EVALB drops no sentence.
    sides = list(zip(*(pair for pair in pairs if len(pair[0].words) <= MAX_WORDS), strict=True))
    lines = ([format_tree(s.tree, "w" * len(s.words), s.tags) for s in side] for side in sides)
    theirs = sum(filter(None, Evalb(scratch)(*lines)), Counts())
    figures = f"{100 * compare(*sides)['brackets'].f1:.2f} | {100 * theirs.f1:.2f}"
    print(f"| brackets, up to {MAX_WORDS} words | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--no-dependencies", action="store_true")
    parser.add_argument("--no-constituents", action="store_true")
    arguments = parser.parse_args()
    print("| measure | ours | `udeval` or EVALB |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        if not arguments.no_dependencies:
            dependencies(arguments.bundle, arguments.treebank, Path(folder))
        if not arguments.no_constituents:
            constituents(arguments.bundle, arguments.treebank, Path(folder))


if __name__ == "__main__":
    main()
