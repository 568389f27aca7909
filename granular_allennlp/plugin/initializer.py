"""Start a model from the weights of another, which has a smaller vocabulary or a wider tower."""

from itertools import count, takewhile
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.nn.initializers import Initializer, PretrainedModelInitializer
from overrides import override

_WAYS = ("forwards", "backwards")


@Initializer.register("granular_pretrained")
class GrownInitializer(PretrainedModelInitializer):
    """AllenNLP's `pretrained`, for a vocabulary of type `extend`: new entries keep their values."""

    @override(check_signature=False)
    def __call__(self, tensor: torch.Tensor, parameter_name: str, **kwargs: Any) -> None:
        source = self.weights[self.parameter_name_overrides.get(parameter_name, parameter_name)]
        super().__call__(tensor.data[tuple(map(slice, source.shape))], parameter_name, **kwargs)


@Initializer.register("granular_narrowed")
class NarrowedInitializer(PretrainedModelInitializer):
    """AllenNLP's `pretrained`, with a tower of `granular_bilstm` encoders cut down to `width`.

    Each LSTM keeps the units whose outgoing weights are largest. The tower's input is reduced to
    the `input_dim` directions that change the first gates most. `heads` are those that read it.
    """

    def __init__(
        self, weights_file_path: str, tower: str, heads: list[str], input_dim: int, width: int
    ) -> None:
        super().__init__(weights_file_path)
        prefix = f"towers._towers.{tower}"
        pairs = ([f"{prefix}.encoders.{n}._{way}" for way in _WAYS] for n in count())
        levels = list(takewhile(lambda pair: f"{pair[0]}.bias_hh_l0" in self.weights, pairs))
        if not levels:
            raise ConfigurationError(f"{weights_file_path} has no tower {tower!r} of BiLSTMs")
        inputs = [[f"{lstm}.weight_ih_l0" for lstm in pair] for pair in levels]
        readers = [*inputs[1:], [f"_heads.{layer}.output.weight" for layer in heads]]
        for pair, names in zip(levels, readers, strict=True):
            self._keep_units(pair, names, width // 2)
        self._reduce_input(f"{prefix}.projection", inputs[0], input_dim)

    def _keep_units(self, lstms: list[str], readers: list[str], size: int) -> None:
        weights, columns = self.weights, []
        outgoing = torch.cat([weights[name] for name in readers]).square().sum(0).chunk(2)
        for way, (lstm, upwards) in enumerate(zip(lstms, outgoing, strict=True)):
            recurrent, old_size = f"{lstm}.weight_hh_l0", len(upwards)
            kept = (upwards + weights[recurrent].square().sum(0)).topk(size).indices.sort().values
            gates = torch.cat([kept + gate * old_size for gate in range(4)])
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh"):
                weights[f"{lstm}.{name}_l0"] = weights[f"{lstm}.{name}_l0"][gates]
            weights[recurrent] = weights[recurrent][:, kept]
            columns.append(kept + way * old_size)
        for name in readers:
            weights[name] = weights[name][:, torch.cat(columns)]

    def _reduce_input(self, projection: str, readers: list[str], size: int) -> None:
        weights, matrix, bias = self.weights, f"{projection}.weight", f"{projection}.bias"
        gates = torch.cat([weights[name] for name in readers]) @ weights[matrix]
        left, sizes, right = torch.linalg.svd(gates, full_matrices=False)
        for name, part in zip(readers, (left * sizes.sqrt())[:, :size].chunk(2), strict=True):
            weights[name.replace("weight_ih", "bias_ih")] += weights[name] @ weights[bias]
            weights[name] = part
        weights[matrix], weights[bias] = (sizes.sqrt()[:, None] * right)[:size], torch.zeros(size)
