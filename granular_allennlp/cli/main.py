"""The command line. Each command's code is imported only when it runs."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from granular_allennlp import __version__
from granular_allennlp.syntax.errors import InputError


def run_process() -> int:
    """`main`, in a process of its own."""
    if sys.argv[1:2] == ["parse"]:  # Searching for garbage would take a third of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        # With `--threads`, a worker would wait 5 ms for the interpreter after each kernel.
        sys.setswitchinterval(0.0003)
    return main()


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        import_module(f"granular_allennlp.cli.{arguments.command}").run(arguments)
    except BrokenPipeError:
        # The reader has all that it wants. Python flushes once more at exit: let that succeed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InputError as error:
        print(f"granular: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"granular: {error.filename or 'output'}: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
    parser.add_argument("--encoding-in", default="utf-8", metavar="CODEC", help="default: utf-8")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="granular", description="Sentences, tags, chunks and trees from one model."
    )
    parser.add_argument("--version", action="version", version=f"granular {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        epilog = f"example: granular {name} {example}"
        return commands.add_parser(name, help=summary, description=summary, epilog=epilog)

    parse = command("parse", "analyse text", "story.txt --format json")
    _add_files(parse)
    parse.add_argument(
        "--model",
        default="en",
        help="en for written text (the default), en-speech for transcripts with no punctuation, "
        "or a bundle from `granular export`",
    )
    parse.add_argument(
        "--input",
        choices=["text", "lines", "tokens", "conllu", "srt", "vtt"],
        help="running text, a sentence a line, the same with tokens apart, CoNLL-U, or subtitles "
        "(default: by the file's extension, else text)",
    )
    parse.add_argument(
        "--format",
        choices=["conllu", "json", "brackets", "chunks", "sentences", "punctuation", "html"],
        default="conllu",
        help="default: %(default)s",
    )
    parse.add_argument("--threads", type=_positive, default=1, metavar="N", help="default: 1")
    parse.add_argument(
        "--live", action="store_true", help="write each sentence as its words arrive"
    )
    parse.add_argument(
        "--delay",
        type=_positive,
        default=8,
        metavar="N",
        help="with --live, the most words to wait after a sentence (default: %(default)s)",
    )

    export = command("export", "make a bundle from an archive", "out/model.tar.gz bundle/")
    export.add_argument("archive", type=Path, help="from `allennlp train`")
    export.add_argument("bundle", type=Path, help="a new or empty folder, or a bundle to replace")
    export.add_argument("--int8", action="store_true", help="smaller and faster; for BiLSTM towers")

    encodings = [
        "relative-pos",
        "hexa",
        "relative-levels",
        "rooted-levels",
        "dynamic-levels",
        "tetra",
    ]
    for coder in (
        command("encode", "write trees as label columns", "--encoding tetra trees.mrg"),
        command("decode", "build trees from label columns", "--encoding tetra labels.tsv"),
    ):
        _add_files(coder)
        coder.add_argument(
            "--encoding",
            required=True,
            choices=encodings,
            help="the first two are for CoNLL-U, the others for brackets",
        )

    score = command(
        "score", "score tags, chunks, boundaries and trees", "gold.conllu predicted.conllu"
    )
    score.add_argument("gold", type=Path, help="a file, folder or archive")
    score.add_argument("predicted", type=Path, help="the same text, in any labelled format")
    score.add_argument("--json", action="store_true", help="print one object of F1 percentages")
    score.add_argument("--encoding-in", default="utf-8", metavar="CODEC", help="of the gold data")
    score.add_argument("--no-punctuation", action="store_true", help="leave it out of UAS and LAS")
    score.add_argument("--subtypes", action="store_true", help="tell nmod:poss from nmod in LAS")
    score.add_argument(
        "--evalb",
        choices=["collins", "spmrl"],
        default="collins",
        help="the parameter file that brackets follow (default: %(default)s)",
    )

    data = command("data", "download the public corpora", "~/corpora gum conll2000")
    data.add_argument("folder", type=Path, metavar="DIR", help="the folder for GRANULAR_DATA")
    data.add_argument("names", nargs="*", metavar="NAME", help="default: all")

    command("configs", "print the folder of the training configs", "")

    study = command("study", "run the papers' experiments", "ablations -s out --scale sample")
    study.add_argument(
        "name",
        metavar="NAME",
        help="tasks, ablations, curriculum, parsers, pairing, heads, disjoint, claims, all, "
        "or a Jsonnet file of your own",
    )
    study.add_argument(
        "-s",
        "--serialization-dir",
        type=Path,
        required=True,
        metavar="DIR",
        help="for runs, tables and plots; a study goes on from what is there",
    )
    study.add_argument(
        "--scale",
        choices=["sample", "cpu", "paper"],
        default="sample",
        help="minutes on the sample (the default), hours on free corpora, or the published set-up",
    )
    study.add_argument(
        "--jobs",
        type=_positive,
        metavar="N",
        help="runs at a time (default: one for each GPU or, with none, for each core)",
    )
    study.add_argument("--no-train", action="store_true", help="report on the finished runs only")
    return parser
