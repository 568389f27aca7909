"""Trains and scores one run, in a process of its own."""

import json
import os
import sys
import threading
import timeit
import traceback
from collections import defaultdict
from dataclasses import astuple
from multiprocessing import parent_process
from time import process_time
from typing import Any

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.plugins import import_plugins
from allennlp.models.archival import CONFIG_NAME, load_archive

from granular_allennlp.plugin.data.curriculum import CurriculumLoader
from granular_allennlp.plugin.data.fields import row_of
from granular_allennlp.plugin.data.locations import Location
from granular_allennlp.plugin.history import HISTORY
from granular_allennlp.plugin.predictor import GranularPredictor
from granular_allennlp.study.plan import System
from granular_allennlp.study.runs import Run

_TIMING_ROUNDS = 3


def work(run: Run, system: System, device: int, environment: dict[str, str]) -> None:
    """Leaves the run's result, or the reason why it has none. `device` is a GPU's number or -1."""
    os.environ.clear()
    os.environ.update(environment)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    torch.set_num_threads(1)
    with run.log.open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    try:
        if device >= 0:
            torch.cuda.set_device(device)
        # Missing test data is reported now, and not after hours of training.
        for path in system.test_data_path.values():
            Location.find(path)
        train(run, system, device)
        run.result_file.write_text(json.dumps(score(run, system, device)), "utf-8")
    except Exception as error:  # A config can name any module, so it can fail in any way.
        traceback.print_exc()
        reason = str(error).strip().partition("\n")[0]
        run.error_file.write_text(reason or type(error).__name__, "utf-8")
        sys.exit(1)
    for checkpoint in run.checkpoints():
        checkpoint.unlink()


def _end_with_parent() -> None:
    """Otherwise a study that is killed and started again would train a run twice at once."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def train(run: Run, system: System, device: int) -> None:
    import_plugins()
    config = run.config(system)
    trainer = config["trainer"]
    trainer |= {"type": "granular_recovering", "cuda_device": device}
    trainer["callbacks"] = [*trainer.get("callbacks", []), {"type": "granular_history"}]
    params, recover = Params(config), bool(run.checkpoints())
    if recover:
        # `check_configs` has compared the settings. The device and the folder may have changed.
        params.to_file(str(run.folder / CONFIG_NAME))
    train_model(params, run.folder, recover=recover, force=not recover, file_friendly_logging=True)


@torch.no_grad()
def score(run: Run, system: System, device: int) -> dict[str, Any]:
    """The run's `epochs`, and for each measure the `counts` of each test row, in order."""
    archive = load_archive(run.folder, cuda_device=device)
    model: Any = archive.model.eval()
    reader = archive.validation_dataset_reader
    loader = CurriculumLoader(reader, {**system.test_data_path}, batch_size=64, shuffle=False)
    loader.index_with(model.vocab)
    loader.set_target_device(next(model.parameters()).device)
    analyses: dict[int, dict[str, Any]] = {}
    for batch in loader:
        analyses |= zip(map(id, batch["rows"]), model(batch["tokens"])["analyses"], strict=True)
    rows, counts = list(map(row_of, loader.iter_instances())), defaultdict(list)
    for row in rows:
        for measure, own in model.metric.count_row(row, analyses[id(row)]).items():
            counts[measure].append(astuple(own))

    result = {"epochs": json.loads((run.folder / HISTORY).read_bytes()), "counts": counts}
    if system.is_timed:
        analyser = GranularPredictor(model.cpu(), reader).analyser
        sentences = [row.words for row in rows]
        timer = timeit.Timer(lambda: analyser(sentences), timer=process_time)
        result["sentences_per_second"] = len(rows) / min(timer.repeat(_TIMING_ROUNDS, 1))
    return result
