import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from granular_allennlp import InputError, load
from granular_allennlp.runtime import network
from granular_allennlp.runtime import words as word_table
from tests.support import FIXTURES, STORY, analysis

WORDS = (FIXTURES / "talk.txt").read_text(encoding="utf-8").split()


def random_texts(count, longest):
    generator = random.Random(0)
    return [
        " ".join(generator.choices(WORDS, k=generator.randrange(longest))) for _ in range(count)
    ]


def test_gives_sentences_tokens_and_chunks(analyser):
    text = "  The ferry leaves the island at noon.\nIt carries forty cars."
    first, second = analyser(text).sentences
    assert (first.text, first.start, first.end) == ("The ferry leaves the island at noon.", 2, 38)
    ferry = first.tokens[1]
    assert (ferry.text, ferry.start, ferry.end) == ("ferry", 6, 11)
    assert (ferry.upos, ferry.xpos, ferry.chunk) == ("NOUN", "NN", "I-NP")
    chunks = [(chunk.label, chunk.text) for chunk in second.chunks]
    assert chunks == [("NP", "It"), ("VP", "carries"), ("NP", "forty cars")]
    assert second.labels("boundary")[-1] == "PERIOD"


@given(st.text(st.characters()) | st.text("aB.' \n\r-"))
def test_any_text_gives_sentences_and_tokens_that_are_slices_of_it(analyser, text):
    sentences = analyser(text).sentences
    tokens = [token for sentence in sentences for token in sentence.tokens]
    assert all(text[part.start : part.end] == part.text for part in [*sentences, *tokens])
    assert "".join(token.text for token in tokens) == "".join(text.split())


def test_given_tokens_are_never_split(analyser):
    assert analysis(analyser(["Go.", "Now"])) == analysis(analyser([["Go.", "Now"], []]))
    assert [[token[0] for token in s] for s in analysis(analyser(["Go.", "Now"]))] == [
        ["Go.", "Now"]
    ]
    assert analyser([]).sentences == analyser("").sentences == []
    with pytest.raises(InputError, match="each token must be a string"):
        analyser(["a", ""])
    with pytest.raises(TypeError, match="not bytes"):
        analyser(b"Go")


def test_a_text_gets_the_same_analysis_alone_in_any_batch_and_on_any_thread(analyser, bundle):
    texts = [*random_texts(300, 30), ["Go", "."], *random_texts(10, 600)]
    alone = [analysis(analyser(text)) for text in texts]
    assert list(map(analysis, load(bundle).pipe(texts))) == alone
    assert list(map(analysis, analyser.pipe(texts[::-1], threads=2)))[::-1] == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(map(analysis, pool.map(load(bundle), texts))) == alone


def test_scores_are_identical_to_the_bit_in_any_batch(bundle):
    words = WORDS[:120]
    for length in (1, 6):
        starts = np.arange(0, len(words), length)
        together = load(bundle)._network.read(words)("sentences", starts, starts * 0 + length)
        for row in (0, 7, 19):
            scorer = load(bundle)._network.read(words[starts[row] :][:length])
            alone = scorer("sentences", np.array([0]), np.array([length]))
            np.testing.assert_array_equal(alone["xpos"], together["xpos"][starts[row] :][:length])


def test_a_sentence_is_labelled_without_its_neighbours(analyser):
    for sentence in analysis(analyser(STORY)):
        assert analysis(analyser([token[0] for token in sentence])) == [sentence]


def test_limits_on_memory_change_no_result(analyser, bundle, monkeypatch):
    texts = random_texts(20, 400)
    expected = [analysis(analyser(text)) for text in texts]
    monkeypatch.setattr(word_table, "MAX_WORDS", 10)
    monkeypatch.setattr(network.OnnxNetwork, "group_words", 20)
    assert list(map(analysis, map(load(bundle), texts))) == expected


def test_a_very_long_sentence_stays_one_sentence_with_legal_chunks(analyser):
    (sentence,) = analyser(WORDS * 10).sentences
    labels = ["O", *(token.chunk for token in sentence.tokens)]
    assert len(labels) == 10 * len(WORDS) + 1
    assert all(b[0] != "I" or a[2:] == b[2:] for a, b in pairwise(labels))


def test_wrapping_and_typography_change_no_label(analyser):
    def labels(text):
        return [[token[1:] for token in sentence] for sentence in analysis(analyser(text))]

    assert labels(STORY.replace("\n", "\r\n").replace(" ", " \r\n").replace("'", "’")) == labels(
        STORY
    )
