"""numba's disk cache saves seconds at each start, but must never stop a result."""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class _Cache(FunctionCache):
    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first ready its whole compiler, which takes longer than the rest of a start.
        rtsys.initialize(context)
        try:
            if found := self._load_overload(signature, context):
                return found
        except EOFError, OSError, pickle.UnpicklingError:
            with suppress(OSError):
                self.flush()
        _announce()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


@cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("Compiling for this processor. Later runs skip this.", file=sys.stderr)


def kernel[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that Python calls. Those that it calls need only `numba.njit`."""
    compiled: Any = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # No folder can be written to.
        compiled._cache = _Cache(function)
    return compiled
