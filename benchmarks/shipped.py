"""The shipped models' accuracy, speed and memory, beside spaCy's `en_core_web_sm`.

GRANULAR_DATA=corpora python benchmarks/shipped.py --spacy en_core_web_sm [--split dev]
"""

from peer import as_json_lines, load_spacy  # isort: skip

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import speed
from accuracy import TASKS, bundle_scores
from commands import raw_text, run, score, text_of

from granular_allennlp.formats import brackets, plain
from granular_allennlp.formats.files import find_sources
from granular_allennlp.plugin.data.locations import Location

TREEBANKS = {"GUM": "gum/{}", "EWT": "ud_english_ewt/en_ewt-ud-{}.conllu.gz"}
SPEED_CORPORA = ["unlabelled_onestopenglish", "unlabelled_state_union", "unlabelled_masc"]


def written(arguments: argparse.Namespace, scratch: Path) -> Iterator[tuple[str, float, float]]:
    nlp, output = load_spacy(arguments.spacy), scratch / "output"
    parse = ("granular", "parse", "--model", arguments.written, "--output", output)
    for corpus, pattern in TREEBANKS.items():
        gold = Location.find(pattern.format(arguments.split)).path
        run(*parse, stdin=(text := "".join(raw_text(gold))))
        ours = score(gold, output)
        output.write_text(as_json_lines(nlp, speed.paragraphs_of(text)), "utf-8")
        theirs = score(gold, output)
        for name in ("words", "sentences", "upos", "xpos", "uas", "las"):
            label = name if name.endswith(("ds", "es")) else name.upper()
            yield f"{corpus} {label}", ours[name], theirs.get(name)

    gold = Location.find(f"gum/{arguments.split}").path
    run(*parse, gold, "--format", "brackets")
    (scratch / "gold.mrg").write_text(text_of(gold, brackets.SUFFIXES), "utf-8")
    yield "GUM brackets, gold tokens", score(scratch / "gold.mrg", output)["brackets"], None
    data = TASKS["chunk"][2 + (arguments.split == "test")]
    chunks = bundle_scores(arguments.written, "chunk", data, scratch)["chunks"]
    yield "CoNLL-2000 chunks, gold tokens", chunks, None


def spoken(arguments: argparse.Namespace, scratch: Path) -> Iterator[tuple[str, float, None]]:
    for name in ["dev2012"] if arguments.split == "dev" else ["test2011", "test2011asr"]:
        scores = bundle_scores(arguments.spoken, "boundary", f"iwslt2012_ted/{name}", scratch)
        for measure in ("boundaries", "period", "question", "comma"):
            yield f"IWSLT {name} {measure}", scores[measure], None


def speed_text() -> str:
    """Each file's lines are its paragraphs, or are wrapped between blank ones."""
    files = (f for n in SPEED_CORPORA for f in find_sources(Location.find(n).path, plain.SUFFIXES))
    lines = (line.strip() for file in files for line in file.lines("replace"))
    return "".join(line + "\n" * (1 + (len(line) > 100)) for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--written", default="en", metavar="BUNDLE")
    parser.add_argument("--spoken", default="en-speech", metavar="BUNDLE")
    parts = ["written", "spoken", "speed"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    speed.add_options(parser)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        print(
            "LAS counts punctuation and ignores subtypes.\n\n| F1 | ours | spaCy |\n|---|---|---|"
        )
        for part in (written, spoken):
            for name, ours, theirs in (
                part(arguments, scratch) if part.__name__ in arguments.only else ()
            ):
                print(f"| {name} | {ours:.2f} | {f'{theirs:.2f}' if theirs else ''} |", flush=True)
        if "speed" in arguments.only:
            print()
            (scratch / "text.txt").write_text(speed_text(), "utf-8")
            speed.report(scratch / "text.txt", arguments, arguments.written)


if __name__ == "__main__":
    main()
