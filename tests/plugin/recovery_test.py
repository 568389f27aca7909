"""The `granular_recovering` trainer, killed at the moments that AllenNLP's does not survive."""

import json
import os

import pytest
import torch
from allennlp.training import Checkpointer

from tests.support import train

SMALL = """{
  width:: 8, num_blocks:: 0, num_epochs:: 3, learning_rate:: 0.01, dropout:: 0.3,
  encoder:: 'bilstm',
  trainer+: {type: 'granular_recovering', callbacks+: [{type: 'granular_history'}]},
}"""
#: The loss falls, so the first epoch is the best and patience ends after the third.
FIRST_IS_BEST = "{num_epochs:: 5, trainer+: {validation_metric: '+loss', patience: 2}}"


class Killed(Exception):
    pass


def ending(folder):
    epochs = json.loads((folder / "out" / "history.json").read_text())
    return [(e["dev"], e["losses"]) for e in epochs], torch.load(folder / "out" / "best.th")


def kill_after_checkpoint(monkeypatch, epochs, damage=None):
    save = Checkpointer.save_checkpoint

    def save_and_die(self, trainer):
        is_fatal = trainer._epochs_completed == epochs
        if is_fatal and damage:
            self._keep_most_recent_by_count = None
        save(self, trainer)
        if is_fatal:
            if damage:
                damage(*self.find_latest_checkpoint())
            raise Killed

    monkeypatch.setattr(Checkpointer, "save_checkpoint", save_and_die)


def cut_short(weights, state):
    os.truncate(state, 1000)


@pytest.mark.parametrize(
    ("changes", "kills"),
    [
        (SMALL, [(1, cut_short), (2, cut_short), (3, None)]),
        (SMALL + FIRST_IS_BEST, [(1, None), (3, None)]),
    ],
    ids=["last_is_best", "first_is_best"],
)
def test_a_killed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch, changes, kills):
    train("pos_chunk", tmp_path / "whole", changes)
    for number, kill in enumerate(kills):
        with monkeypatch.context() as patches, pytest.raises(Killed):
            kill_after_checkpoint(patches, *kill)
            train("pos_chunk", tmp_path, changes, recover=number > 0)
    train("pos_chunk", tmp_path, changes, recover=True)
    (history, weights), (whole_history, whole_weights) = (
        ending(tmp_path),
        ending(tmp_path / "whole"),
    )
    assert len(history) == 3
    assert history == whole_history
    torch.testing.assert_close(weights, whole_weights, atol=0, rtol=0)
