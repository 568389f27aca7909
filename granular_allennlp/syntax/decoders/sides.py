"""The best sequence of sides that forms a binary tree, for tetra-tags and hexatags.

Steps alternate between words and gaps. A word on the left deepens a stack, and a gap on the right
makes it shallower. The sides form a tree exactly when the depth stays at least 1 and ends at 1.
"""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.compiling import kernel

#: If the likeliest sides form no tree, the search is over trees with a stack no deeper than this.
#: It is exact up to twice as many words; treebanks need a depth of about 10.
MAX_DEPTH = 256


def best_sides(leanings: ArrayLike) -> NDArray[np.bool_]:
    """Whether each step is a right child. `leanings` is how much more it scores as one."""
    leanings = np.nan_to_num(np.asarray(leanings, np.float32)).astype(np.float64)
    if leanings.ndim != 1 or len(leanings) % 2 == 0:
        raise ValueError("there must be one leaning for each word and each gap")
    return _best_sides(leanings)


@numba.njit
def _change(step: int, is_right: bool) -> int:
    return -int(is_right) if step % 2 else int(not is_right)


@kernel
def _best_sides(leanings: NDArray[np.float64]) -> NDArray[np.bool_]:
    num_steps = len(leanings)
    sides = leanings > 0
    depth, lowest = 0, 1
    for step in range(num_steps):
        depth += _change(step, sides[step])
        lowest = min(lowest, depth)
    if depth == lowest == 1:
        return sides

    deepest = min(num_steps // 4 + 1, MAX_DEPTH)
    best = np.full(deepest + 2, -np.inf)
    best[0] = 0.0
    following = np.full(deepest + 2, -np.inf)
    choices = np.empty((num_steps, deepest + 1), np.bool_)
    for step in range(num_steps):
        left_change, right_change = _change(step, False), _change(step, True)
        for depth in range(1, deepest + 1):
            as_left = best[depth - left_change]
            as_right = best[depth - right_change] + leanings[step]
            choices[step, depth] = as_right > as_left
            following[depth] = max(as_left, as_right)
        best[:] = following
    depth = 1
    for step in range(num_steps - 1, -1, -1):
        sides[step] = choices[step, depth]
        depth -= _change(step, sides[step])
    return sides
