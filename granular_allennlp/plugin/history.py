"""A callback that records how training went, for learning curves and time costs."""

import json
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import override

HISTORY = "history.json"
#: An epoch keeps the losses of this many batches, evenly spaced.
_KEPT_LOSSES = 25


@TrainerCallback.register("granular_history")
class HistoryCallback(TrainerCallback):
    """Writes `history.json`, which has for each epoch:

    - `seconds` of training without validation: processor time, or the clock's on a GPU;
    - `dev`, the measures that pick the best epoch, and `is_best` so far;
    - for each head, some batches' `losses` a word, and the `loss_deviation` over all batches.
    """

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._epochs: list[dict[str, Any]] = []
        self._losses: dict[str, list[float]] = defaultdict(list)
        self._clock = time.process_time
        self._start = self._end = 0.0

    @override(check_signature=False)
    def on_start(self, trainer: GradientDescentTrainer, **kwargs: Any) -> None:
        if trainer.cuda_device.type == "cuda":
            self._clock = time.perf_counter
        self._start = self._end = self._clock()

    @override(check_signature=False)
    def on_batch(
        self,
        trainer: GradientDescentTrainer,
        batch_inputs: list[dict[str, Any]],
        batch_outputs: list[dict[str, Any]],
        *_: Any,
        is_training: bool,
        **kwargs: Any,
    ) -> None:
        if not is_training:
            return
        for inputs, outputs in zip(batch_inputs, batch_outputs, strict=True):
            rows = inputs.get("rows", [])
            for layer, loss in outputs.get("losses", {}).items():
                # A loss is a mean over rows, and a batch's rows are short or long together.
                if lengths := [len(row.words) for row in rows if layer in row.layer_names]:
                    self._losses[layer].append(float(loss) * len(lengths) / sum(lengths))
        self._end = self._clock()

    @override(check_signature=False)
    def on_epoch(
        self, trainer: GradientDescentTrainer, metrics: dict[str, Any], epoch: int, **kwargs: Any
    ) -> None:
        measures = (name for _, name in trainer._metric_tracker.tracked_metrics)
        self._epochs.append(
            {
                "seconds": round(self._end - self._start, 3),
                "dev": {name: round(metrics[f"validation_{name}"], 5) for name in measures},
                "is_best": metrics["best_epoch"] == epoch,
                "losses": {layer: _some(all_) for layer, all_ in self._losses.items()},
                "loss_deviation": {
                    layer: round(float(np.std(all_)), 5) for layer, all_ in self._losses.items()
                },
            }
        )
        self._losses.clear()
        self._start = self._end = self._clock()

    @override(check_signature=False)
    def on_end(self, trainer: GradientDescentTrainer, is_primary: bool, **kwargs: Any) -> None:
        if is_primary:
            Path(self.serialization_dir, HISTORY).write_text(json.dumps(self._epochs), "utf-8")

    @override
    def state_dict(self) -> dict[str, Any]:
        return {"epochs": self._epochs}

    @override
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._epochs = state_dict["epochs"]


def _some(losses: list[float]) -> list[float]:
    kept = np.linspace(0, len(losses) - 1, min(len(losses), _KEPT_LOSSES)).astype(int)
    return [float(f"{losses[batch]:.3g}") for batch in kept]
