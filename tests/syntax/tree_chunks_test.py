import pytest

from granular_allennlp.formats import brackets, columns
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.chunks import spans_from_labels
from granular_allennlp.syntax.comparison import compare
from granular_allennlp.syntax.tree_chunks import chunks_from_tree
from tests.support import source

CASES = {
    "[NP the very old ship]": "(NP (DT the) (ADJP (RB very) (JJ old)) (NN ship))",
    "[NP Ann] [NP 's boat]": "(NP (NP (NNP Ann) (POS 's)) (NN boat))",
    "[NP figs] [NP the plums]": "(NP (NP (NNS figs)) (, ,) (CC and) (NP (DT the) (NNS plums)))",
    "[NP about 5 km]": "(NP (QP (RB about) (CD 5)) (NN km))",
    "[NP six years] [ADJP old]": "(ADJP (NP (CD six) (NNS years)) (JJ old))",
    "[VP may well want to go] [PRT out]": "(VP (MD may) (ADVP (RB well)) "
    "(VP (VB want) (S (VP (TO to) (VP (VB go) (PRT (RP out)))))))",
    "[VP is] [ADJP ready]": "(VP (VBZ is) (RB not) (ADJP (JJ ready)))",
    "[VP left] [VP waving]": "(VP (VBD left) (, ,) (S (VP (VBG waving))))",
    "[PP because of] [NP rain]": "(PP (IN because) (IN of) (NP (NN rain)))",
    "[SBAR if] [NP it] [VP sinks] [ADVP soon]": "(SBAR (IN if) "
    "(S (NP (PRP it)) (VP (VBZ sinks) (ADVP (RB soon)))))",
    "[NP Who] [NP we] [VP ask]": "(SBARQ (WHNP (WP Who)) "
    "(SQ (MD can) (NP (PRP we)) (VP (VB ask))))",
}


@pytest.mark.parametrize(("expected", "tree"), CASES.items())
def test_follows_conll_2000s_conventions(expected, tree):
    (sentence,) = brackets.read(source(tree))
    chunks = spans_from_labels(chunks_from_tree(sentence.tree, sentence.tags))
    found = [f"[{kind} {' '.join(sentence.words[start:end])}]" for start, end, kind in chunks]
    assert " ".join(found) == expected


def test_agrees_with_conll_2000_on_the_article_that_masc_shares(corpora):
    """MASC's trees were made anew, so some differences are between the treebanks."""
    (file,) = find_sources(corpora / "conll2000" / "train.txt", ())
    gold = {"".join(sentence.words): sentence for sentence in columns.read(file)}
    files = find_sources(corpora / "masc_ptb", brackets.SUFFIXES)
    trees = brackets.read(next(file for file in files if "wsj_1640" in file.name))
    ours = [sentence for sentence in trees if "".join(sentence.words) in gold]
    for sentence in ours:
        sentence.layers["chunk"] = chunks_from_tree(sentence.tree, sentence.tags)
    counts = compare([gold["".join(sentence.words)] for sentence in ours], ours)["chunks"]
    assert counts.gold > 300
    assert counts.f1 > 0.95
