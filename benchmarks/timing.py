"""What the benchmarks share."""

import platform
import time
from collections.abc import Callable, Mapping

from numpy._core._multiarray_umath import __cpu_features__


def best_seconds(jobs: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each job's least time. They take turns, so a busy spell hits all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def machine() -> str:
    vectors = [
        name for name in ("AVX2", "AVX512F", "AVX512VNNI", "ASIMD") if __cpu_features__[name]
    ]
    return f"{platform.machine()} with {', '.join(vectors)}; one thread"
