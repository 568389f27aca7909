"""IWSLT's word-and-label files: each word, and the punctuation that follows it."""

from collections.abc import Iterable, Iterator

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import BOUNDARY, MARKS, LabelledSentence, split_at_marks

SUFFIXES = ("", ".txt", ".tsv", ".iwslt")


def is_row(line: str) -> bool:
    cells = line.split()
    return len(cells) == 2 and cells[1] in MARKS


def read(source: Source) -> Iterator[LabelledSentence]:
    """A label whose word is missing, as dev2012 has, joins the previous word's label."""
    words: list[str] = []
    marks: list[str] = []
    places: list[str] = []
    for place, line in source.rows():
        match line.rsplit(maxsplit=1):
            case []:
                pass
            case [mark] if mark in MARKS and marks:
                marks[-1] = max(marks[-1], mark, key=MARKS.index)
            case [word, mark] if mark in MARKS:
                words.append(word.strip())
                marks.append(mark)
                places.append(place)
            case [_, mark]:
                raise InputError(f"{place}: unknown label {mark!r}; expected {', '.join(MARKS)}")
            case _:
                raise InputError(f"{place}: expected 2 columns (word, label), found 1")
    yield from split_at_marks(words, marks, places)


def write(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        yield "".join(
            map("{}\t{}\n".format, document.words, document.layers.get(BOUNDARY, []), strict=True)
        )
