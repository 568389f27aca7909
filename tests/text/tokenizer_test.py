import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from granular_allennlp.formats import conllu
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.scores import Counts
from granular_allennlp.text.documents import from_lines, from_text
from granular_allennlp.text.features import SPELLING_WIDTH, plain_form, spelling
from granular_allennlp.text.tokenizer import MAX_TOKEN, tokenize

PIECES = [*"aB1.,-'’\"/@:?( \n\r", "n't", "'s", "No.", "It", "www.", "\u0301", "\u200b", "\ud800"]
any_text = st.text(st.characters()) | st.lists(st.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I can't, won't and shouldn't've.", "I ca n't , wo n't and should n't 've ."),
        ("It’s the dogs’ bowl", "It ’s the dogs ’ bowl"),
        ("You cannot, you're gonna", "You can not , you 're gon na"),
        ("It's kinda [...] late", "It 's kinda [ ... ] late"),
        ("do n't say it 's so", "do n't say it 's so"),
        ("O'Brien left at five o'clock", "O'Brien left at five o'clock"),
        ("a well-known, non-profit e-mail", "a well - known , non-profit e-mail"),
        ("Dr. J. R. Smith of the U.S. et al. left.", "Dr. J. R. Smith of the U.S. et al. left ."),
        ("Try plan C. It works. Try plan D.", "Try plan C . It works . Try plan D ."),
        ("No. See No. 5 and Fig.\n2.", "No . See No. 5 and Fig. 2 ."),
        ("$1,250.50 (3%) by 9:30pm on 1/2/2020.", "$ 1,250.50 ( 3 % ) by 9:30 pm on 1/2/2020 ."),
        ("the '80s, the 1990s, 'the 21st'", "the '80s , the 1990s , ' the 21st '"),
        ("(see http://a.org/x_(y)?z=1&q=2).", "( see http://a.org/x_(y)?z=1&q=2 ) ."),
        ("Write to a.b-c@example.org.", "Write to a.b-c@example.org ."),
        ("figs,plums;pears/nuts", "figs , plums ; pears / nuts"),
        ("Well... what?! -- yes—no", "Well ... what ?! -- yes — no"),
        ("cafe\u0301 👩‍👩‍👧👍🏽 AT&T", "cafe\u0301 👩‍👩‍👧 👍🏽 AT&T"),
        ("10\u00a0km", "10 km"),
    ],
)
def test_follows_ud_english(text, words):
    assert tokenize(text) == words.split(" ")


@settings(max_examples=1000)
@given(text=any_text, make=st.sampled_from([from_text, from_lines]))
def test_tokens_are_slices_and_nothing_is_lost(text, make):
    document = make(text)
    spans = list(zip(document.starts, document.ends, strict=True))
    assert [text[start:end] for start, end in spans] == document.words
    assert all(document.words)
    assert "".join(document.words) == "".join(text.split())
    assert all(len(spelling(plain_form(word))) == SPELLING_WIDTH for word in document.words)


@given(st.lists(st.sampled_from(["B.", "It", "No.", "5", "Smith", "p.", "it."])))
def test_a_line_wrap_changes_nothing(words):
    assert tokenize(" ".join(words)) == tokenize("\r\n".join(words)) == tokenize(" \n ".join(words))


@pytest.mark.parametrize(
    "unit", ["a-", ".", "a", "a.", "1,", "1,a", "a'", "a@", "www.(", "\u0301", "B. ", "\n ", "a's"]
)
def test_a_megabyte_of_one_pattern_is_split(unit):
    """Quadratic time would take hours here."""
    text = unit * (1_000_000 // len(unit))
    assert "".join(from_text(text).words) == "".join(text.split())
    assert max(map(len, from_text(text).words), default=0) <= MAX_TOKEN


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\r\r", "\n \t\n", "\n\n\n", "\u2029"])
def test_only_a_blank_line_ends_a_paragraph(gap):
    assert from_text(f"\n\na b\r\nc{gap}d\n").breaks == [3, 4]


def test_variants_of_a_word_have_one_plain_form():
    variants = [("“", "``", '"'), ("n’t", "n't"), ("-LRB-", "("), ("e\u0301\u200b", "é")]
    assert all(len(set(map(plain_form, forms))) == 1 for forms in variants)


def test_agrees_with_gum(corpora):
    counts = Counts()
    for file in find_sources(corpora / "gum" / "dev", conllu.SUFFIXES):
        for gold in conllu.read_documents(file):
            sides = (gold, from_text(gold.text))
            counts += Counts.of(*(set(zip(d.starts, d.ends, strict=True)) for d in sides))
    assert counts.f1 > 0.995
