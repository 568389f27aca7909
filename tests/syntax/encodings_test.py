import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from granular_allennlp.formats import brackets, conllu
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.dependencies import Dependencies, lift
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.forest import format_tree
from granular_allennlp.syntax.labelled import Span
from tests.support import source
from tests.syntax import trees

ENCODINGS = CONSTITUENCY_ENCODINGS | DEPENDENCY_ENCODINGS
FOR_CONSTITUENTS = list(CONSTITUENCY_ENCODINGS.values())
generators = st.integers(0, 10**9).map(random.Random)
lengths = st.integers(1, 12)

ANY_LABELS = {
    "level": ["_", "+0", "+1", "+2", "-1", "-3", "=1", "=3", "999999999"],
    "ancestor": ["_", "S", "S+VP", "+", "\\"],
    "chain": ["_", "NP", "NP+NX"],
    "offset": ["-2", "-1", "0", "+1", "+2"],
    "head_tag": ["ROOT", "N", "V", "unseen"],
    "relation": ["root", "obj"],
    "lifted_from": ["_", "_", "root", "obj"],
}


def round_trip(encoding, tree, tags):
    labels = encoding.encode(tree, tags)
    assert {len(column) for column in labels.values()} == {len(tags)}
    assert labels.keys() == encoding.parts.keys()
    return encoding.decode(labels, tags)


def columns(**labels):
    return {name: text.split() for name, text in labels.items()}


def test_labels_are_those_of_the_definitions():
    text = "(S (NP (P She)) (VP (V has) (NP (NP (D a) (N dog)) (PP (I at) (NP (N home))))) (. .))"
    (sentence,) = brackets.read(source(text))

    def encode(name, tree=sentence.tree):
        return ENCODINGS[name].encode(tree, sentence.tags)

    assert encode("relative-levels") == columns(
        level="+1 +1 +2 -1 +1 -3 _", ancestor="S VP NP NP PP S _", chain="NP _ _ _ _ NP _"
    )
    assert encode("dynamic-levels")["level"] == "+1 +1 +2 -1 +1 =1 _".split()
    assert encode("tetra") == columns(word="l:NP l l r l r:NP r", gap="L:S L:VP L:NP R:NP R:PP R _")
    arcs = Dependencies([2, 0, 4, 2, 6, 4, 2], list("abcdefg"))
    assert encode("relative-pos", arcs) == columns(
        offset="+1 -1 +1 -1 +1 -1 -1", head_tag="V ROOT N V N N V", relation="a b c d e f g"
    )
    assert encode("hexa", arcs) == columns(
        word="l:a r:b l:c r:d l:e r:f r:g", gap="L> L< L> R< R> L< _", lifted_from="_ " * 7
    )


@settings(max_examples=300)
@given(generators, lengths, st.sampled_from(FOR_CONSTITUENTS))
def test_any_constituency_tree_survives(generator, length, encoding):
    tree = trees.random_tree(generator, length)
    assert round_trip(encoding, tree, ["X"] * length) == tree


@settings(max_examples=300)
@given(generators, lengths)
def test_any_dependency_tree_survives_or_for_hexa_any_projective_one(generator, length):
    heads, tags = trees.random_heads(generator, length), generator.choices(["N", "ROOT"], k=length)
    relations = generator.choices(["a", "b:c", "d/e"], k=length)
    for name, tree in (("relative-pos", (heads, relations)), ("hexa", (lift(heads), relations))):
        assert round_trip(ENCODINGS[name], Dependencies(*tree), tags) == tree


@settings(max_examples=300)
@given(generators, lengths)
def test_lifting_gives_a_projective_tree_and_moves_words_only_upwards(generator, length):
    heads = trees.random_heads(generator, length)
    lifted = lift(heads)
    assert trees.is_dependency_tree(lifted)
    assert trees.is_projective(lifted)
    assert all(head in trees.ancestors(heads, word) for word, head in enumerate(lifted, 1))
    assert (lifted == heads) == trees.is_projective(heads)


