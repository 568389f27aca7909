"""Starts a model from another's weights, although its vocabulary has grown since."""

from typing import Any

import torch
from allennlp.nn.initializers import Initializer, PretrainedModelInitializer
from overrides import override


@Initializer.register("granular_pretrained")
class GrownInitializer(PretrainedModelInitializer):
    """AllenNLP's `pretrained`, for a vocabulary of type `extend`: new entries keep their values."""

    @override(check_signature=False)
    def __call__(self, tensor: torch.Tensor, parameter_name: str, **kwargs: Any) -> None:
        source = self.weights[self.parameter_name_overrides.get(parameter_name, parameter_name)]
        super().__call__(tensor.data[tuple(map(slice, source.shape))], parameter_name, **kwargs)
