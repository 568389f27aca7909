import logging

import pytest
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp.plugin.data import locations
from granular_allennlp.plugin.data.fields import row_of
from granular_allennlp.syntax.errors import InputError
from tests.support import FIXTURES, training_run


def rows(kind, path, **settings):
    return list(map(row_of, DatasetReader.by_name(f"granular_{kind}")(**settings).read(path)))


def test_conll2000_gives_bioes_and_keeps_its_pos_tags_apart():
    first = rows("conll2000", FIXTURES / "chunks.txt")[0]
    assert " ".join(first.layers["chunk"]) == "B-NP E-NP S-VP B-NP E-NP S-PP S-NP O"
    assert first.layers.keys() == {"chunk", "conll_pos"}


@pytest.mark.parametrize("view", ["written", "spoken"])
def test_boundaries_are_learned_on_windows_that_ignore_sentence_ends(view):
    path = FIXTURES / "dev/sample.conllu"
    sentences = rows("conllu", path)
    windows = rows("conllu", path, views=[view], window_length=12, window_margin=2)
    assert not any("boundary" in row.layers for row in sentences)

    words = [word for row in windows for word in row.words[row.scored]]
    expected = [word for row in sentences for word in row.words]
    if view == "spoken":
        expected = [word.lower() for word in expected if word not in ".,?"]
    assert words == expected
    marks = [mark for row in windows for mark in row.layers["boundary"][row.scored]]
    assert marks.count("PERIOD") + marks.count("QUESTION") == len(sentences)
    assert sum(row.layers["boundary"][-1] == "O" for row in windows) > len(windows) / 2
    assert all(len(row.layers["xpos"]) == len(row.words) for row in windows)


def test_a_transcript_cannot_be_read_one_sentence_a_row():
    with pytest.raises(ConfigurationError, match="no view 'sentences'"):
        rows("iwslt", FIXTURES / "transcript.tsv", views=["sentences"])


def test_shares_of_a_corpus_are_apart_and_whole():
    path = FIXTURES / "chunks.txt"
    train, dev = rows("conll2000", f"{path}[:90%]"), rows("conll2000", f"{path}[90%:]")
    assert (len(train), len(dev)) == (99, 11)
    assert train + dev == rows("conll2000", path)


def test_the_wsj_is_read_by_section(tmp_path, monkeypatch):
    for section in ("00", "18", "19", "22"):
        (tmp_path / "wsj" / section).mkdir(parents=True)
        (tmp_path / "wsj" / section / f"wsj_{section}01.mrg").write_text(f"((S (CD {section})))")
    monkeypatch.setenv("GRANULAR_DATA", str(tmp_path))
    assert [row.words for row in rows("brackets", "wsj[sections 0-18]")] == [["00"], ["18"]]
    assert [row.words for row in rows("brackets", "wsj[sections 19-21]")] == [["19"]]
    with pytest.raises(InputError, match="sections 23-24"):
        rows("brackets", "wsj[sections 23-24]")


def test_unset_the_sample_is_used_and_one_line_says_so(caplog):
    locations._announce_sample.cache_clear()
    with caplog.at_level(logging.WARNING):
        assert rows("conllu", "gum/dev") == rows("conllu", FIXTURES / "dev/sample.conllu")
        rows("conllu", "gum/train")
    assert sum("GRANULAR_DATA is not set" in line for line in caplog.messages) == 1
    with pytest.raises(InputError, match=r"gum/test: no such file .* set GRANULAR_DATA"):
        rows("conllu", "gum/test")


def test_set_a_missing_corpus_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("GRANULAR_DATA", str(tmp_path))
    with pytest.raises(InputError, match="no such file or folder, here or in GRANULAR_DATA"):
        training_run("pos_chunk", tmp_path)


def test_dev_data_stays_out_of_the_vocabulary(tmp_path):
    words = training_run("pos_sbd", tmp_path).model.vocab.get_token_to_index_vocabulary("words")
    assert "ferry" in words
    assert "horses" not in words


def test_an_empty_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="the corpus 'gum' has no sentences"):
        training_run("pos_sbd", tmp_path, "{train_data_path+: {gum: 'gum/dev[90%:10%]'}}")


def test_plain_text_is_not_taken_for_labelled_data(tmp_path):
    with pytest.raises(InputError, match="plain text, with no labels"):
        training_run("pos_sbd", tmp_path, "{validation_data_path: 'ted_transcripts'}")
