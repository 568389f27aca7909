"""Accuracy on GUM's raw dev text against speed, for bundles and for spaCy, as a table and a plot.

    GRANULAR_DATA=corpora python benchmarks/curve.py bundles/* --spacy en_core_web_sm --plot c.svg

Each bundle is named by its folder. Speed is measured as in `speed.py`.
"""

from peer import as_json_lines, drain, fastest_spacy  # isort: skip

import argparse
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
from commands import raw_text, run, score
from shipped import speed_text
from speed import paragraphs_of
from timing import best_seconds, machine

from granular_allennlp.plugin.data.locations import Location

MEASURES = {"sentences": "sentences", "xpos": "XPOS", "las": "LAS"}
PEER = "spaCy"


def measure(arguments: argparse.Namespace, scratch: Path) -> dict[str, dict[str, float]]:
    gold, output, large = Location.find("gum/dev").path, scratch / "output", scratch / "large.txt"
    text, paragraphs = "".join(raw_text(gold)), paragraphs_of(speed_text())
    large.write_text(speed_text(), "utf-8")
    nlp, _ = fastest_spacy(arguments.spacy, paragraphs[:300], parses=True)
    output.write_text(as_json_lines(nlp, paragraphs_of(text)), "utf-8")
    rows, jobs = {PEER: score(gold, output)}, {PEER: partial(drain, nlp.pipe, paragraphs)}
    for bundle in arguments.bundles:
        parse = partial(run, "granular", "parse", "--model", bundle, "--format", "json")
        parse("--output", output, stdin=text)
        rows[bundle.name] = score(gold, output)
        jobs[bundle.name] = partial(parse, large, "--output", os.devnull)
    seconds = best_seconds(jobs, arguments.rounds)
    return {name: row | {"speed": seconds[PEER] / seconds[name]} for name, row in rows.items()}


def plot(rows: dict[str, dict[str, float]], path: Path) -> None:
    plt.rcParams |= {"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for panel, key in zip(panels, ("xpos", "las"), strict=True):
        points = sorted((row[key], row["speed"], name) for name, row in rows.items() if key in row)
        gap = (points[-1][0] - points[0][0]) / 20
        for y, x, name in points:
            panel.scatter(x, y, color="grey" if name == PEER else "tab:blue")
            is_crowded = any(0 < high - y < gap and abs(at - x) < 0.3 for high, at, _ in points)
            shift = (0, -12 if is_crowded else 6)
            panel.annotate(name, (x, y), shift, textcoords="offset points", ha="center", size=7)
        panel.set(xlabel="speed, times spaCy's", ylabel=f"{MEASURES[key]} F1 on GUM dev")
        panel.margins(0.16)
        panel.grid(alpha=0.25)
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundles", nargs="+", type=Path)
    parser.add_argument("--spacy", required=True, help="the name or folder of en_core_web_sm")
    parser.add_argument("--plot", type=Path, default=Path("curve.svg"))
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        rows = measure(arguments, Path(folder))
    print(f"{machine()}\n\n| | {' | '.join(MEASURES.values())} | times spaCy |\n{'|---' * 5}|")
    for name, row in rows.items():
        cells = [f"{row[key]:.2f}" if key in row else "" for key in MEASURES]
        print(f"| {name} | {' | '.join(cells)} | {row['speed']:.1f} |")
    plot(rows, arguments.plot)


if __name__ == "__main__":
    main()
