"""Each task's official measure, from an archive and from its bundle.

    GRANULAR_DATA=corpora python benchmarks/accuracy.py out/model.tar.gz [--split dev]

The archive is scored by `allennlp evaluate`; the bundle by `granular parse` and `granular score`.
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import raw_text, run, score

from granular_allennlp import load
from granular_allennlp.formats import columns, iwslt
from granular_allennlp.plugin.data.locations import Location

# For each layer: its measure in AllenNLP and in `granular score`, and its dev and test data.
TASKS = {
    "xpos": ("xpos_accuracy", "xpos", "gum/dev", "gum/test"),
    "chunk": ("chunk_f1", "chunks", "conll2000/train.txt[90%:]", "conll2000/test.txt"),
    "boundary": ("period_f1", "period", "iwslt2012_ted/dev2012", "iwslt2012_ted/test2011"),
}


def bundle_scores(bundle: Path, layer: str, data: str, scratch: Path) -> dict[str, float]:
    location, gold, predicted = Location.find(data), scratch / "gold", scratch / "predicted"
    parse = ("granular", "parse", "--model", bundle, "--output", predicted)
    if layer == "xpos":
        gold = location.path
        run(*parse, gold, "--input", "conllu")
    elif layer == "chunk":
        sentences = list(location.share(columns.read(*location.sources((), "utf-8"))))
        rows = (zip(s.words, s.layers["chunk"], strict=True) for s in sentences)
        gold.write_text("\n".join("".join(f"{w} _ {c}\n" for w, c in row) for row in rows), "utf-8")
        run(*parse, "--input", "tokens", stdin="\n".join(" ".join(s.words) for s in sentences))
    else:
        gold.write_text(location.path.read_text("latin-1"), "utf-8")
        sentences = list(location.share(iwslt.read(*location.sources((), "latin-1"))))
        run(
            *parse, "--format", "punctuation", stdin=" ".join(w for s in sentences for w in s.words)
        )
    return score(gold, predicted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        bundle, output = scratch / "bundle", scratch / "output"
        run("granular", "export", arguments.archive, bundle)
        print("| data | measure | archive | bundle |\n|---|---|---|---|")
        for layer in filter(load(bundle).layers.__contains__, TASKS):
            metric, measure, dev, test = TASKS[layer]
            data = dev if arguments.split == "dev" else test
            plugin = ("--include-package", "granular_allennlp")
            run("allennlp", "evaluate", arguments.archive, data, "--output-file", output, *plugin)
            archived = 100 * json.loads(output.read_text())[metric]
            exported = bundle_scores(bundle, layer, data, scratch)[measure]
            print(f"| {data} | {measure} | {archived:.2f} | {exported:.2f} |")
            if layer == "xpos":
                gold = Location.find(data).path
                text = "".join(raw_text(gold))
                run("granular", "parse", "--model", bundle, "--output", output, stdin=text)
                scores = score(gold, output)
                for name in ("words", "sentences", "xpos"):
                    print(f"| {data}, from raw text | {name} | | {scores[name]:.2f} |")


if __name__ == "__main__":
    main()
