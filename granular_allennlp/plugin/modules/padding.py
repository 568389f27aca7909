"""Spares the encoders most of a batch's padding."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

#: On a CPU, one more call of the encoders costs about as much as this many padded words.
_WORDS_PER_CALL = 250
#: Torch compiles its CPU kernels for each new shape, so groups are sized in these steps.
_ROW_STEP, _WORD_STEP = 8, 4


def by_length(
    function: Callable[[Tensor, int], dict[str, Tensor]], mask: Tensor
) -> dict[str, Tensor]:
    """Call `function(row_numbers, longest)` on groups of similar length, and join the results.

    A row and its partner differ in length, so over half of a paired batch can be padding.
    """
    if not mask.is_cpu:  # On a GPU, calls cost more than padding does.
        return function(torch.arange(len(mask), device=mask.device), mask.size(1))
    lengths, order = mask.sum(1).sort(stable=True)
    sizes = lengths.numpy(force=True)
    sizes = np.minimum(sizes + -sizes % _WORD_STEP, mask.size(1))
    ends = _group_ends(sizes)
    parts = [
        function(order[start:end], int(sizes[end - 1]))
        for start, end in zip([0, *ends], ends, strict=False)
    ]
    joined = {
        name: torch.cat([pad(p[name], (0, 0, 0, mask.size(1) - p[name].size(1))) for p in parts])
        for name in parts[0]
    }
    return {name: values.index_select(0, order.argsort()) for name, values in joined.items()}


def _group_ends(sizes: np.ndarray) -> list[int]:
    """Cut ascending lengths where that saves the most padding, while it saves enough."""
    cuts = np.arange(_ROW_STEP, len(sizes), _ROW_STEP)
    savings = cuts * (sizes[-1] - sizes[cuts - 1])
    if savings.max(initial=0) <= _WORDS_PER_CALL:
        return [len(sizes)]
    cut = int(cuts[savings.argmax()])
    return [*_group_ends(sizes[:cut]), *(cut + end for end in _group_ends(sizes[cut:]))]
