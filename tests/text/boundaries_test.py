import pytest
from hypothesis import given
from hypothesis import strategies as st

from granular_allennlp.syntax.labelled import LabelledSentence
from granular_allennlp.text.documents import from_text
from granular_allennlp.text.punctuation import ends_at_punctuation, settled_end
from granular_allennlp.text.views import retokenized, spoken, written
from granular_allennlp.text.windows import Windows


def sentence(words, **layers):
    return LabelledSentence(words.split(), {k: v.split() for k, v in layers.items()})


@given(st.lists(st.integers(0, 40), max_size=5), st.integers(1, 6), st.integers(0, 3))
def test_cores_cover_each_word_once_with_context_from_its_own_sequence(lengths, stride, margin):
    owners = [number for number, length in enumerate(lengths) for _ in range(length)]
    covered = []
    windows = Windows(stride + 2 * margin, margin)
    for start, end, core_start, core_end in zip(*windows.over(lengths), strict=True):
        own = [index for index, owner in enumerate(owners) if owner == owners[core_start]]
        assert start == max(core_start - margin, own[0])
        assert end == min(core_end + margin, own[-1] + 1)
        assert end - start <= windows.length
        covered += range(core_start, core_end)
    assert covered == list(range(sum(lengths)))


def test_the_spoken_view_moves_punctuation_into_labels_and_keeps_chunks_apart():
    gold = sentence('Ann , " Bo Li " ?', chunk="B-NP O B-NP I-NP I-NP O O", xpos="a b c d e f g")
    assert spoken(gold) == sentence(
        "ann bo li", chunk="B-NP B-NP I-NP", xpos="a d e", boundary="COMMA O QUESTION"
    )


def test_a_sentence_with_no_final_stop_still_ends():
    assert spoken(sentence("Packing list :")).layers["boundary"] == ["O", "PERIOD"]
    assert written(sentence("Yes , go")).layers["boundary"] == ["O", "O", "PERIOD"]


def test_retokenizing_stretches_chunks_and_moves_marks_to_the_last_piece():
    gold = sentence("top-heavy we've", chunk="B-NP O", boundary="COMMA PERIOD", xpos="a b")
    assert retokenized(gold) == sentence(
        "top - heavy we 've", chunk="B-NP I-NP I-NP O O", boundary="O O COMMA O PERIOD"
    )


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Li left.", "Why?", "Go!"],
        ['"Go."', '"Stop!" he said.', "(It rained.)"],
        ["it rained.", "we left."],
        [
            "Run a.out on v2.0.1 now.",
            "Yahoo! is in the U.S.",
            "So am I.",
            "Dogs, cats etc.",
            "We go.",
        ],
    ],
)
def test_without_a_boundary_head_final_punctuation_ends_sentences(parts):
    document = from_text(" ".join(parts))
    touches = [False, *(document.starts[1:] == document.ends[:-1])]
    ends = ends_at_punctuation(document.words, touches)
    assert [document.text[: document.ends[end - 1]] for end in ends] == [
        " ".join(parts[: n + 1]) for n in range(len(parts))
    ]


@pytest.mark.parametrize(
    "case",
    [
        'He left. |"Come back," she said.',
        '"He left." |She stayed.',
        "He left. |’Tis true.",
        "He left. |»Come back,« she said.",
        "“He left.”|She stayed.",
        "(He left.) |She stayed.",
        "He left.|She stayed.",
    ],
)
def test_spaces_decide_which_sentence_a_quote_belongs_to(case):
    document = from_text(case.replace("|", ""))
    words, touches = document.words, document.touching().tolist()
    end = settled_end(words, touches, words.index(".") + 1, len(words))
    assert document.starts[end] == case.index("|")


def test_a_numeral_that_starts_a_paragraph_keeps_its_stop():
    assert (
        from_text("So do I. Contents\n\n I. Origins").words[2:] == "I . Contents I. Origins".split()
    )
