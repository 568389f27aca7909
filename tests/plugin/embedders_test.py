"""The configs in `pretrained/`, on tiny stand-ins made here."""

import json
import shutil
import sqlite3
import string
from contextlib import closing

import numpy as np
import pytest
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.predictors import Predictor

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp import load
from granular_allennlp.cli.main import main
from tests.support import FIXTURES, STORY, analysis, command, train, training_run

SMALL = "{width:: 16, num_blocks:: 1, num_epochs:: 1}"


@pytest.fixture
def glove(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("the 1 0 0\nferry 0 1 0\nzeppelin 0 0 1\n")
    return f"{{glove:: embedders.glove({json.dumps(str(path))}, dim=3)}}"


SENTENCES = [["The", "ferry", "left", "."], ["Rain", "\u200b", "!"] * 30]


def check_predicts(analyser):
    together = analysis(analyser(SENTENCES))
    assert together == [analysis(analyser(words))[0] for words in SENTENCES]
    assert all(xpos and chunk for sentence in together for _, _, xpos, chunk in sentence)


def test_glove_covers_words_beyond_training_and_exports_after_its_file_is_gone(tmp_path, glove):
    archive = train("pretrained/pos_chunk_glove", tmp_path, SMALL + glove)
    (tmp_path / "glove.txt").unlink()
    predictor = Predictor.from_path(archive)
    model = predictor._model
    row = model.vocab.get_token_index("zeppelin", "glove")
    assert model.embedder.token_embedder_glove.weight[row].tolist() == [0, 0, 1]
    assert main(["export", str(archive), str(tmp_path / "bundle")]) == 0
    text = STORY + " Zeppelin!"
    assert analysis(load(tmp_path / "bundle")(text)) == analysis(predictor.analyser(text))


def tiny_encoder(tmp_path, family, text=""):
    import transformers

    folder = tmp_path / "encoder"
    blank = getattr(transformers, f"{family}Tokenizer")()
    tokenizer = blank.train_new_from_iterator([STORY, text, string.printable], vocab_size=330)
    tokenizer.save_pretrained(folder)
    config = getattr(transformers, f"{family}Config")(
        vocab_size=len(tokenizer),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=8,
        max_position_embeddings=40,
    )
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def test_a_word_table_knows_words_beyond_training_and_outlives_its_encoder(tmp_path):
    folder = tiny_encoder(tmp_path, "Roberta", "Zeppelin " * 50)
    table = f"{{embeddings+:: {{table: embedders.word_table({json.dumps(str(folder))}, dim=4)}}}}"
    archive = train("pretrained/pairs_word_table", tmp_path, SMALL + table)
    shutil.rmtree(folder)
    done = command("granular", "export", archive, tmp_path / "bundle")
    assert done.returncode == 0, done.stderr.decode()
    predictor = Predictor.from_path(archive)
    row = predictor._model.vocab.get_token_index("zeppelin", "table")
    assert predictor._model.embedder.token_embedder_table.weight[row].abs().sum() > 0
    assert analysis(load(tmp_path / "bundle")(STORY)) == analysis(predictor.analyser(STORY))


@pytest.mark.parametrize("family", ["Bert", "Roberta"])
def test_a_hugging_face_encoder_exports_and_reads_rows_past_its_limit(tmp_path, capsys, family):
    folder = tiny_encoder(tmp_path, family)
    encoder = f"embedders.transformer({json.dumps(str(folder))}, max_length=32)"
    others = "characters: embedders.characters(8)" if family == "Bert" else ""
    changes = SMALL + f"{{embeddings:: {{encoder: {encoder}, {others}}}}}"
    archive = train("pretrained/pos_chunk_roberta", tmp_path, changes)
    assert main(["export", str(archive), str(tmp_path / "bundle"), "--int8"]) == 1
    assert "--int8 does not take a Hugging Face encoder" in capsys.readouterr().err
    assert main(["export", str(archive), str(tmp_path / "bundle")]) == 0
    analysers = [Predictor.from_path(archive).analyser]
    shutil.rmtree(folder)
    analysers.append(load(tmp_path / "bundle"))
    words, lengths = [word for words in SENTENCES for word in words], np.array([4, 90])
    theirs, ours = (
        analyser._network.read(words)("sentences", np.array([0, 4]), lengths)
        for analyser in analysers
    )
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)
    for analyser in analysers:
        check_predicts(analyser)


