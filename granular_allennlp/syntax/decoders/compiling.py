"""numba's disk cache saves seconds at each start, but must never stop a result."""

import pickle
from collections.abc import Callable
from functools import wraps

import numba


def kernel[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that Python calls. Those that it calls need only `numba.njit`."""
    try:
        compiled = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # No folder can be written to.
        return numba.njit(nogil=True)(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return compiled(*args, **kwargs)
        except EOFError, pickle.UnpicklingError:  # A cache file was cut off; this discards it.
            compiled.recompile()
            return compiled(*args, **kwargs)

    return call
