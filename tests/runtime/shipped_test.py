"""The models in the package, as users call them."""

import json
import multiprocessing
import os
import pty
import re
import subprocess
import sys

import pytest

from granular_allennlp import InputError, load
from granular_allennlp.cli import progress
from granular_allennlp.runtime.network import MODELS, SHIPPED
from tests.support import CORPORA, STORY, command, parses

#: Kinds of fault that users report against other tools. A bar stands for the space between two
#: sentences.
SENTENCES = {
    "abbreviation-inside": [
        "Okafor et al. (2019) counted the geese again.",
        "Dr. Amari met Mrs. Holt on St. Anne's Road at 4 p.m. on Friday.",
        "Bring fruit, e.g. Spanish oranges, and some water.",
        "The U.S. Navy paid Acme Inc. about $4.5 million.",
        "The curve in Fig. 3 rises, cf. Eq. 2 in vol. 4.",
        "Cook it for 10 min. and add one tbsp. of salt.",
        "Yahoo! shares fell on Monday.",
    ],
    "abbreviation-at-end": [
        "He moved to the U.S.|She stayed behind.",
        "She lives on Elm St.|Her house is blue.",
    ],
    "speech-tag": [
        '"Is it far?" asked Ben.|"Stop!" Tom shouted.',
        "“Is it far?” I asked.|“Why?”|He said nothing.",
    ],
    "no-as-answer": ["Is the well dry?|No.|Rain fell all week.", "She lives at No. 12 now."],
    "final-single-letter": [
        "He takes vitamin D.|It helps in winter.",
        "We took route B.|Nobody followed.",
        "J. R. Okoye wrote it.",
    ],
    "false-split-at-name": [
        "Late that evening Perrin saw that the boat had gone.",
        "When the bell rang Mrs. Udo closed her book.",
    ],
    "false-split-at-numeral": [
        "Pope Leo X ordered a new roof.",
        "After World War II Europe was rebuilt.",
    ],
    "opening-quote": [
        'Press the key.|"Save" appears at the top.',
        "Turn the page.|'Winter' is the next poem.",
        "He stopped.|“Who is there?” he asked.",
    ],
    "closing-quote": [
        '"We are closed."|The door shut.',
        'She said, "Come in."|"Thanks," he said.',
        "“Is it far?”|Nobody knew.",
        "(That was in May.)|The roof still leaks.",
    ],
    "stray-apostrophe": [
        "It was built in '68.|The boys' rooms came later.|They call it 'the barn' now."
    ],
    "extra-whitespace": ["The lamp   is lit.|We can\tbegin."],
    "url-or-email": ["Write to kim.lee@example.org.|Or see www.example.org/a.b?c=1 for more."],
    "final-number": [
        "The score was 3.|We went home.",
        "It opened in 1999.|Sales rose 2.5 percent.",
    ],
    "brackets": ["The pump (see p. 4) is new.", "It rained [again].|We stayed in."],
    "lower-case": ["we left early.|the road was empty."],
}


@pytest.fixture(scope="module")
def english():
    return load()


def texts(document):
    return [sentence.text for sentence in document.sentences]


def test_the_default_model_gives_all_five_layers(english):
    first, second = english("The old dogs bark at night. They want food.").sentences
    assert [token.xpos for token in first.tokens] == "DT JJ NNS VBP IN NN .".split()
    assert [token.upos for token in second.tokens] == "PRON VERB NOUN PUNCT".split()
    assert [chunk.text for chunk in first.chunks] == ["The old dogs", "bark", "at", "night"]
    arcs = [(token.head, token.relation) for token in second.tokens]
    assert arcs == [(2, "nsubj"), (0, "root"), (2, "obj"), (2, "punct")]
    assert second.tree == "(ROOT (S (NP (PRP They)) (VP (VBP want) (NP (NN food))) (. .)))"
    assert first.tokens[0].punctuation is None


@pytest.mark.parametrize("case", [case for cases in SENTENCES.values() for case in cases])
def test_sentences_end_where_readers_expect_however_they_are_wrapped(english, case):
    for space in (" ", "\n", " \r\n"):
        expected = re.sub(r" (?=\S)", space, case).split("|")
        assert texts(english(space.join(expected))) == expected


@pytest.mark.parametrize("mark", [";", "--", "—", "..."])
def test_a_pause_has_its_penn_tag_in_any_style(english, mark):
    document = english([["The", "tide", "fell", mark, "we", "left", "."], ["lol", mark, "ok"]])
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    assert [token.xpos for token in tokens if token.text == mark] == [":", ":"]


def test_a_correction_does_not_read_the_text_before(english):
    parts = ["We need a plan", "B. Okoye wrote it."]
    assert list(map(texts, english.pipe(parts))) == [[part] for part in parts]


def test_a_blank_line_ends_a_sentence(english):
    assert texts(english("Things to pack and\n \nsome to leave")) == [
        "Things to pack and",
        "some to leave",
    ]


def test_the_reported_faults_are_fixed(english, corpora):
    for line in (CORPORA.parent / "cases" / "raw_text.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        document = english(case["text"])
        assert texts(document) == case["sentences"]
        assert document.words == case.get("tokens", document.words)


def test_a_transcript_gets_sentences_marks_and_tags():
    text = "thank you all for coming today i want to talk about water why does it matter"
    sentences = load("en-speech")(text).sentences
    assert sentences[-1].text == "why does it matter"
    assert [token.punctuation for token in sentences[-1].tokens] == ["O", "O", "O", "QUESTION"]
    assert [token.xpos for token in sentences[-1].tokens] == ["WRB", "VBZ", "PRP", "VB"]


@pytest.mark.parametrize("name", SHIPPED)
def test_each_is_small_and_has_a_card(name):
    assert sum(file.stat().st_size for file in (MODELS / name).iterdir()) < 15e6
    assert "## Licence" in (MODELS / name / "README.md").read_text("utf-8")


def test_an_unknown_name_lists_the_shipped_ones():
    with pytest.raises(InputError, match="english: no such bundle; the shipped models are en, "):
        load("english")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_analyser_works_after_a_fork(english):
    context = multiprocessing.get_context("fork")
    expected, results = parses(english(STORY)), context.SimpleQueue()
    child = context.Process(target=lambda: results.put(parses(english(STORY + "\n\nZyx"))[:-1]))
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert results.get() == expected


def test_the_command_needs_no_options_and_is_quiet_when_piped():
    done = command("granular", "parse", input=b"Dogs bark.")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"1\tDogs\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\tChunk=B-NP\n" in done.stdout


def test_progress_shows_on_a_terminal(english, monkeypatch):
    ours, theirs = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=theirs, check=True)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    with os.fdopen(theirs, "w") as terminal:
        monkeypatch.setattr(sys, "stderr", terminal)
        assert len(list(progress.with_progress([english(STORY)], writes_to_file=True))) == 1
        assert b" words" in os.read(ours, 1000)
    os.close(ours)
