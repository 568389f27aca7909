import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from granular_allennlp import InputError, load
from granular_allennlp.cli.main import main
from granular_allennlp.pipeline import sentences
from tests.support import FIXTURES, STORY, command, parses
from tests.syntax import trees


def test_gives_heads_relations_and_a_tree(analyser):
    (sentence,) = analyser("The ferry leaves the island.").sentences
    assert [(token.head, token.relation) for token in sentence.tokens[:3]] == [
        (2, "det"),
        (3, "nsubj"),
        (0, "root"),
    ]
    assert sentence.tree.startswith("(ROOT (S (NP (DT The) (NN ferry)) (VP (VBZ leaves)")


@given(st.text("ab() /\\.\n", min_size=1))
def test_any_text_gets_valid_trees_over_all_its_words(analyser, text):
    for sentence in analyser(text).sentences:
        heads = [token.head for token in sentence.tokens]
        assert trees.is_dependency_tree(heads)
        assert [token.relation == "root" for token in sentence.tokens] == [not n for n in heads]
        words = [
            {"(": "-LRB-", ")": "-RRB-"}.get(token.text, token.text) for token in sentence.tokens
        ]
        # NLTK would take a backslash before a bracket for an escape.
        assert nltk.Tree.fromstring(sentence.tree.replace(")", " )")).leaves() == words


def test_trees_are_the_same_alone_and_in_any_batch(analyser, bundle):
    texts = (FIXTURES / "talk.txt").read_text(encoding="utf-8").splitlines()
    assert list(map(parses, load(bundle).pipe(texts))) == [parses(analyser(t)) for t in texts]


def test_past_the_limit_running_text_is_cut_and_a_given_sentence_refused(analyser, monkeypatch):
    monkeypatch.setattr(sentences, "MAX_TREE_WORDS", 5)
    assert max(len(sentence.tokens) for sentence in analyser(STORY).sentences) == 5
    with pytest.raises(InputError, match="has 6 words, and trees are built over at most 5"):
        analyser(list("abcdef"))


def test_a_refused_sentence_is_named_by_its_file_and_line(bundle, tmp_path, capsys):
    (tmp_path / "long.txt").write_bytes(b"Go .\r\n\r\n" * 3000 + b"a " * 2501)
    assert main(["parse", str(tmp_path / "long.txt"), "--input", "tokens", "--model", str(bundle)])
    assert "long.txt:6001: the sentence that starts 'a a a a a'" in capsys.readouterr().err


def test_our_conllu_passes_the_ud_validator(bundle, tmp_path):
    inputs = [FIXTURES / "story.txt", FIXTURES / "talk.txt", tmp_path / "odd.txt"]
    inputs[-1].write_text("Anna's\r\nshouldn't've,cannot(1/2)\t_ # |\n\n!", encoding="utf-8")
    main(["parse", *map(str, inputs), "--model", str(bundle), "--output", str(tmp_path / "out")])
    done = command("udvalidate", "--lang", "en", "--level", 2, tmp_path / "out")
    assert done.returncode == 0, done.stderr.decode()
