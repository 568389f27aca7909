"""Constituency trees in brackets, as the Penn Treebank and SPMRL write them."""

import re
from collections.abc import Iterable, Iterator

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.constituents import ROOT, make_tree
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import XPOS, LabelledSentence, Span

SUFFIXES = (".mrg", ".ptb", ".tree", ".trees")

# Only ASCII white space ends a word: some of CRAFT's hold a thin space.
_SYMBOL = re.compile(r"[()]|[^\s()][^ \t()]*")
# Openings such as "(NP" and leaves such as "(NN dog)", with any closing brackets.
_ROW = re.compile(r"(?:\([^\sa-z()]*+(?:\s++[^\s()]++\))?[\s)]*+)++")
# Traces, and MASC's markup and ends of speech units.
_NOT_WORDS = frozenset({"-NONE-", "CODE", "SU"})
_WRAPPERS = frozenset({"", ROOT, "TOP", "VROOT"})
# A phrase's category, and then its function tags, indices, and SPMRL's features.
_DECORATION = re.compile(r"(.(?:-[LR]RB-|(?!##)[^-=])*+).*")
_FEATURES = re.compile(r"(?<=.)##.*##$")


def is_row(line: str) -> bool:
    return _ROW.fullmatch(line.strip()) is not None


class _TreeBuilder:
    """Takes one tree's symbols in turn."""

    def __init__(self, place: str) -> None:
        self.place = place
        #: For each open bracket, its index in `_spans`.
        self.open: list[int] = []
        self._spans: list[Span] = []
        #: The symbols since the last bracket, if that was an opening one.
        self._atoms: list[str] | None = None
        self._words: list[str] = []
        self._tags: list[str] = []

    def add(self, symbol: str, place: str) -> None:
        atoms, position = self._atoms, len(self._words)
        if symbol == "(":
            if atoms and len(atoms) > 1:
                raise InputError(f"{place}: no closing bracket after the word {atoms[1]!r}")
            if atoms:
                self._spans[-1] = Span(position, position, atoms[0])
            self.open.append(len(self._spans))
            self._spans.append(Span(position, position, ""))
            self._atoms = []
        elif symbol != ")":
            if atoms is None or len(atoms) == 2:
                raise InputError(f"{place}: {symbol!r} is not in brackets of the form (TAG word)")
            atoms.append(symbol)
        elif not self.open:
            raise InputError(f"{place}: unbalanced brackets: ')' closes nothing")
        else:
            index, self._atoms = self.open.pop(), None
            if atoms is None:
                self._spans[index] = self._spans[index]._replace(end=position)
            elif len(atoms) != 2:
                raise InputError(f"{place}: expected (TAG word), found ({' '.join(atoms)})")
            elif atoms[0] not in _NOT_WORDS:
                self._tags.append(_FEATURES.sub("", atoms[0]))
                self._words.append(atoms[1])

    def sentence(self) -> LabelledSentence:
        size = len(self._words)
        phrases = (
            Span(start, end, label if label[0] == "-" else _DECORATION.sub(r"\1", label))
            for start, end, label in self._spans
            if start < end and label and not (end - start == size and label in _WRAPPERS)
        )
        tree = make_tree(phrases, size)
        return LabelledSentence(self._words, {XPOS: self._tags}, self.place, tree=tree)


def read(source: Source) -> Iterator[LabelledSentence]:
    """Without traces, function tags or the outer wrapper. Words keep their escapes.

    Trees may span lines or share one. A tree with no words is passed over.
    """
    return read_rows(source.rows())


def read_rows(rows: Iterable[tuple[str, str]]) -> Iterator[LabelledSentence]:
    builder, starts_document = None, True
    for place, line in rows:
        if line.startswith("*x*"):  # The copyright banner of some Treebank files.
            continue
        for symbol in _SYMBOL.findall(line):
            builder = builder or _TreeBuilder(place)
            builder.add(symbol, place)
            if not builder.open:
                sentence, builder = builder.sentence(), None
                if sentence.words:
                    sentence.starts_document, starts_document = starts_document, False
                    yield sentence
    if builder:
        raise InputError(
            f"{builder.place}: unbalanced brackets: the tree that starts here never closes"
        )


def write(documents: Iterable[Document]) -> Iterator[str]:
    """One tree a line."""
    for document in documents:
        yield "".join(f"{tree}\n" for tree in document.bracketed_trees)
