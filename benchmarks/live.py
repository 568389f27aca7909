"""Boundary F1 of live transcripts against their delay, on IWSLT, as a table and a plot.

GRANULAR_DATA=corpora python benchmarks/live.py [--plot live.svg] [--data iwslt2012_ted/dev2012]
"""

import argparse
import time
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

import matplotlib.pyplot as plt

from granular_allennlp import Sentence, load
from granular_allennlp.formats import iwslt
from granular_allennlp.plugin.data.locations import Location

DELAYS = (1, 2, 4, 8, 16, 32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="iwslt2012_ted/test2011")
    parser.add_argument("--model", default="en-speech")
    parser.add_argument("--plot", type=Path, default=Path("live.svg"))
    arguments = parser.parse_args()
    location, analyser = Location.find(arguments.data), load(arguments.model)
    sentences = list(location.share(iwslt.read(*location.sources((), "latin-1"))))
    words = [word for sentence in sentences for word in sentence.words]
    gold = {end - 1 for end in accumulate(len(" ".join(s.words)) + 1 for s in sentences)}

    def f1(found: Iterable[Sentence]) -> float:
        ends = {sentence.end for sentence in found}
        return 200 * len(ends & gold) / (len(ends) + len(gold))

    offline, scores = f1(analyser(" ".join(words)).sentences), []
    print("| delay, in words | F1 | less offline | words a second |\n|---|---|---|---|")
    for delay in DELAYS:
        start = time.process_time()
        scores.append(score := f1(analyser.stream(words, delay=delay)))
        rate = len(words) / (time.process_time() - start)
        print(f"| {delay} | {score:.2f} | {score - offline:+.2f} | {rate:,.0f} |")

    plt.rcParams |= {"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}
    figure, panel = plt.subplots(figsize=(5, 3), layout="constrained")
    panel.semilogx(DELAYS, scores, "o-", base=2, label="live")
    panel.axhline(offline, color="grey", linestyle="--", label="offline")
    panel.set_xticks(DELAYS, list(map(str, DELAYS)))
    panel.set(xlabel="delay, in words", ylabel="boundary F1")
    panel.legend(frameon=False, loc="lower right")
    figure.savefig(arguments.plot)


if __name__ == "__main__":
    main()
