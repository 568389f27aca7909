"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import batched, count

import numpy as np

from granular_allennlp.formats.columns import checked_chunk_label
from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.chunks import OUTSIDE
from granular_allennlp.syntax.dependencies import one_word_of_each_cycle
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import (
    CHUNK,
    NO_VALUE,
    RELATION,
    UPOS,
    XPOS,
    LabelledSentence,
    MultiwordToken,
)
from granular_allennlp.text.documents import from_tokens
from granular_allennlp.text.tokenizer import is_clitic

SUFFIXES = (".conllu",)

_FORM, _HEAD, _MISC = 1, 6, 9
_LAYER_COLUMNS = {UPOS: 3, XPOS: 4, RELATION: 7}
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NEW_PARAGRAPH = re.compile(r"# newpar\b")
_NO_SPACE = "SpaceAfter=No"
_SENTENCES_PER_DOCUMENT = 2000


@dataclass
class _Block:
    """One sentence's lines, with tabs between their columns."""

    place: str
    lines: list[str] = field(default_factory=list)
    word_rows: list[list[str]] = field(default_factory=list)
    word_places: list[str] = field(default_factory=list)
    multiword_tokens: list[MultiwordToken] = field(default_factory=list)
    #: The words that no space follows.
    touching: set[int] = field(default_factory=set)

    @property
    def words(self) -> list[str]:
        return [row[_FORM] for row in self.word_rows]

    def add(self, place: str, line: str) -> None:
        if line.startswith("#"):
            self.lines.append(line)
            return
        cells = _cells(line)
        if len(cells) != 10:
            raise InputError(f"{place}: expected 10 columns, found {len(cells)}")
        if not cells[_FORM]:
            raise InputError(f"{place}: the word is empty")
        if not (identifier := _ID.fullmatch(cells[0])):
            raise InputError(f"{place}: {cells[0]!r} is not a word number, range or empty node")
        cells = [cell or NO_VALUE for cell in cells]
        self.lines.append("\t".join(cells))
        first, kind, last = identifier.groups()
        if kind == ".":
            return
        index, end = len(self.word_rows), int(last or first)
        if int(first) != index + 1 or end <= index:
            raise InputError(
                f"{place}: expected word {index + 1}, found {cells[0]}; "
                "is a row, or a blank line between sentences, missing?"
            )
        if kind:
            self.multiword_tokens.append(MultiwordToken(index, end, cells[_FORM]))
        else:
            self.word_rows.append(cells)
            self.word_places.append(place)
        if _NO_SPACE in cells[_MISC]:
            self.touching.add(end - 1)

    def heads(self) -> list[int] | None:
        cells = [row[_HEAD] for row in self.word_rows]
        return None if set(cells) == {NO_VALUE} else checked_heads(self.word_places, cells)

    def chunks(self) -> list[str]:
        labels = [_attributes(row[_MISC]).get("Chunk", OUTSIDE) for row in self.word_rows]
        return list(map(checked_chunk_label, self.word_places, labels, strict=True))

    def gaps(self) -> list[str]:
        words, touching = self.words, set(self.touching)
        for start, end, form in self.multiword_tokens:
            if "".join(words[start:end]) == form:
                touching.update(range(start, end - 1))
        return ["" if index in touching else " " for index in range(len(words))]


def checked_heads(places: list[str], cells: list[str]) -> list[int]:
    for place, cell in zip(places, cells, strict=True):
        if not (cell.isdecimal() and len(cell) < 10 and int(cell) <= len(cells)):
            raise InputError(f"{place}: the head {cell!r} is not a number from 0 to {len(cells)}")
    heads = list(map(int, cells))
    for word in one_word_of_each_cycle(heads):
        raise InputError(f"{places[word - 1]}: the heads form a cycle through this word")
    return heads


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()


def is_row(line: str) -> bool:
    cells = _cells(line.strip())
    is_numbered = len(cells) == 10 and _ID.fullmatch(cells[0]) is not None
    return is_numbered and (cells[_HEAD] == NO_VALUE or cells[_HEAD].isdecimal())


def _blocks(source: Source) -> Iterator[_Block]:
    block = None
    for rows in source.blocks():
        # Comments that a blank line parts from their sentence still belong to it.
        block = block or _Block(rows[0][0])
        for place, line in rows:
            block.add(place, line.lstrip(" "))
        if any(token.end > len(block.word_rows) for token in block.multiword_tokens):
            raise InputError(f"{rows[-1][0]}: the sentence ends inside a multiword token")
        if block.word_rows:
            yield block
            block = None


def read(source: Source) -> Iterator[LabelledSentence]:
    """Syntactic words, without empty nodes. A layer with nothing but `_` is left out."""
    for number, block in enumerate(_blocks(source)):
        rows = block.word_rows
        columns = {name: [row[index] for row in rows] for name, index in _LAYER_COLUMNS.items()}
        layers = {name: labels for name, labels in columns.items() if set(labels) != {NO_VALUE}}
        if any("Chunk=" in row[_MISC] for row in rows):
            layers[CHUNK] = block.chunks()
        is_first = number == 0 or any(line.startswith("# newdoc") for line in block.lines)
        sentence = LabelledSentence(
            block.words, layers, block.place, is_first, block.multiword_tokens, block.heads()
        )
        sentence.starts_paragraph = any(map(_NEW_PARAGRAPH.match, block.lines))
        yield sentence


