"""AdamW in one pass over the weights."""

import torch
from allennlp.training.optimizers import Optimizer, ParameterGroupsType, make_parameter_groups


@Optimizer.register("granular_adamw")
class FusedAdamW(Optimizer, torch.optim.AdamW):
    """Torch's fused kernel, which AllenNLP's `adamw` cannot ask for. With no decay it is Adam.

    On a CPU the unfused update of a word table takes a tenth of a training step.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        parameter_groups: ParameterGroupsType | None = None,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        weight_decay: float = 0.0,
    ) -> None:
        groups = make_parameter_groups(model_parameters, parameter_groups)
        super().__init__(groups, lr=lr, betas=betas, weight_decay=weight_decay, fused=True)
