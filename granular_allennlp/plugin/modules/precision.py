"""Matrix products in bfloat16, on the hardware that makes them faster."""

import torch


def bfloat16_products(device: torch.device, is_wanted: bool) -> torch.autocast:
    is_on = is_wanted and _has_bfloat16(device)
    return torch.autocast(device.type if is_on else "cpu", torch.bfloat16, enabled=is_on)


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
