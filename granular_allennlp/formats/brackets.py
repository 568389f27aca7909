"""Penn Treebank brackets, read for their words and tags."""

import re
from collections.abc import Iterator

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import XPOS, LabelledSentence

SUFFIXES = (".mrg", ".ptb", ".tree", ".trees")

_SYMBOL = re.compile(r"[()]|[^\s()]+")
# Traces, and MASC's markup and ends of speech units.
_NOT_WORDS = frozenset({"-NONE-", "CODE", "SU"})


def is_row(line: str) -> bool:
    return re.match(r"\s*\(\s*(\(|[^\s()]+ *(\(|[^\s()]+\))|[A-Z][\w=-]*\s*$)", line) is not None


def read(source: Source) -> Iterator[LabelledSentence]:
    """Trees may span lines or share one. A tree with no words is passed over."""
    depth = 0
    # The symbols since the last bracket, if that was an opening one.
    atoms: list[str] | None = None
    words: list[str] = []
    tags: list[str] = []
    start, starts_document = "", True
    for place, line in source.rows():
        if line.startswith("*x*"):  # The copyright banner of some Treebank files.
            continue
        for symbol in _SYMBOL.findall(line):
            if symbol == "(":
                if atoms and len(atoms) > 1:
                    raise InputError(f"{place}: no closing bracket after the word {atoms[1]!r}")
                start = start if depth else place
                depth, atoms = depth + 1, []
            elif symbol != ")":
                if atoms is None or len(atoms) == 2:
                    raise InputError(
                        f"{place}: {symbol!r} is not in brackets of the form (TAG word)"
                    )
                atoms.append(symbol)
            elif not depth:
                raise InputError(f"{place}: unbalanced brackets: ')' closes nothing")
            else:
                if atoms is not None and len(atoms) != 2:
                    raise InputError(f"{place}: expected (TAG word), found ({' '.join(atoms)})")
                if atoms and atoms[0] not in _NOT_WORDS:
                    tags.append(atoms[0])
                    words.append(atoms[1])
                depth, atoms = depth - 1, None
                if not depth and words:
                    yield LabelledSentence(words, {XPOS: tags}, start, starts_document)
                    words, tags, starts_document = [], [], False
    if depth:
        raise InputError(f"{start}: unbalanced brackets: the tree that starts here never closes")
