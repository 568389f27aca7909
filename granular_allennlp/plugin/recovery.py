"""A trainer that can be killed at any moment."""

import zipfile
from pathlib import Path

import torch
import torch.distributed as dist
from allennlp.common.file_utils import hardlink_or_copy
from allennlp.training import GradientDescentTrainer, Trainer
from allennlp.training.trainer import TrainerCheckpoint
from overrides import override


@Trainer.register("granular_recovering", constructor="from_partial_objects")
class RecoveringTrainer(GradientDescentTrainer):
    """AllenNLP's trainer, with these differences under `--recover`:

    - a checkpoint that was cut short gives way to the one before;
    - the best weights are kept, even if the kill came between a checkpoint and their copy;
    - a run that had run out of patience does not train one more epoch;
    - dropout goes on as it would have, so one CPU process ends with an unbroken run's weights.
    """

    @override
    def get_checkpoint_state(self) -> TrainerCheckpoint | None:
        if checkpoint := super().get_checkpoint_state():
            checkpoint.trainer_state["random_state"] = torch.get_rng_state()
        return checkpoint

    @override
    def _maybe_restore_checkpoint(self) -> None:
        if self._checkpointer is None:
            return
        if self._primary:
            while (files := self._checkpointer.find_latest_checkpoint()) and not all(
                map(zipfile.is_zipfile, files)
            ):
                for file in files:
                    Path(file).unlink(missing_ok=True)
        if self._distributed:
            dist.barrier()
        super()._maybe_restore_checkpoint()
        if not (files := self._checkpointer.find_latest_checkpoint()):
            return
        torch.set_rng_state(torch.load(files[1], "cpu", mmap=True)["random_state"])
        if not self._start_after_epochs_completed:
            return
        best = Path(files[0]).with_name("best.th")
        self._best_model_filename = str(best)
        ends_epoch = not self._start_after_batches_in_epoch_completed
        is_best = ends_epoch and self._metric_tracker.is_best_so_far()
        if is_best and self._primary and self._moving_average is None:
            best.unlink(missing_ok=True)
            hardlink_or_copy(files[0], best)
        if self._metric_tracker.should_stop_early():
            self._num_epochs = self._start_after_epochs_completed
