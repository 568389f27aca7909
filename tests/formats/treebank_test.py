import pytest

from granular_allennlp.formats import treebank
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.errors import InputError
from tests.support import source

ROWS = "1\t(\t_\tX\tY\t_\t0\troot\t_\t_\n\n1\tb\t_\tX\tY\t_\t0\troot\t_\t_\n"


def read(trees, name="a.ptb"):
    return list(treebank.read_all([source(ROWS, "a.conllu"), source(trees, name)]))


def test_the_two_layers_are_joined():
    first, _ = read("(NP (Z -LRB-)) (VP (Z b))")
    assert (first.words, first.layers["xpos"], first.heads) == (["("], ["Y"], [0])
    assert first.tree == [(0, 1, "NP")]


@pytest.mark.parametrize(
    ("trees", "message"),
    [
        ("(S (Z -LRB-))\n(S (Z c))", "a.conllu:3: word 1 is 'b', but 'c' in the tree at a.ptb:2"),
        ("(S (Z -LRB-) (Z c))", "a.conllu:1: word 2 is '', but 'c'"),
        ("(S (Z -LRB-))", "a.conllu:3: the file's other layer ends before this sentence"),
    ],
)
def test_a_disagreement_names_the_sentence(trees, message):
    with pytest.raises(InputError, match=message):
        read(trees)


def test_a_file_with_no_partner_is_refused():
    with pytest.raises(InputError, match="no bracket file has this name"):
        read("(S (Z b))", "b.ptb")


@pytest.mark.parametrize(("path", "size"), [("gum/dev", 1575), ("craft/dev.tar.gz", 2780)])
def test_real_treebanks_line_up(corpora, path, size):
    sentences = treebank.read_all(find_sources(corpora / path, treebank.SUFFIXES))
    assert [len(sentence.tree_kinds) for sentence in sentences] == [2] * size
