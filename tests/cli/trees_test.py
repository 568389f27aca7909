import json
import re

import pytest

from granular_allennlp.cli.main import main
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS
from tests.support import FIXTURES

CONLLU = """# sent_id = 1
# text = New York ( naps
1\tNew York\t_\tPROPN\tNNP\t_\t3\tnsubj:pass\t_\t_
2\t(\t_\tPUNCT\t-LRB-\t_\t3\tpunct\t_\t_
3\tnaps\t_\tVERB\t_\t_\t0\troot\t_\t_

"""


@pytest.mark.parametrize("name", CONSTITUENCY_ENCODINGS)
def test_brackets_go_to_labels_and_back(granular, tmp_path, name):
    labels = granular("encode", "--encoding", name, FIXTURES / "trees.mrg")
    saved = "\ufeff" + labels.replace("\t", " ").replace("\n", "\r\n").rstrip()
    granular("decode", "--encoding", name, "--output", tmp_path / "trees", stdin=saved)
    assert (tmp_path / "trees").read_text().splitlines()[1] == (
        r"(ROOT (S (NP (PRP It)) (VP (VBD cost) (NP (NP (CD 2) (CD 1\/2) (NNS fortunes)) "
        "(PRN (-LRB- -LRB-) (ADVP (RB roughly)) (-RRB- -RRB-)))) (. .)))"
    )
    scores = json.loads(granular("score", FIXTURES / "trees.mrg", tmp_path / "trees", "--json"))
    assert scores["brackets"] == scores["xpos"] == 100


@pytest.mark.parametrize("name", DEPENDENCY_ENCODINGS)
def test_dependencies_go_to_labels_and_back(granular, name):
    labels = granular("encode", "--encoding", name, stdin=CONLLU)
    assert granular("decode", "--encoding", name, stdin=labels) == CONLLU
    assert granular("encode", "--encoding", name) == granular("decode", "--encoding", name) == ""


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ("encode --encoding tetra", "(S (X a))\n(S (X a)", "<stdin>:2: unbalanced"),
        ("encode --encoding hexa", CONLLU.replace("\t3\tpunct", "\t0\tpunct"), ":1: .* 2 roots"),
        ("encode --encoding hexa", "1\ta" + "\t_" * 8, ":1: the sentence has no heads"),
        ("decode --encoding tetra", "a X l L\nb X r\n", ":2: expected 4 columns"),
        ("decode --encoding relative-levels", "a X up S _\n", ":1: 'up' is not a label"),
    ],
)
def test_bad_input_gets_one_line(granular, arguments, text, message):
    assert re.search(message, granular(*arguments.split(), stdin=text, fails=True))


def test_every_las_says_how_it_counts(tmp_path, capsys):
    (tmp_path / "a.conllu").write_text(CONLLU)
    files = [str(tmp_path / "a.conllu")] * 2
    main(["score", *files])
    assert capsys.readouterr().out.endswith("las: punctuation counted, subtypes ignored\n")
    main(["score", *files, "--json", "--no-punctuation", "--subtypes"])
    output, note = capsys.readouterr()
    assert (json.loads(output)["las"], note) == (
        100,
        "las: punctuation left out, subtypes compared\n",
    )


def test_a_folder_with_both_layers_is_scored_on_both(granular):
    table = granular("score", FIXTURES / "dev", FIXTURES / "dev")
    assert {"las", "brackets"} <= {row.split()[0] for row in table.splitlines()}


def test_brackets_in_labels_and_an_inner_root_survive(granular):
    tree = "(ROOT (N-LRB-P (ROOT (A a) (B b)) (C c)))\n"
    labels = granular("encode", "--encoding", "tetra", stdin=tree)
    assert granular("decode", "--encoding", "tetra", stdin=labels) == tree


def test_a_column_too_many_is_refused(granular):
    error = granular("decode", "--encoding", "tetra", stdin="Go VB extra l _", fails=True)
    assert "<stdin>:1: expected 4 columns" in error


def test_a_backslash_in_the_text_is_no_escape_however_it_is_split(granular, tmp_path):
    (tmp_path / "a.mrg").write_text("(S (SYM \\/) (NN x))")
    (tmp_path / "b.mrg").write_text("(S (SYM \\) (SYM /) (NN x))")
    assert '"words": 40.0' in granular("score", tmp_path / "a.mrg", tmp_path / "b.mrg", "--json")
