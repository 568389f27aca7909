from random import Random

from granular_allennlp.formats import treebank
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.forest import format_tree
from granular_allennlp.text.variations import varied
from granular_allennlp.text.views import spoken, with_words
from tests.support import FIXTURES
from tests.syntax import trees

SENTENCES = list(treebank.read_all(find_sources(FIXTURES / "train", treebank.SUFFIXES)))


def spoken_form(sentence):
    """All that a sentence says, less its punctuation and case."""
    # A lone hyphen counts as spoken.
    plain = spoken(with_words(sentence, range(sentence.words[0] == "-", len(sentence.words))))
    return format_tree(plain.tree, plain.words, plain.tags), plain.heads, plain.layers["relation"]


def test_variations_change_only_case_and_punctuation_and_keep_the_trees():
    generator, changed = Random(0), []
    for sentence in SENTENCES * 20:
        new = varied(sentence, generator)
        assert trees.is_dependency_tree(new.heads)
        assert trees.is_constituency_tree(new.tree, len(new.words))
        assert spoken_form(new) == spoken_form(sentence)
        changed += [" ".join(new.words)] * (new.words != sentence.words)
    for kind in (str.islower, str.isupper, lambda s: s[0] == "•", lambda s: s[-1].isalpha()):
        assert any(map(kind, changed))
