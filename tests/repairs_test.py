"""One test a repair. Those for transformers' tokenizers and Flair are in plugin/embedders_test."""

import sys
import zipfile
from importlib.util import find_spec

import numpy
import pytest
import torch
from allennlp.common import Params
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.optimizers import Optimizer

from tests.support import ROOT, command


def optimizer(**settings):
    parameters = [("weight", torch.nn.Parameter(torch.ones(1)))]
    return Optimizer.from_params(Params(settings), model_parameters=parameters)


def test_push_to_hf_imports_and_says_what_it_lacks():
    from allennlp.common.push_to_hf import HfFolder

    with pytest.raises(ImportError, match="huggingface_hub<1"):
        HfFolder.get_token()


def test_huggingface_adamw_steps():
    adamw = optimizer(type="huggingface_adamw", lr=0.5)
    (weight,) = adamw.param_groups[0]["params"]
    weight.sum().backward()
    adamw.step()
    assert weight.item() == pytest.approx(0.5)
    with pytest.raises(ValueError, match="correct_bias"):
        optimizer(type="huggingface_adamw", correct_bias=False)


@pytest.mark.skipif(find_spec("torchvision") is not None, reason="torchvision is installed")
def test_vision_modules_import_and_leave_torchvision_missing():
    from allennlp.modules.vision import ResnetBackbone

    assert "torchvision" not in sys.modules
    with pytest.raises(ImportError, match="torchvision"):
        ResnetBackbone()


def test_reduce_on_plateau_reduces():
    sgd = optimizer(type="sgd", lr=1.0)
    settings = Params({"type": "reduce_on_plateau", "patience": 0, "factor": 0.5})
    scheduler = LearningRateScheduler.from_params(settings, optimizer=sgd)
    scheduler.step(1.0)
    scheduler.step(2.0)
    assert sgd.param_groups[0]["lr"] == 0.5


def test_checkpoints_may_hold_numpy_scalars_and_still_no_code(tmp_path):
    torch.save({"best": numpy.float64(0.5)}, tmp_path / "numbers")
    torch.save({"best": print}, tmp_path / "code")
    assert torch.load(tmp_path / "numbers") == {"best": 0.5}
    with pytest.raises(Exception, match="Weights only load failed"):
        torch.load(tmp_path / "code")


def test_allennlp_models_imports_without_a_download():
    code = """
import nltk
nltk.download = None
def missing(name): raise LookupError(name)
nltk.data.find = missing
from allennlp_models.rc.tools import narrativeqa
assert nltk.download is None
"""
    done = command("python", "-c", code)
    assert done.returncode == 0, done.stderr.decode()


def test_a_wheel_carries_the_hook_the_configs_and_the_sample(tmp_path):
    clone = tmp_path / "clone"
    clone.mkdir()
    folders = ("granular_allennlp", "fixtures", "training_config")
    for name in (*folders, "setup.py", "setup.cfg", "pyproject.toml", "README.md"):
        (ROOT / name).copy_into(clone)
    done = command("pip", "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, clone)
    assert done.returncode == 0, done.stderr.decode()
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert b"repairs.install()" in wheel.read("granular_allennlp.pth")
        for name in ("fixtures/corpora.json", "training_config/studies/all.jsonnet"):
            assert wheel.read(f"granular_allennlp/resources/{name}") == (ROOT / name).read_bytes()
