"""One JSON object for each sentence, a line each."""

import json
from collections.abc import Iterable, Iterator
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
        except AttributeError, LookupError, RecursionError, TypeError:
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
    """Each sentence as JSON. Formatting the columns directly is far faster than `json.dumps`."""
    offset, layers = document.offset, document.token_layers
    starts, ends = (document.starts + offset).tolist(), (document.ends + offset).tolist()
    tails = ["}"] * len(starts)
    for name, labels in reversed(layers.items()):
        pairs = {label: f", {json.dumps(name)}: {json.dumps(label)}" for label in set(labels)}
        tails = list(map(str.__add__, map(pairs.__getitem__, labels), tails, strict=True))
        if name == RELATION:
            tails = [f', "head": {n}{tail}' for n, tail in zip(document.heads, tails, strict=True)]
    words = map(encode_basestring, document.words)
    tokens = [
        f'{{"text": {word}, "start": {start}, "end": {end}{tail}'
        for word, start, end, tail in zip(words, starts, ends, tails, strict=True)
    ]
    file = "" if document.name is None else f', "file": {json.dumps(document.name)}'
    objects = []
    trees = [f', "tree": {encode_basestring(tree)}' for tree in document.bracketed_trees]
    for (first, last), tree in zip(document.sentence_ranges(), trees or repeat(""), strict=False):
        start, end = starts[first], ends[last - 1]
        text = json.dumps(document.text[start - offset : end - offset], ensure_ascii=False)
        objects.append(
            f'{{"text": {text}, "start": {start}, "end": {end}, '
            f'"tokens": [{", ".join(tokens[first:last])}]{tree}{file}}}'
        )
    return objects


def write(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        lines = "\n".join([*sentence_objects(document), ""])
        # JSON allows these in strings, but some readers take them for line breaks.
        for character in "\x85\u2028\u2029":
            lines = lines.replace(character, f"\\u{ord(character):04x}")
        yield lines
