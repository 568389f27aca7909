"""Other libraries, each the real one."""

import multiprocessing
import pickle
from xml.etree import ElementTree

import pytest

from granular_allennlp import load
from granular_allennlp.formats import html
from tests.support import STORY, parses

TEXT = "The old dogs bark at night.\n\n  They want  food."


@pytest.fixture(scope="module")
def english():
    return load()


@pytest.fixture(scope="module")
def nlp():
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("granular")
    return nlp


def test_spacy_gets_tags_heads_sentences_and_noun_chunks(nlp):
    from spacy import displacy
    from spacy.matcher import Matcher

    doc = nlp(TEXT)
    assert [s.text.split() for s in doc.sents] == [part.split() for part in TEXT.split("\n\n")]
    assert [s.root.text for s in doc.sents] == ["bark", "want"]
    assert [(t.tag_, t.pos_, t.dep_, t.head.text) for t in doc[2:4]] == [
        ("NNS", "NOUN", "nsubj", "bark"),
        ("VBP", "VERB", "ROOT", "bark"),
    ]
    assert [chunk.text for chunk in doc.noun_chunks] == ["The old dogs", "night", "They", "food"]
    assert [chunk.text for chunk in list(doc.sents)[1].noun_chunks] == ["They", "food"]
    matcher = Matcher(nlp.vocab)
    matcher.add("subject", [[{"DEP": "nsubj"}, {"POS": "VERB"}]])
    assert [span.text for span in matcher(doc, as_spans=True)] == ["dogs bark", "They want"]
    assert "nsubj" in displacy.render(doc, jupyter=False)


def test_spacy_pipes_saves_and_takes_odd_texts(nlp, tmp_path):
    import spacy

    texts = [TEXT, "", " \n", "\tGo", STORY]
    nlp.to_disk(tmp_path / "pipeline")
    piped = spacy.load(tmp_path / "pipeline").pipe(texts)
    assert [doc.to_json() for doc in piped] == [nlp(text).to_json() for text in texts]
    doc = nlp.make_doc("New York is large.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert [token.text for token in nlp(doc) if token.dep_ == "nsubj"] == ["New York"]


def test_spacys_noun_chunks_outlast_copying_and_merging(nlp):
    from spacy.pipeline.functions import merge_noun_chunks
    from spacy.tokens import Doc

    doc = nlp(TEXT)
    expected = [chunk.text for chunk in doc.noun_chunks]
    copies = [doc.copy(), Doc(nlp.vocab).from_bytes(doc.to_bytes()), merge_noun_chunks(nlp(TEXT))]
    assert [[chunk.text for chunk in copy.noun_chunks] for copy in copies] == [expected] * 3


def test_an_nltk_tree_has_the_words_as_written(english):
    words = ["Dogs", "(", "and", "New\u00a0York", ")", "bark", "C:\\"]
    (sentence,) = english(words).sentences
    assert sentence.to_nltk().pos() == [(token.text, token.xpos) for token in sentence.tokens]
    for sentence in english(STORY + "\n\nHi").sentences:
        assert sentence.to_nltk().pformat(margin=10_000) == sentence.tree


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_table_has_a_row_for_each_token(english, library):
    document = english(TEXT)
    frame = __import__(library).DataFrame(document.table())
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    for name in ("text", "start", "end", "upos", "xpos", "chunk", "head", "relation"):
        assert list(frame[name]) == [getattr(token, name) for token in tokens]
    assert list(zip(frame["sentence"], frame["id"], strict=True))[6:8] == [(0, 7), (1, 1)]


@pytest.mark.parametrize("model", ["en", "en-speech"])
def test_the_table_of_an_empty_text_has_the_same_columns(model):
    import polars

    empty, full = (polars.DataFrame(load(model)(text).table()) for text in (" ", TEXT))
    assert (len(empty), empty.schema) == (0, full.schema)


def test_a_pickle_holds_a_bundle_but_only_the_name_of_a_shipped_model(english, bundle, tmp_path):
    assert len(pickle.dumps(english)) < 10_000
    analyser = load(bundle.copy(tmp_path / "copy"))
    saved = pickle.dumps(analyser)
    (tmp_path / "copy").rename(tmp_path / "gone")
    again = pickle.loads(pickle.dumps(pickle.loads(saved)))
    assert parses(again(STORY)) == parses(analyser(STORY))
    with pytest.raises(pickle.PicklingError, match="has changed since it was loaded"):
        pickle.dumps(analyser)


def test_a_pool_and_a_dask_cluster_give_the_same(english):
    from distributed import Client

    texts = [TEXT, STORY]
    expected = list(map(parses, english.pipe(texts)))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert list(map(parses, pool.map(english, texts))) == expected
    with Client(n_workers=1, threads_per_worker=1, dashboard_address="127.0.0.1:0") as client:
        assert list(map(parses, client.gather(client.map(english, texts)))) == expected


def test_pictures_keep_text_as_text(english):
    words = ["<script>alert(1)</script>", "&amp;", '"', "</svg>", "barks"]
    document = english([words, ["Hi"]])
    figure = ElementTree.fromstring(document.sentences[0]._repr_html_())
    assert {*words, "root", "NP"} <= {text.text for text in figure.iter("text")}
    assert len(figure.findall(".//svg")) == 2
    page = "".join(html.write([document]))
    assert page.count("<figure") == document._repr_html_().count("<figure") == 2
    assert "<script" not in page
