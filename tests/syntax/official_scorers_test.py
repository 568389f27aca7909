"""`compare` against EVALB and the CoNLL 2018 scorer themselves."""

import io
import random
import shutil
from dataclasses import replace

import pytest
from evalb import Evalb
from udtools import udeval

from granular_allennlp.formats import brackets, conllu
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.comparison import Conventions, compare
from granular_allennlp.syntax.forest import format_tree
from granular_allennlp.syntax.labelled import LabelledSentence
from granular_allennlp.syntax.scores import Counts
from tests.support import source
from tests.syntax import trees

UD_NAMES = ["Tokens", "Words", "Sentences", "UPOS", "XPOS", "UAS", "LAS"]


@pytest.fixture(scope="module")
def evalb(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler to build EVALB")
    return Evalb(tmp_path_factory.mktemp("evalb"))


def our_brackets(gold, predicted, evalb="collins"):
    sides = (list(brackets.read(source(text))) for text in (gold, predicted))
    return compare(*sides, Conventions(evalb=evalb)).get("brackets", Counts())


def random_pairs():
    generator = random.Random(0)
    labels = ["NP", "NP-SBJ", "NP=1", "ADVP", "PRT", "S"]
    for _ in range(300):
        tags = ["NN", *generator.choices(["NN", "NN", ",", ".", "``"], k=generator.randrange(9))]
        generator.shuffle(tags)
        yield [
            format_tree(trees.random_tree(generator, len(tags), labels), tags, tags)
            for _ in range(2)
        ]


def test_brackets_are_evalbs_on_random_trees(evalb):
    pairs = list(random_pairs())
    assert [our_brackets(*pair) for pair in pairs] == evalb(*zip(*pairs, strict=True))


def test_brackets_are_evalbs_under_spmrl_prm(evalb, corpora):
    pairs, parameters = list(random_pairs()), corpora / "scorer_fixtures/evalb_spmrl/spmrl.prm"
    expected = evalb(*zip(*pairs, strict=True), parameters)
    assert [our_brackets(*pair, "spmrl") for pair in pairs] == expected


def test_brackets_are_evalbs_on_its_sample(evalb, corpora):
    folder = corpora / "scorer_fixtures" / "evalb"
    sides = [
        (folder / f"sample.{kind}").read_text().strip().splitlines() for kind in ("gld", "tst")
    ]
    scored = [row for row in zip(evalb(*sides), *sides, strict=True) if row[0]]
    assert len(scored) > 15
    assert [our_brackets(*pair) for _, *pair in scored] == [counts for counts, *_ in scored]


def test_a_sentence_that_evalb_drops_for_a_wrong_tag_is_scored(evalb):
    gold, predicted = "(S (NP (NN a)) (: -) (VP (VB b)))", "(S (NP (NN a) (SYM -)) (VB b))"
    assert evalb([gold], [predicted]) == [None]
    assert our_brackets(gold, predicted) == Counts(2, 3, 2)


def check_against_udeval(gold, predicted):
    theirs = udeval.evaluate(
        *(udeval.load_conllu(io.StringIO(t), "", {}) for t in (gold, predicted))
    )
    ours = compare(*(list(conllu.read(source(text))) for text in (gold, predicted)))
    for name in UD_NAMES:
        score = theirs[name]
        assert ours[name.lower()] == Counts(score.correct, score.gold_total, score.system_total)


def random_conllu(generator, text):
    """Any sentences, tokens and multiword tokens over these characters."""
    lines = []
    while text:
        words, ranges = [], {}
        for _ in range(generator.randint(1, 6)):
            size = generator.randint(1, 3)
            form, text = text[:size], text[size:]
            if len(form) > 1 and generator.random() < 0.2:
                ranges[len(words) + 1] = f"{len(words) + 1}-{len(words) + 2}\t{form}" + "\t_" * 8
                words += [form[:1], form[1:]]
            elif form:
                words.append(form)
        for number, head in enumerate(trees.random_heads(generator, len(words)), 1):
            tag, relation = generator.choice("XY"), generator.choice(["obl", "obl:tmod", "obj"])
            row = f"{number}\t{words[number - 1]}\t_\t{tag}\t{tag}\t_\t{head}\t{relation}\t_\t_"
            lines += filter(None, [ranges.get(number), row])
        lines.append("")
    return "\n".join(lines) + "\n"


def test_conll_2018_scores_are_udevals_on_random_analyses():
    generator = random.Random(0)
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 5000)))
    check_against_udeval(random_conllu(generator, text), random_conllu(generator, text))


def test_conll_2018_scores_are_udevals_on_its_czech_sample(corpora):
    files = find_sources(corpora / "scorer_fixtures" / "conll18_ud_eval", conllu.SUFFIXES)
    check_against_udeval(*("".join(file.lines()) for file in files))


def test_punctuation_and_subtypes_count_as_asked():
    layers = {"upos": ["PRON", "NOUN", "PUNCT"], "relation": ["nmod:poss", "root", "punct"]}
    gold = LabelledSentence(["my", "dog", "."], layers, heads=[2, 0, 2])
    predicted = replace(gold, layers={"relation": ["nmod", "root", "punct"]}, heads=[2, 0, 1])

    def las(**conventions):
        return compare([gold], [predicted], Conventions(**conventions))["las"]

    assert las() == Counts(2, 3, 3)
    assert las(punctuation=False) == Counts(2, 2, 2)
    assert las(subtypes=True) == Counts(1, 3, 3)
    del layers["upos"]
    assert las(punctuation=False) == Counts(2, 2, 2)
