"""`granular score`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from granular_allennlp.formats import conllu, plain, treebank
from granular_allennlp.formats.detection import detect
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.alignment import Located
from granular_allennlp.syntax.comparison import Conventions, compare
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import LabelledSentence
from granular_allennlp.text.features import unescape_penn


def run(arguments: Namespace) -> None:
    conventions = Conventions(not arguments.no_punctuation, arguments.subtypes, arguments.evalb)
    gold, predicted = _read(arguments.gold, arguments.encoding_in), _read(arguments.predicted)
    # Where the texts already agree, what looks like one of Penn's escapes is the text itself.
    if Located(gold).characters != Located(predicted).characters:
        for sentence in [*gold, *predicted]:
            sentence.words = list(map(unescape_penn, sentence.words))
    counts = compare(gold, predicted, conventions)
    if arguments.json:
        print(json.dumps({name: round(100 * count.f1, 2) for name, count in counts.items()}))
    elif counts:
        print(f"{'':<10} {'precision':>9} {'recall':>9} {'F1':>9}")
        for name, count in counts.items():
            figures = (count.precision, count.recall, count.f1)
            print(f"{name:<10}", *(f"{100 * figure:9.2f}" for figure in figures))
    if "las" in counts:
        print(f"las: {conventions}", file=sys.stderr if arguments.json else sys.stdout)


def _read(path: Path, encoding: str = "utf-8") -> list[LabelledSentence]:
    file_format = detect(path, encoding)
    sources = find_sources(path, file_format.SUFFIXES, encoding)
    if file_format is plain:
        for place, line in sources[0].rows():
            if line:
                raise InputError(
                    f"{place}: not CoNLL-U, brackets, JSON lines, `word PoS chunk` columns with "
                    f"IOB or BIOES labels, or `word label` columns with IWSLT's: {line[:40]!r}"
                )
        return []
    if file_format is conllu and len(both := find_sources(path, treebank.SUFFIXES, encoding)) > 1:
        return list(treebank.read_all(both))
    return [sentence for source in sources for sentence in file_format.read(source)]
