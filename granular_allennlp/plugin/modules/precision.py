"""Matrix products in bfloat16, on the hardware that makes them faster."""

from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


def bfloat16_products(device: torch.device, is_wanted: bool) -> torch.autocast:
    is_on = is_wanted and has_bfloat16(device)
    return torch.autocast(device.type if is_on else "cpu", torch.bfloat16, enabled=is_on)


class Float32Instead(TorchFunctionMode):
    """Inside it, a call that asks for bfloat16 as its `dtype` gets float32."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if kwargs and kwargs.get("dtype") is torch.bfloat16:
            kwargs = kwargs | {"dtype": torch.float32}
        return func(*args, **kwargs or {})


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