@pytest.mark.parametrize("family", ["Bert", "Roberta"])
@pytest.mark.parametrize("max_length", [None, 16])
def test_pieces_are_those_of_allennlps_indexer(tmp_path, family, max_length):
    settings = {"model_name": str(tiny_encoder(tmp_path, family)), "max_length": max_length}
    tokens = list(map(Token, [*STORY.split()[:20], "\u200b", "Århus", "The"]))
    ours, theirs = (
        TokenIndexer.by_name(name)(**settings).tokens_to_indices(tokens, Vocabulary())
        for name in ("granular_pieces", "pretrained_transformer_mismatched")
    )
    assert ours == theirs


def test_flair_on_a_language_model_trained_here(tmp_path, capsys, glove, feature_cache):
    from flair.data import Dictionary
    from flair.models import LanguageModel
    from flair.trainers.language_model_trainer import LanguageModelTrainer, TextCorpus

    (tmp_path / "text" / "train").mkdir(parents=True)
    for name in ("train/1.txt", "valid.txt", "test.txt"):
        shutil.copy(FIXTURES / "talk.txt", tmp_path / "text" / name)
    characters = Dictionary()
    for character in string.printable:
        characters.add_item(character)
    torch.manual_seed(0)
    paths = []
    for is_forward in (True, False):
        model = LanguageModel(characters, is_forward, hidden_size=8, nlayers=1, embedding_size=4)
        trainer = LanguageModelTrainer(model, TextCorpus(tmp_path / "text", characters, is_forward))
        trainer.train(
            tmp_path / f"lm{is_forward}", 20, mini_batch_size=4, max_epochs=1, num_workers=0
        )
        paths.append(str(tmp_path / f"lm{is_forward}" / "best-lm.pt"))
    changes = SMALL + glove + f"{{flair:: embedders.flair({json.dumps(paths)})}}"
    archive = train("pretrained/pos_chunk_flair", tmp_path, changes)
    check_predicts(Predictor.from_path(archive).analyser)
    assert main(["export", str(archive), str(tmp_path / "bundle")]) == 1
    assert "not Flair" in capsys.readouterr().err
    assert not (tmp_path / "bundle").exists()
    assert cached_rows(feature_cache)[0] > 100


def cached_rows(folder):
    """How many each model has."""
    counts = []
    for file in folder.iterdir():
        with closing(sqlite3.connect(file)) as database:
            counts += database.execute("SELECT count(*) FROM features").fetchone()
    return sorted(counts)


def frozen(folder, **settings):
    encoder = f"embedders.transformer({json.dumps(str(folder))}, max_length=32)"
    part = f"{encoder} + {{embedder+: {json.dumps(settings)}}}"
    return SMALL + f"{{embeddings:: {{encoder: embedders.cached({part})}}}}"


def test_cached_features_are_the_encoders_and_each_row_is_computed_once(tmp_path, feature_cache):
    changes, computed = frozen(tiny_encoder(tmp_path, "Roberta")), []
    for batch_size in (7, 20):
        run = training_run("pos_chunk", tmp_path, changes + f"{{batch_size:: {batch_size}}}")
        cached = run.model.train().embedder.token_embedder_encoder
        computed.append(0)
        for batch in run.trainer.data_loader:
            inputs = batch["tokens"]["encoder"]
            with cached.embedder.register_forward_hook(
                lambda module, _, states: computed.append(computed.pop() + len(states))
            ):
                found = cached(**inputs)
            del inputs["text_key"]
            expected = cached.embedder(**inputs) * inputs["mask"][..., None]
            torch.testing.assert_close(found, expected, atol=2e-3, rtol=1e-3)
    assert computed == [*cached_rows(feature_cache), 0]


def test_other_weights_or_settings_get_another_cache(tmp_path, feature_cache):
    folder = tiny_encoder(tmp_path, "Bert")
    for settings, step in [({}, 0), ({}, 0), ({}, 1), ({"sub_token_mode": "first"}, 0)]:
        run = training_run("pos_chunk", tmp_path, frozen(folder, **settings))
        next(run.model.embedder.parameters()).data[3, 3] += step
        run.model.train().embedder(next(iter(run.trainer.data_loader))["tokens"])
    assert len(cached_rows(feature_cache)) == 3


def test_a_loaded_archive_keeps_no_text(tmp_path, feature_cache):
    archive = train("pos_chunk", tmp_path, frozen(tiny_encoder(tmp_path, "Roberta")))
    shutil.rmtree(feature_cache)
    check_predicts(Predictor.from_path(archive).analyser)
    assert not feature_cache.exists()
