import re

import pytest
from allennlp.data.dataset_readers.dataset_utils.span_utils import bio_tags_to_spans
from hypothesis import given
from hypothesis import strategies as st

from granular_allennlp.syntax.chunks import (
    bioes_from_spans,
    iob2_from_bioes,
    iob2_from_spans,
    spans_from_labels,
)
from granular_allennlp.syntax.comparison import compare
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import LabelledSentence, MultiwordToken
from granular_allennlp.syntax.scores import Counts, count_chunks, count_labels, count_marks

any_iob = st.lists(st.sampled_from(["O", "B-NP", "I-NP", "B-VP", "I-VP"]), max_size=12)


def sentence(words, **layers):
    return LabelledSentence(words.split(), {k: v.split() for k, v in layers.items()}, "f:1")


@given(any_iob)
def test_spans_are_allennlps_even_for_ill_formed_labels(labels):
    expected = {(start, last + 1, kind) for kind, (start, last) in bio_tags_to_spans(labels)}
    assert set(spans_from_labels(labels)) == expected


@given(any_iob)
def test_iob2_and_bioes_hold_the_same_spans(labels):
    spans = spans_from_labels(labels)
    bioes = bioes_from_spans(spans, len(labels))
    assert spans_from_labels(bioes) == spans
    assert list(map(iob2_from_bioes, bioes)) == iob2_from_spans(spans, len(labels))


def test_chunk_scores_are_those_of_conllevals_sample(corpora):
    folder = corpora / "scorer_fixtures" / "conlleval"
    chunks, labels, sides = Counts(), Counts(), ([], [])
    for block in (folder / "output.txt").read_text().strip().split("\n\n"):
        words, _, gold, predicted = zip(*map(str.split, block.splitlines()), strict=True)
        chunks += count_chunks(gold, predicted)
        labels += count_labels(gold, predicted)
        for side, column in zip(sides, (gold, predicted), strict=True):
            side.append(LabelledSentence(list(words), {"chunk": list(column)}))
    published = re.findall(r"\d+(?:\.\d+)?", (folder / "result.txt").read_text().replace("FB1", ""))
    figures = [f"{100 * x:.2f}" for x in (labels.f1, chunks.precision, chunks.recall, chunks.f1)]
    counts = map(str, (labels.gold, chunks.gold, chunks.predicted, chunks.correct))
    assert [*counts, *figures] == published[:8]
    assert compare(*sides)["chunks"] == chunks


def test_a_question_is_a_boundary_but_not_a_period():
    gold, predicted = ["O", "PERIOD", "QUESTION", "COMMA"], ["PERIOD", "PERIOD", "PERIOD", "O"]
    assert count_marks(gold, predicted, {"PERIOD"}) == Counts(1, 1, 3)
    assert count_marks(gold, predicted, {"PERIOD", "QUESTION"}) == Counts(2, 2, 3)


def test_comparison_aligns_different_words_and_sentences():
    gold = [sentence("Hi .", xpos="UH ."), sentence("It is n't", xpos="PRP VBZ RB")]
    predicted = [sentence("Hi . It isn't", xpos="NN . PRP VBZ", chunk="O O B-NP B-VP")]
    assert compare(gold, predicted) == {
        "tokens": Counts(3, 5, 4),
        "words": Counts(3, 5, 4),
        "sentences": Counts(0, 2, 1),
        "xpos": Counts(2, 5, 4),
    }


def test_words_of_a_multiword_token_need_not_spell_it():
    gold = sentence("de el mar")
    gold.multiword_tokens = [MultiwordToken(0, 2, "del")]
    counts = compare([gold], [sentence("del mar")])
    assert (counts["tokens"], counts["words"]) == (Counts(2, 2, 2), Counts(1, 3, 2))


@pytest.mark.parametrize("other", [[sentence("Dogs park")], []])
def test_different_texts_are_refused_with_the_place(other):
    with pytest.raises(InputError, match="texts differ: the sentence at f:1 has"):
        compare([sentence("Dogs bark")], other)
