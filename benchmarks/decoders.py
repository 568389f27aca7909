"""The tree decoders beside AllenNLP's `decode_mst`, on a treebank's sentence lengths.

    python benchmarks/decoders.py corpora/gum/dev

The scores are noise with a bonus on each gold arc, about as sure as a trained parser's.
"""

import sys
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from allennlp.nn.chu_liu_edmonds import decode_mst
from timing import best_seconds, machine

from granular_allennlp.formats import conllu
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.decoders.arcs import best_heads
from granular_allennlp.syntax.decoders.spans import best_spans

DECODERS = {
    "projective heads": partial(best_heads, projective=True),
    "any heads": partial(best_heads, projective=False),
    "spans": best_spans,
}


def scores_for(trees: list[list[int]], generator: np.random.Generator) -> np.ndarray:
    heads = np.array(trees)
    scores = generator.normal(-2, size=(*heads.shape, heads.shape[1] + 1)).astype(np.float32)
    np.put_along_axis(scores, heads[..., None], generator.normal(2, size=(*heads.shape, 1)), 2)
    return scores


def decode_all(decoder, batches: list[np.ndarray]) -> None:
    for scores in batches:
        decoder(scores, np.full(len(scores), scores.shape[1]))


def allennlp(scores: np.ndarray, lengths: np.ndarray) -> None:
    for table in scores:
        decode_mst(np.pad(table.T, ((0, 0), (1, 0))), len(table) + 1, has_labels=False)


def main() -> None:
    generator = np.random.default_rng(0)
    files = find_sources(Path(sys.argv[1]), conllu.SUFFIXES)
    trees = sorted((sentence.heads for file in files for sentence in conllu.read(file)), key=len)
    batches = [scores_for(list(group), generator) for _, group in groupby(trees, len)]
    long = [scores_for([generator.integers(2000, size=2000).tolist()], generator)]
    num_words = sum(map(len, trees))

    jobs = {name: partial(decode_all, decoder, batches) for name, decoder in DECODERS.items()}
    seconds = best_seconds(jobs | {"peer": partial(decode_all, allennlp, batches)}, rounds=5)
    jobs = {name: partial(decode_all, decoder, long) for name, decoder in DECODERS.items()}
    print(f"{machine()}; AllenNLP takes {1e6 * seconds['peer'] / num_words:.1f} µs a word\n")
    print("| decoder | µs a word | times `decode_mst` | 2,000 words, ms |\n|---|---|---|---|")
    for name, long_time in best_seconds(jobs, rounds=3).items():
        print(
            f"| {name} | {1e6 * seconds[name] / num_words:.2f} "
            f"| {seconds['peer'] / seconds[name]:.0f} | {1e3 * long_time:.0f} |"
        )


if __name__ == "__main__":
    main()
