"""Shows, with no GPU, that no tensor is tied to the CPU.

A `Remote` tensor reports another device and keeps its values out of reach. As on CUDA, it cannot be
mixed with a CPU tensor, other than a scalar or an index, or be read by NumPy.
"""

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from granular_allennlp.plugin.data.corpora import CorporaReader
from granular_allennlp.plugin.predictor import GranularPredictor
from tests.support import STORY, training_run

REMOTE, CPU = torch.device("meta"), torch.device("cpu")
aten = torch.ops.aten


class Remote(torch.Tensor):
    @staticmethod
    def __new__(cls, values):
        tensor = torch.Tensor._make_wrapper_subclass(
            cls,
            values.shape,
            strides=values.stride(),
            storage_offset=values.storage_offset(),
            dtype=values.dtype,
            device=REMOTE,
        )
        tensor.hidden = values
        return tensor

    __torch_function__ = torch._C._disabled_torch_function_impl

    @classmethod
    def __torch_dispatch__(cls, function, types, args=(), kwargs=None):
        return run_remotely(function, args, kwargs or {})

    def tolist(self):
        return self.hidden.tolist()

    def numpy(self, *, force=False):
        assert force, "NumPy cannot read a tensor on another device"
        return self.hidden.numpy(force=True)


def run_remotely(function, args, kwargs):
    checked = (
        (args[:1], args[2:]) if "index" in function.__name__ and isinstance(args[1], list) else args
    )
    tensors = [leaf for leaf in tree_leaves((checked, kwargs)) if isinstance(leaf, torch.Tensor)]
    is_remote = any(isinstance(leaf, Remote) for leaf in tree_leaves((args, kwargs)))
    if is_remote and function is not aten.copy_.default:
        local = [tensor for tensor in tensors if not isinstance(tensor, Remote) and tensor.dim()]
        assert not local, f"{function} mixes devices"
    if kwargs.get("device"):
        is_remote, kwargs = kwargs["device"] == REMOTE, kwargs | {"device": CPU}
    plain_args, plain_kwargs = tree_map_only(Remote, lambda t: t.hidden, (args, kwargs))
    result = function(*plain_args, **plain_kwargs)
    if args and isinstance(args[0], Remote) and result is args[0].hidden:
        return args[0]
    return tree_map_only(torch.Tensor, Remote, result) if is_remote else result


class RemoteDevice(TorchDispatchMode):
    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        return run_remotely(function, args, kwargs or {})


def test_the_stand_in_device_catches_a_cpu_tensor():
    with RemoteDevice(), pytest.raises(AssertionError, match="mixes devices"):
        torch.ones(2, device=REMOTE) + torch.ones(2)


@pytest.mark.parametrize(
    "changes", ["{encoder:: 'transformer'}", "{encoder:: 'bilstm', pairing:: 'crossed'}"]
)
def test_pairing_training_validation_and_prediction_follow_the_device(tmp_path, changes):
    run = training_run("pos_sbd", tmp_path, changes + "{width:: 8, num_blocks:: 1}")
    model, loader = run.model, run.trainer.data_loader
    with RemoteDevice():
        model.to(REMOTE)
        loader.set_target_device(REMOTE)
        loader.attach(model)
        paired = next(batch for batch in loader if batch["rows"][0].corpus == "ted")
        loss = model(**paired)["loss"]
        loss.backward()
        assert isinstance(loss, Remote)
        assert all(isinstance(parameter.grad, Remote) for parameter in model.parameters())

        run.trainer._validation_data_loader.set_target_device(REMOTE)
        with torch.no_grad():
            model.eval()(**next(iter(run.trainer._validation_data_loader)))
        assert "xpos_accuracy" in model.get_metrics(reset=True)
        assert GranularPredictor(model, CorporaReader({})).predict(STORY)["sentences"]


@pytest.mark.parametrize("config", ["dmtl", "disjoint"])
def test_parsers_follow_the_device(tmp_path, config):
    run = training_run(f"trees/{config}", tmp_path, "{input_dim:: 32, width:: 8}")
    model, loader = run.model, run.trainer.data_loader
    with RemoteDevice():
        model.to(REMOTE)
        loader.set_target_device(REMOTE)
        loader.attach(model)
        batch = next(iter(loader))
        model(**batch)["loss"].backward()
        assert all(isinstance(parameter.grad, Remote) for parameter in model.parameters())
        with torch.no_grad():
            model.eval()(**batch)
        assert "trees_harmonic_mean" in model.get_metrics(reset=True)
        assert GranularPredictor(model, CorporaReader({})).predict(STORY)["sentences"][0]["tree"]


def test_configs_leave_the_choice_of_device_to_allennlp(tmp_path, monkeypatch):
    """With no `cuda_device`, the trainer asks for GPU 0 as soon as there is one."""
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)

    def asked(device):
        raise LookupError(f"asked for {device}")

    monkeypatch.setattr("allennlp.training.gradient_descent_trainer.check_for_gpu", asked)
    with pytest.raises(LookupError, match="asked for 0"):
        training_run("pos_sbd", tmp_path)
