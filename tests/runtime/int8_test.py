"""Int8 towers against NumPy and torch, and bundles made with them."""

import json
import os
import random
from dataclasses import replace

import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features

from granular_allennlp import InputError, load
from granular_allennlp.cli.main import main
from granular_allennlp.plugin.predictor import TorchNetwork
from granular_allennlp.runtime.bundle import Bundle
from granular_allennlp.runtime.network import network_of
from tests.support import FIXTURES, STORY, analysis, command, parses, train

WORDS = (FIXTURES / "talk.txt").read_text(encoding="utf-8").split()
PRODUCT = """
import numpy as np
from granular_allennlp.runtime.products import UNIT, ZERO, apply, packed
generator = np.random.default_rng(0)
weights = generator.integers(-63, 64, (70, 36), np.int8)
inputs = generator.integers(0, 256, (8, 36), np.uint8)
weights[0], weights[1], inputs[0] = 63, -63, 255
outputs = np.zeros((8, 128), np.float32)
apply(packed(weights, np.full(70, float(UNIT)), np.arange(70.0)), inputs, outputs)
assert (outputs[:, :70] == (inputs.astype(int) - ZERO) @ weights.T + np.arange(70)).all()
"""


@pytest.fixture(scope="module")
def int8_bundle(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("int8") / "bundle"
    assert main(["export", str(archive), str(folder), "--int8"]) == 0
    return folder


@pytest.mark.parametrize(
    "features", ["", "avx2", "avx2 avxvnni", "avx512bw", "avx512bw avx512vnni"]
)
def test_products_are_exact_with_each_kind_of_instruction(features):
    if not all(get_host_cpu_features().get(name) for name in features.split()):
        pytest.skip(f"needs a processor with {features}")
    flags = ",".join(f"+{name}" for name in features.split())
    target = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": flags}
    done = command("python", "-c", PRODUCT, env=os.environ | target)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("stage", ["boundaries", "sentences"])
def test_scores_are_close_to_torchs(int8_bundle, predictor, stage):
    lengths = np.array([1, 30, 7, 7, 2, 12, 19])
    networks = network_of(Bundle.read(int8_bundle)), predictor.analyser._network
    assert isinstance(networks[1], TorchNetwork)
    ours, theirs = (n.read(WORDS)(stage, lengths.cumsum() - lengths, lengths) for n in networks)
    assert ours.keys() == theirs.keys()
    for layer, expected in theirs.items():
        assert np.abs(ours[layer] - expected).mean() < 0.02 * expected.std()


def test_an_analysis_is_the_same_alone_in_any_batch_and_on_any_thread(int8_bundle):
    generator, analyser = random.Random(0), load(int8_bundle)
    texts = [" ".join(generator.choices(WORDS, k=generator.randrange(60))) for _ in range(300)]
    texts += [STORY, "a cup, " * 300]

    def results(documents):
        return [(analysis(document), parses(document)) for document in documents]

    assert results(load(int8_bundle).pipe(texts[::-1], threads=2))[::-1] == results(
        map(analyser, texts)
    )


def test_it_is_smaller_and_has_no_graph_of_a_stage(int8_bundle, bundle):
    def size(folder):
        return sum(f.stat().st_size for f in folder.iterdir() if f.suffix != ".json")

    assert size(int8_bundle) < size(bundle) / 2
    files = json.loads((int8_bundle / "bundle.json").read_text())["sha256"]
    assert files.keys() == {"model.json", "towers.npz", "words.onnx"}


def test_weights_of_the_wrong_shape_are_refused(int8_bundle, tmp_path):
    contents = Bundle.read(int8_bundle)
    name = "parser/1/backwards/states/weights"
    replace(contents, arrays=contents.arrays | {name: contents.arrays[name][1:]}).write(tmp_path)
    with pytest.raises(InputError, match=r"damaged.*backwards/states"):
        load(tmp_path)


def test_towers_with_sharing_are_refused(tmp_path, capsys):
    archive = train("pos_chunk", tmp_path, "{num_epochs:: 1, encoder:: 'bilstm'}")
    assert main(["export", str(archive), str(tmp_path / "bundle"), "--int8"]) == 1
    assert "no sharing" in capsys.readouterr().err
