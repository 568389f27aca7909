"""A bundle's tree decoders beside AllenNLP's `decode_mst`, on a treebank's sentences.

    python benchmarks/decoders.py BUNDLE corpora/gum/dev

Our times run from the network's word vectors to labelled trees, so they include scoring all pairs
and naming the chosen ones. `decode_mst` only searches, in scores that are noise and a gold bonus.
"""

import sys
from functools import partial
from itertools import batched
from pathlib import Path

import numpy as np
from allennlp.nn.chu_liu_edmonds import decode_mst
from timing import best_seconds, machine

from granular_allennlp import load
from granular_allennlp.formats import conllu
from granular_allennlp.formats.files import find_sources
from granular_allennlp.pipeline.pairs import ArcDecoder
from granular_allennlp.runtime.bundle import Bundle
from granular_allennlp.runtime.network import network_of
from granular_allennlp.syntax.labelled import CONSTITUENTS, DEPENDENCIES


def noisy_scores(heads: list[int], generator: np.random.Generator) -> np.ndarray:
    scores = generator.normal(-2, size=(len(heads) + 1,) * 2)
    scores[heads, np.arange(1, len(heads) + 1)] += 4
    return scores


def main() -> None:
    files = find_sources(Path(sys.argv[2]), conllu.SUFFIXES)
    sentences = [sentence for file in files for sentence in conllu.read(file)]
    words = [word for sentence in sentences for word in sentence.words]
    network, groups = network_of(Bundle.read(Path(sys.argv[1]))), []
    for group in batched(sentences, 100, strict=False):
        lengths = np.array([len(sentence.words) for sentence in group])
        scorer = network.read([word for sentence in group for word in sentence.words])
        groups.append((scorer("sentences", lengths.cumsum() - lengths, lengths), lengths))

    def decode_all(layer: str, decoder) -> None:
        for outputs, lengths in groups:
            decoder.decode(outputs[layer], lengths)

    def heads(*, projective: bool) -> partial:
        settings = network.decoders[DEPENDENCIES].settings | {"projective": projective}
        return partial(decode_all, DEPENDENCIES, ArcDecoder(**settings))

    generator = np.random.default_rng(0)
    tables = [noisy_scores(sentence.heads, generator) for sentence in sentences]
    jobs = {
        "`decode_mst`": lambda: [decode_mst(t.copy(), len(t), has_labels=False) for t in tables],
        "heads, projective": heads(projective=True),
        "heads, of any shape": heads(projective=False),
        "spans": partial(decode_all, CONSTITUENTS, network.decoders[CONSTITUENTS]),
    }
    seconds = best_seconds(jobs, rounds=7)
    print(f"{machine()}\n\n| decoder | µs a word | times `decode_mst` |\n|---|---|---|")
    for name, time in seconds.items():
        print(f"| {name} | {1e6 * time / len(words):.2f} | {seconds['`decode_mst`'] / time:.0f} |")
    analyser = load(sys.argv[1])
    (time,) = best_seconds({"": lambda: analyser(words[:2000]).sentences[0].tree}, 3).values()
    print(f"\nOne sentence of 2,000 words, from tokens to both trees: {time:.2f} s")


if __name__ == "__main__":
    main()
