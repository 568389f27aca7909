"""Optimizers that AllenNLP lacks."""

from contextlib import nullcontext

import torch
from allennlp.training.optimizers import Optimizer, ParameterGroupsType, make_parameter_groups

from granular_allennlp.plugin.modules.precision import Float32Instead, has_bfloat16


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


@Optimizer.register("granular_muon")
class MuonAndAdamW(Optimizer):
    """Torch's Muon for the towers' matrices and its AdamW for the rest, at one rate and decay."""

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        weight_decay: float = 0.0,
    ) -> None:
        matrices = {n: p for n, p in model_parameters if "towers." in n and p.ndim == 2}
        rest = [parameter for name, parameter in model_parameters if name not in matrices]
        self._parts = [
            torch.optim.Muon(
                [*matrices.values()], lr, weight_decay, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(rest, lr, betas, weight_decay=weight_decay, fused=True),
        ]
        super().__init__([part.param_groups[0] for part in self._parts], {"lr": lr})

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        # Loading a checkpoint replaces the groups and the state, so they are handed on each time.
        for part, group in zip(self._parts, self.param_groups, strict=True):
            part.param_groups, part.state = [group], self.state
        muon, adamw = self._parts
        # Muon multiplies in bfloat16. Where that is emulated, it takes most of a training step.
        is_fast = has_bfloat16(self.param_groups[0]["params"][0].device)
        with nullcontext() if is_fast else Float32Instead():
            muon.step()
        adamw.step()
