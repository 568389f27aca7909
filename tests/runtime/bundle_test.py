import json
import shutil

import pytest
from allennlp.predictors import Predictor

from granular_allennlp import InputError, load
from granular_allennlp.cli.main import main
from tests.support import FIXTURES, STORY, analysis, train

TEXT = STORY + (FIXTURES / "talk.txt").read_text(encoding="utf-8") + "\n\nGo\n\n" + "a cup, " * 200
STOCK_LSTM = "{type: 'lstm', input_size: 8, hidden_size: 4, bidirectional: true}"


def test_the_bundle_agrees_with_its_archive(analyser, predictor):
    assert analysis(analyser(TEXT)) == analysis(predictor.analyser(TEXT))


@pytest.mark.parametrize(
    ("config", "changes"),
    [
        ("pos_sbd", "{}"),
        ("pos_chunk", "{}"),
        ("chunk_sbd", "{}"),
        ("pos_chunk", "{encoder:: 'bilstm', sharing:: null}"),
        ("pos_sbd", f"{{make_encoder(task, level):: {STOCK_LSTM}}}"),
    ],
)
def test_every_config_exports_and_agrees(tmp_path, config, changes):
    archive = train(config, tmp_path, changes + "{num_epochs:: 1}")
    assert main(["export", str(archive), str(tmp_path / "bundle")]) == 0
    ours, theirs = load(tmp_path / "bundle"), Predictor.from_path(archive).analyser
    assert "conll_pos" not in ours.layers
    assert analysis(ours(TEXT)) == analysis(theirs(TEXT))


def test_an_encoder_that_cannot_be_traced_is_refused(tmp_path, capsys):
    encoder = (
        "{type: 'pytorch_transformer', input_dim: 8, num_layers: 1, feedforward_hidden_dim: 8}"
    )
    archive = train("pos_sbd", tmp_path, f"{{num_epochs:: 1, make_encoder(t, l):: {encoder}}}")
    assert main(["export", str(archive), str(tmp_path / "bundle")]) == 1
    assert "does not export to ONNX" in capsys.readouterr().err


def test_a_bundle_is_versioned_json_and_onnx_with_no_local_path(bundle):
    names = {file.name for file in bundle.iterdir()}
    assert {name for name in names if not name.endswith(".onnx")} == {"bundle.json", "model.json"}
    assert json.loads((bundle / "bundle.json").read_text())["format"] == 1
    assert not any(str(FIXTURES.parent).encode() in file.read_bytes() for file in bundle.iterdir())


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("bundle.json", lambda data: data[:50], r"bundle\.json:4: cut off"),
        ("bundle.json", lambda data: b"[]", r"bundle\.json: damaged"),
        ("bundle.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "upgrade"),
        ("model.json", lambda data: data.replace(b'"the"', b'"the", "x"'), "altered"),
        ("sentences.onnx", lambda data: data[:-9], r"sentences\.onnx: cut off or altered"),
        ("words.onnx", None, r"words\.onnx: No such file"),
        ("bundle.json", None, "not a bundle"),
    ],
)
def test_a_damaged_bundle_is_refused(bundle, tmp_path, name, change, message):
    copy = shutil.copytree(bundle, tmp_path / "bundle")
    (copy / name).unlink()
    if change:
        (copy / name).write_bytes(change((bundle / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        load(copy)