def _attributes(misc: str) -> dict[str, str]:
    return dict(item.partition("=")[::2] for item in misc.split("|"))


def read_documents(source: Source) -> Iterator[Document]:
    """Sentences to analyse again. Offsets are into their text, rebuilt with a sentence a line."""
    offset = 0
    for blocks in batched(_blocks(source), _SENTENCES_PER_DOCUMENT, strict=False):
        document = from_tokens([b.words for b in blocks], [b.gaps() for b in blocks])
        document.places = [block.place for block in blocks]
        yield replace(document, offset=offset, source_lines=[block.lines for block in blocks])
        offset += len(document.text) + 1


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Layers with no column of their own go in MISC, as in `Chunk=B-NP`."""
    identifiers, is_new = count(1), False
    for document in documents:
        if document.source_lines is not None:
            yield _update(document, document.source_lines)
            continue
        is_new = document.name is not None and (is_new or document.offset == 0)
        if document.words:
            heading = f"# newdoc id = {' '.join(str(document.name).split())}\n" if is_new else ""
            yield heading + _format(document, identifiers)
            is_new = False


def format_sentence(sentence: LabelledSentence, identifier: int) -> str:
    """A sentence with heads, whose text is its words with spaces between."""
    upos, xpos, relations = map(sentence.layer, _LAYER_COLUMNS)
    numbers = range(1, len(sentence.words) + 1)
    columns = (numbers, sentence.words, upos, xpos, sentence.heads or [], relations)
    rows = _rows(*columns, [""] * len(numbers))
    heading = "# newpar\n" * sentence.starts_paragraph
    return (
        f"{heading}# sent_id = {identifier}\n# text = {' '.join(sentence.words)}\n{''.join(rows)}\n"
    )


def _rows(*columns: Iterable[object]) -> list[str]:
    return [
        f"{number}\t{word}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t{misc or '_'}\n"
        for number, word, upos, xpos, head, relation, misc in zip(*columns, strict=True)
    ]


def _misc_items(document: Document) -> list[str]:
    """What our layers add to each word's MISC; empty strings if nothing."""
    columns = [
        map(f"{name.capitalize()}=".__add__, labels)
        for name, labels in document.token_layers.items()
        if name not in _LAYER_COLUMNS
    ]
    return list(map("|".join, zip(*columns, strict=True))) or [""] * len(document.words)


def _format(document: Document, identifiers: Iterator[int]) -> str:
    words, misc = document.words, _misc_items(document)
    absent = [NO_VALUE] * len(words)
    upos, xpos, relations = (document.layers.get(name) or absent for name in _LAYER_COLUMNS)
    breaks = set(document.breaks)
    # The first word of each multiword token, by its last word.
    multiword: dict[int, int] = {}
    touching = set()
    for index in np.flatnonzero(document.touching()[1:]).tolist():
        following = index + 1
        is_possessive = xpos[following] == "POS" and words[index][-1].isalnum()
        if following not in breaks and (is_possessive or is_clitic(words[index], words[following])):
            multiword[following] = multiword.pop(index, index)
        else:
            touching.add(index)
    for index in touching - multiword.keys():
        misc[index] = f"{misc[index]}|{_NO_SPACE}" if misc[index] else _NO_SPACE

    numbers = [n for start, end in document.sentence_ranges() for n in range(1, end - start + 1)]
    rows = _rows(numbers, words, upos, xpos, document.heads or absent, relations, misc)
    for last, first in multiword.items():
        form, rest = "".join(words[first : last + 1]), _NO_SPACE if last in touching else "_"
        rows[first] = f"{numbers[first]}-{numbers[last]}\t{form}{'\t_' * 7}\t{rest}\n{rows[first]}"
    starts, ends = document.starts.tolist(), document.ends.tolist()
    for number, (start, end) in enumerate(document.sentence_ranges()):
        text = " ".join(document.text[starts[start] : ends[end - 1]].split())
        for name, value in reversed(document.speech(number).items()):
            rows[start] = f"# {name} = {' '.join(str(value).split())}\n{rows[start]}"
        rows[start] = f"# sent_id = {next(identifiers)}\n# text = {text}\n{rows[start]}"
        rows[end - 1] += "\n"
    return "".join(rows)


def _update(document: Document, source_lines: list[list[str]]) -> str:
    """The input's own lines, with our labels in place of theirs."""
    misc = _misc_items(document)
    replaced = _attributes(misc[0]).keys() | {"_"}
    tags = [(c, document.layers[n]) for n, c in _LAYER_COLUMNS.items() if n in document.layers]
    if document.heads:
        tags.append((_HEAD, list(map(str, document.heads))))
    output, index = [], 0
    for lines in source_lines:
        for line in lines:
            cells = line.split("\t")
            if cells[0].isdecimal():
                for column, labels in tags:
                    cells[column] = labels[index]
                if misc[index]:
                    items = cells[_MISC].split("|")
                    kept = [item for item in items if item.partition("=")[0] not in replaced]
                    cells[_MISC] = "|".join([misc[index], *kept])
                index += 1
            output.append("\t".join(cells) + "\n")
        output.append("\n")
    return "".join(output)
