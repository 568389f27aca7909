"""Gives each unfinished run a process, as cores or GPUs come free."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

from tqdm import tqdm

from granular_allennlp.study.plan import Study
from granular_allennlp.study.runs import Run, record_config

_REFRESH_SECONDS = 2


def run_all(study: Study, runs: list[Run], jobs: int | None) -> None:
    """A run that fails leaves its reason, and is tried again the next time."""
    waiting = [run for run in runs if run.result() is None]
    if not waiting:
        return
    for run in waiting:
        run.error_file.unlink(missing_ok=True)
    free = devices(jobs)
    context = _context(uses_gpu=free[0] >= 0)
    environment = dict(os.environ)
    if study.uses_sample:
        environment.pop("GRANULAR_DATA", None)
    running: dict[Run, tuple[Any, int, float]] = {}
    done = len(runs) - len(waiting)
    bar = tqdm(total=len(runs), initial=done, unit="run", disable=None, leave=False)

    def end(run: Run, how: str) -> None:
        nonlocal done
        done += 1
        bar.update()
        bar.write(f"[{done}/{len(runs)}] {run}: {how}", file=sys.stderr)

    try:
        while waiting or running:
            for run in waiting.copy():
                system = study.systems[run.name]
                start = run.start(system)
                if not free or start in waiting or start in running:
                    continue
                waiting.remove(run)
                record_config(study, run)
                if start and start.result() is None:
                    end(run, _failure(run, f"it starts from {start}, which failed"))
                    continue
                device = free.pop(0)
                process = context.Process(target=_work, args=(run, system, device, environment))
                with _interrupts_held():
                    process.start()
                    running[run] = process, device, time.monotonic()
            bar.set_postfix_str(", ".join(map(_progress, running)))
            if running:
                wait([process.sentinel for process, *_ in running.values()], _REFRESH_SECONDS)
            for run, (process, device, began) in running.copy().items():
                if (status := process.exitcode) is None:
                    continue
                del running[run]
                free.append(device)
                if run.result() is None:
                    end(run, _failure(run, f"its process ended with status {status}"))
                else:
                    end(run, f"done in {tqdm.format_interval(time.monotonic() - began)}")
    finally:
        bar.close()
        for process, *_ in running.values():
            process.kill()
            process.join()


def devices(jobs: int | None) -> list[int]:
    """A device for each run at a time: the visible GPUs in turn, or -1 for a core."""
    import torch

    if gpus := torch.cuda.device_count():
        return [job % gpus for job in range(jobs or gpus)]
    return [-1] * (jobs or os.process_cpu_count() or 1)


def _context(*, uses_gpu: bool) -> Any:
    """Importing AllenNLP takes longer than a run on the sample. CUDA does not survive a fork."""
    if uses_gpu:
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["granular_allennlp.study.worker", "torch._dynamo"])
    return context


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started here inherits the block on Ctrl-C, and so prints no traceback."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(*arguments: Any) -> None:
    """So that only the runs' processes import AllenNLP."""
    from granular_allennlp.study.worker import work

    work(*arguments)


def _failure(run: Run, reason: str) -> str:
    """`reason` stands unless the run has left its own."""
    if not run.error_file.exists():
        run.error_file.write_text(reason, "utf-8")
    return f"failed: {run.error_file.read_text('utf-8')}"


def _progress(run: Run) -> str:
    return f"{run} epoch {len(list(run.folder.glob('metrics_epoch_*.json'))) + 1}"
