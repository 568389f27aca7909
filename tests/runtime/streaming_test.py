"""Text read in parts gives what it gives whole."""

import random

import pytest

from granular_allennlp import Analyser
from granular_allennlp.formats import json_lines, plain
from granular_allennlp.pipeline import sentences
from granular_allennlp.runtime.bundle import Bundle
from granular_allennlp.runtime.network import network_of
from tests.support import STORY, source

PIECES = [*STORY.split(), "No.", "5", "I.", "B.", "It", '"', '."', "don't", "x" * 70]


@pytest.mark.parametrize("is_learned", [True, False])
@pytest.mark.parametrize(
    "gaps", [[" "], [" "] * 40 + ["\r\n", "  \n"] * 5 + ["\r\n \r\n", "\u2029"]]
)
def test_parts_give_the_sentences_of_the_whole(bundle, monkeypatch, is_learned, gaps):
    contents, generator = Bundle.read(bundle), random.Random(0)
    if not is_learned:
        del contents.decoders["boundary"]
    analyser = Analyser(network_of(contents))
    monkeypatch.setattr(sentences, "MAX_TREE_WORDS", 50)
    monkeypatch.setattr(plain, "_FIRST_PART", 16)
    monkeypatch.setattr(plain, "_LARGEST_PART", 64)
    words = [*generator.choices(PIECES, k=1500), *["cup"] * 300, *STORY.split() * 5]
    text = "".join(word + generator.choice(gaps) for word in words)

    parts = list(analyser.pipe(plain.read_text(source(text))))
    assert max(len(part.words) for part in parts) < 150
    assert "".join(json_lines.write(parts)) == "".join(json_lines.write([analyser(text)]))
