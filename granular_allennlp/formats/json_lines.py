"""One JSON object for each sentence, a line each."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import repeat
from json.encoder import encode_basestring
from typing import Any

from granular_allennlp.formats import brackets
from granular_allennlp.formats.columns import checked_chunk_label
from granular_allennlp.formats.conllu import checked_heads
from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import CHUNK, RELATION, UPOS, XPOS, LabelledSentence
from granular_allennlp.syntax.memo import Memo

SUFFIXES = (".jsonl", ".json")


def is_row(line: str) -> bool:
    return line.lstrip().startswith(('{"text"', '{"sentences"'))


def read(source: Source) -> Iterator[LabelledSentence]:
    """The output of `granular parse`, or of `allennlp predict`."""
    for place, line in source.rows():
        if not line:
            continue
        try:
            value = json.loads(line)
            yield from (_sentence(place, fields) for fields in value.get("sentences", [value]))
        except json.JSONDecodeError as error:
            raise InputError(f"{place}: not valid JSON: {error.msg}") from None
        except InputError:
            raise
        except AttributeError, LookupError, RecursionError, TypeError, ValueError:
            raise InputError(
                f'{place}: expected a sentence, such as {{"tokens": [{{"text": "Hi"}}]}}'
            ) from None


def _sentence(place: str, fields: Any) -> LabelledSentence:
    tokens = fields["tokens"]
    names = [name for name in ("text", UPOS, XPOS, CHUNK, RELATION) if name in tokens[0]]
    layers = {name: [token[name].strip() for token in tokens] for name in names}
    if not all(map(all, layers.values())):
        raise InputError(f"{place}: a token has an empty text or label")
    for label in layers.get(CHUNK, []):
        checked_chunk_label(place, label)
    sentence = LabelledSentence(layers.pop("text"), layers, place)
    if "head" in tokens[0]:
        sentence.heads = checked_heads([place] * len(tokens), [str(t["head"]) for t in tokens])
    if "tree" in fields:
        trees = list(brackets.read_rows([(place, fields["tree"])]))
        if [len(tree.words) for tree in trees] != [len(tokens)]:
            raise InputError(f"{place}: the tree is not one tree over the sentence's tokens")
        sentence.tree = trees[0].tree
    return sentence


def sentence_objects(document: Document) -> list[str]:
    """Each sentence as JSON. Joining the columns' pieces is far faster than `json.dumps`."""
    words, offset = document.words, document.offset
    starts, ends = (document.starts + offset).tolist(), (document.ends + offset).tolist()
    columns: list[Iterable[str]] = [
        _pieces('}, {"text": ', ', "start": ').map(words),
        [f'{start}, "end": {end}' for start, end in zip(starts, ends, strict=True)],
    ]
    for name, labels in document.token_layers.items():
        if name == RELATION:
            columns.append(_pieces(', "head": ').map(document.heads))
        columns.append(_pieces(f", {_encode(name)}: ").map(labels))
    size = len(columns)
    pieces = [""] * (size * len(words))
    for number, column in enumerate(columns):
        pieces[number::size] = column

    file = "" if document.name is None else f', "file": {json.dumps(document.name)}'
    objects = []
    trees = [f', "tree": {_encode(tree)}' for tree in document.bracketed_trees]
    extras = zip(document.sentence_ranges(), trees or repeat(""), strict=False)
    for number, ((first, last), tree) in enumerate(extras):
        speech = f", {json.dumps(document.speech(number))[1:-1]}" if document.timeline else ""
        start, end = starts[first], ends[last - 1]
        text = _encode(document.text[start - offset : end - offset])
        pieces[size * first] = pieces[size * first].removeprefix("}, ")
        objects.append(
            f'{{"text": {text}, "start": {start}, "end": {end}{speech}, '
            f'"tokens": [{"".join(pieces[size * first : size * last])}}}]{tree}{file}}}'
        )
    return objects


@cache
def _pieces(before: str, after: str = "") -> Memo[Any, str]:
    return Memo(lambda value: f"{before}{_encode(value)}{after}")


def _encode(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    text = encode_basestring(value)
    if not text.isascii():
        # JSON allows these in strings, but some readers take them for line breaks.
        for character in "\x85\u2028\u2029":
            if character in text:
                text = text.replace(character, f"\\u{ord(character):04x}")
    return text


def write(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        yield "\n".join([*sentence_objects(document), ""])
