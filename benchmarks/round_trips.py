"""How many trees survive encoding and decoding: python benchmarks/round_trips.py CORPUS..."""

import sys
from collections import Counter
from pathlib import Path

from granular_allennlp.formats import brackets, conllu, treebank
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.dependencies import dependencies_of, lift
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS
from granular_allennlp.syntax.errors import InputError


def main() -> None:
    print("| corpus | trees | encoding | restored | of |\n|---|---|---|---|---|")
    for path in map(Path, sys.argv[1:]):
        tried, restored = Counter(), Counter()
        for source in find_sources(path, treebank.SUFFIXES):
            file_format = conllu if source.suffix in conllu.SUFFIXES else brackets
            try:
                sentences = list(file_format.read(source))
            except InputError as error:
                print(f"left out: {error}", file=sys.stderr)
                continue
            for sentence in sentences:
                if sentence.heads:
                    kind = "projective" if lift(sentence.heads) == sentence.heads else "crossing"
                    tree, encodings = dependencies_of(sentence), DEPENDENCY_ENCODINGS
                else:
                    kind, tree, encodings = "constituency", sentence.tree, CONSTITUENCY_ENCODINGS
                for name, encoding in encodings.items():
                    labels = encoding.encode(tree, sentence.tags)
                    tried[kind, name] += 1
                    restored[kind, name] += encoding.decode(labels, sentence.tags) == tree
        for key in sorted(tried):
            print(f"| {path.name} | {' | '.join(key)} | {restored[key]:,} | {tried[key]:,} |")


if __name__ == "__main__":
    main()
