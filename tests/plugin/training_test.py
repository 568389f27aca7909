"""AllenNLP's commands, with our plugin."""

import gzip
import json

import pytest
import torch
from allennlp.commands.train import train_model_from_file

from granular_allennlp.plugin.data.curriculum import CurriculumLoader
from granular_allennlp.plugin.model import GranularModel
from tests.support import FIXTURES, command, config_file, train

SMALL = "{width:: 16, num_blocks:: 1, num_epochs:: 3, learning_rate:: 0.01}"
PLUGIN = ("--include-package", "granular_allennlp")


def evaluate(archive, data, folder, *options):
    output = folder / "scores.json"
    done = command(
        "allennlp", "evaluate", archive, data, "--output-file", output, *PLUGIN, *options
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(output.read_text())


class Killed(Exception):
    pass


@pytest.mark.parametrize("steps_before_kill", [13, 19])
def test_recovery_goes_on_with_the_batches_that_were_left(tmp_path, monkeypatch, steps_before_kill):
    steps, choices, limit = [], [], None
    forward, choose = GranularModel.forward, CurriculumLoader.choose_partners

    def watched_forward(self, **batch):
        if self.training:
            if len(steps) == limit:
                raise Killed
            rows = batch["rows"]
            steps.append([row.words for row in rows if row.corpus == rows[0].corpus])
        return forward(self, **batch)

    def watched_choose(self, anchors, candidates, pairing):
        choices.append(candidates)
        return choose(self, anchors, candidates, pairing)

    monkeypatch.setattr(GranularModel, "forward", watched_forward)
    monkeypatch.setattr(CurriculumLoader, "choose_partners", watched_choose)
    changes = SMALL + "{trainer+: {checkpointer+: {save_every_num_batches: 1}}}"
    train("pos_chunk", tmp_path / "whole", changes)
    whole, num_choices = steps.copy(), len(choices)

    steps.clear()
    choices.clear()
    limit = steps_before_kill
    with pytest.raises(Killed):
        train("pos_chunk", tmp_path, changes)
    limit = None
    train_model_from_file(tmp_path / "config.jsonnet", tmp_path / "out", recover=True)
    assert steps == whole
    # Replayed batches cost no inference. The batch that was killed may be chosen twice.
    assert len(choices) - num_choices in (0, 1)


def test_two_processes_learn_what_one_does_and_validate_on_every_row(tmp_path):
    # Nothing random. Eight training batches, and three in validation, so one process fills in.
    plain = """{
      encoder:: 'bilstm', dropout:: 0, batch_size:: 16,
      embeddings+:: {words+: {embedder+: {word_dropout: 0}}},
      trainer+: {optimizer: {type: 'sgd', lr: 0.01}},
      validation_data_loader+: {batch_size: 6},
    }"""
    config = config_file(
        "pos_sbd", tmp_path, SMALL + plain + "{distributed: {cuda_devices: [-1, -1]}}"
    )
    done = command("allennlp", "train", config, "-s", tmp_path / "out", *PLUGIN, cwd=tmp_path)
    assert done.returncode == 0, done.stderr.decode()
    assert b"finishing validation early" not in done.stdout + done.stderr
    trained = json.loads((tmp_path / "out" / "metrics.json").read_text())
    data = json.dumps({"gum": "gum/dev", "iwslt": "iwslt2012_ted/dev2012"})
    alone = evaluate(tmp_path / "out" / "model.tar.gz", data, tmp_path)
    for name in ("xpos_accuracy", "boundary_accuracy", "period_f1"):
        assert trained[f"best_validation_{name}"] == pytest.approx(alone[name])
    twice = "{trainer+: {num_gradient_accumulation_steps: 2}}"
    folders = tmp_path / "out", train("pos_sbd", tmp_path / "one", SMALL + plain + twice).parent
    torch.testing.assert_close(*(torch.load(f / "best.th") for f in folders), atol=1e-4, rtol=0)


def test_evaluate_takes_one_path_and_the_training_loader(tmp_path):
    """With no validation loader in the config, AllenNLP evaluates with the training one."""
    archive = train("pos_chunk", tmp_path, SMALL + "{validation_data_loader:: null}")
    trained = json.loads((archive.parent / "metrics.json").read_text())
    scores = evaluate(archive, FIXTURES / "dev/sample.conllu", tmp_path, "--batch-size", 3)
    assert scores.keys() == {"xpos_accuracy", "loss"}
    assert scores["xpos_accuracy"] == trained["best_validation_xpos_accuracy"]


def test_the_demo_learns(archive):
    trained = json.loads((archive.parent / "metrics.json").read_text())
    assert trained["best_validation_xpos_accuracy"] > 0.8


def test_an_archive_holds_no_environment_value(tmp_path, monkeypatch):
    corpora = FIXTURES.copy(tmp_path / "private-folder")
    monkeypatch.setenv("GRANULAR_DATA", str(corpora))
    paths = "{train_data_path: {gum: 'train'}, validation_data_path: {gum: 'dev'}}"
    changes = f"{{train_corpora:: ['gum'], trees:: {{dependencies: 'projective'}}}} + {paths}"
    archive = train("trees/pairs", tmp_path, changes + "{num_epochs:: 1}")
    assert b"private-folder" not in gzip.decompress(archive.read_bytes())
