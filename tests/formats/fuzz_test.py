"""A damaged file is read, or refused with a message; nothing else may happen."""

import random
from contextlib import suppress
from functools import partial

import pytest

from granular_allennlp import InputError, load
from granular_allennlp.formats import brackets, columns, conllu, html, iwslt, json_lines, subtitles
from tests.support import FIXTURES, STORY, source

PIECES = [
    *'\t\n\r ()-_.:,<>[]{}"\\#|=0²٣\0\ufeff\u2028',
    "\n\n",
    "-1",
    "99",
    "9" * 5000,
    "-->",
    "null",
]
READERS = {
    "dev/sample.conllu": conllu.read,
    "train/sample.conllu": conllu.read_documents,
    "trees.mrg": brackets.read,
    "chunks.txt": columns.read,
    "transcript.tsv": iwslt.read,
    "interview.srt": partial(subtitles.read, kind="srt"),
    "captions.vtt": partial(subtitles.read, kind="vtt"),
    "story.txt": json_lines.read,
}
ROUNDS = 400


def damaged(text, generator):
    for _ in range(generator.randint(1, 3)):
        start = generator.randrange(len(text))
        text = text[:start] + generator.choice(PIECES) + text[start + generator.choice([0, 1, 5]) :]
    return text


@pytest.mark.parametrize("name", READERS)
def test_damaged_files(name):
    text, generator, num_read = (FIXTURES / name).read_text("utf-8"), random.Random(0), 0
    if READERS[name] is json_lines.read:
        text = "".join(json_lines.write([load()("Dogs bark. Go.")]))
    elif name.endswith(".conllu"):
        text = "\n\n".join(text.split("\n\n")[:3])
    for _ in range(ROUNDS):
        with suppress(InputError):
            num_read += bool(list(READERS[name](source(damaged(text, generator)))))
    assert num_read


def test_any_text_can_be_written_and_read_again():
    analyser, generator = load(), random.Random(0)
    for document in analyser.pipe(damaged(STORY, generator) for _ in range(ROUNDS // 4)):
        assert "".join(html.write([document])).count("<figure") == len(document.sentences)
        for kind in (brackets, columns, conllu, json_lines):
            again = kind.read(source("".join(kind.write([document]))))
            assert [len(s.words) for s in again] == [len(s.tokens) for s in document.sentences]
