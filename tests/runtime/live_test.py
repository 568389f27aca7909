"""Sentences from words that are still arriving."""

import json
import random
import subprocess
import sys
from itertools import cycle, islice, pairwise
from pathlib import Path

import pytest

from granular_allennlp import load
from granular_allennlp.pipeline import sentences
from tests.support import FIXTURES, STORY

WORDS = (FIXTURES / "transcript.tsv").read_text().split()[::2]


@pytest.fixture(scope="module")
def speech():
    return load("en-speech")


@pytest.mark.parametrize("delay", [1, 2, 3, 8, 13])
def test_each_word_comes_once_and_within_the_delay(speech, delay):
    heard, words, found = [], [*WORDS, "don't", "stop"] * 2, []
    for sentence in speech.stream((heard.append(word) or word for word in words), delay=delay):
        found += sentence.text.split()
        assert len(heard) - len(found) <= delay
        assert " ".join(words)[sentence.start : sentence.end] == sentence.text
        assert sentence.tokens[-1].punctuation in ("PERIOD", "QUESTION")
        assert sentence.tree == speech([token.text for token in sentence.tokens]).sentences[0].tree
    assert found == words


def test_written_text_keeps_its_words_and_paragraphs_however_it_is_cut():
    english, generator = load(), random.Random(0)
    text = f'\n\n{STORY} Dr. J. R. Okoye said "No." So do I. We left\r\n\r\nA heading\n\n\n'
    cuts = [0, *sorted(generator.choices(range(len(text)), k=40)), len(text)]

    def tokens(pieces):
        return [s.tokens for document in english.follow(pieces) for s in document.sentences]

    found = tokens(text[start:end] for start, end in pairwise(cuts))
    assert found == tokens([text])
    assert [text[t.start : t.end] for sentence in found for t in sentence] == english(text).words
    assert [token.text for token in found[-1]] == ["A", "heading"]


def test_little_is_held_even_with_no_sentence_end(speech, monkeypatch):
    monkeypatch.setattr(sentences, "MAX_TREE_WORDS", 50)
    sizes, split = [], speech._split
    monkeypatch.setattr(
        speech, "_split", lambda part, done: sizes.append(part) or split(part, done)
    )
    found = list(speech.stream(islice(cycle(["the"]), 500)))
    assert [len(sentence.tokens) for sentence in found] == [50] * 10
    assert max(len(part.words) for part in sizes) < 50


def test_mistakes_are_refused_at_once(speech):
    assert list(speech.stream([])) == list(speech.stream(["", " "])) == []
    with pytest.raises(TypeError, match="one by one"):
        speech.stream("a whole text")
    with pytest.raises(ValueError, match="starts at 1"):
        speech.stream(WORDS, delay=0)


def test_the_command_answers_while_its_pipe_is_open(speech):
    words = [Path(sys.executable).parent / "granular", "parse", "--live", "--model", "en-speech"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    first = next(speech.stream(WORDS)).text
    with subprocess.Popen([*words, "--format", "json"], **pipes) as process:
        process.stdin.write(" ".join(WORDS[: len(first.split()) + 8]) + " ")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["text"] == first
        process.stdin.close()
        assert process.stdout.read()
        assert process.wait() == 0