def test_hexa_lowers_a_lifted_arc_again():
    # A hearing is scheduled on it: "it" belongs to "hearing".
    tree = Dependencies([2, 4, 4, 0, 6, 2], "det nsubj aux root case nmod".split())
    assert ENCODINGS["hexa"].encode(tree, ["X"] * 6)["lifted_from"][-1] == "nsubj"
    assert round_trip(ENCODINGS["hexa"], tree, ["X"] * 6) == tree


@settings(max_examples=1000)
@given(generators, lengths, st.sampled_from(list(ENCODINGS)))
def test_any_labels_give_one_valid_tree(generator, length, name):
    choices = ANY_LABELS | (
        {"word": ["l", "r", "l:NP", "r:A+B"], "gap": ["L", "R", "L:S", "R:VP", "_"]}
        if name == "tetra"
        else {"word": ["l:root", "r:root", "l:obj", "r:obj"], "gap": ["L<", "L>", "R<", "R>", "_"]}
    )
    labels = {part: generator.choices(choices[part], k=length) for part in ENCODINGS[name].parts}
    tree = ENCODINGS[name].decode(labels, generator.choices("NV", k=length))
    if name in CONSTITUENCY_ENCODINGS:
        assert trees.is_constituency_tree(tree, length)
        assert all(span.label for span in tree)
    else:
        assert len(tree.heads) == length
        assert trees.is_dependency_tree(tree.heads)
        assert not any(head and relation == "root" for head, relation in zip(*tree, strict=True))


def test_level_repairs_are_the_papers():
    labels = columns(level="-4 +2 +0 -2 _", ancestor="S NP VP X _", chain="_ _ _ _ _")
    assert ENCODINGS["relative-levels"].decode(labels, ["X"] * 5) == [(0, 5, "S"), (1, 4, "NP")]


@pytest.mark.parametrize(
    ("offsets", "relations", "heads"),
    [("+1 +1 +9", "a root a", [2, 0, 2]), ("+9 +1 -1", "a a a", [0, 1, 2])],
)
def test_dependency_repairs_are_the_papers(offsets, relations, heads):
    labels = columns(offset=offsets, head_tag="X X X", relation=relations)
    assert ENCODINGS["relative-pos"].decode(labels, ["X"] * 3).heads == heads


@pytest.mark.parametrize("name", ENCODINGS)
def test_depth_is_no_limit(name):
    n = 6001
    if name in CONSTITUENCY_ENCODINGS:
        tree = [Span(depth, n - depth, "S") for depth in range(n // 2)]
        assert next(brackets.read(source(format_tree(tree, "w" * n, "X" * n)))).tree == tree
    else:
        tree = Dependencies(list(range(n)), ["a"] * n)
    assert round_trip(ENCODINGS[name], tree, ["X"] * n) == tree


@pytest.mark.parametrize("corpus", ["gum/dev", "craft/dev.tar.gz", "masc_ptb"])
def test_real_constituency_trees_survive(corpora, corpus):
    sentences = []
    for file in find_sources(corpora / corpus, brackets.SUFFIXES):
        with suppress(InputError):
            sentences += brackets.read(file)
    assert len(sentences) > 1500
    for encoding in CONSTITUENCY_ENCODINGS.values():
        assert all(round_trip(encoding, s.tree, s.tags) == s.tree for s in sentences)


@pytest.mark.parametrize(("corpus", "crossing"), [("gum/dev", 54), ("ud_hungarian_szeged", 391)])
def test_real_dependency_trees_survive(corpora, corpus, crossing):
    for file in find_sources(corpora / corpus, conllu.SUFFIXES):
        for sentence in conllu.read(file):
            tree = Dependencies(sentence.heads, sentence.layers["relation"])
            assert round_trip(ENCODINGS["relative-pos"], tree, sentence.tags) == tree
            if lift(tree.heads) == tree.heads:
                assert round_trip(ENCODINGS["hexa"], tree, sentence.tags) == tree
            else:
                crossing -= 1
    assert crossing == 0


def test_mascs_unbalanced_file_is_named(corpora):
    (file,) = find_sources(corpora / "masc_ptb/mrg/enron-thread-159550.mrg", ())
    with pytest.raises(InputError, match=r"159550\.mrg:349: unbalanced brackets"):
        list(brackets.read(file))
