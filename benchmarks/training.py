"""Training speed: python benchmarks/training.py [--scale paper|cpu] [--rounds N]

It needs GRANULAR_DATA. Models have the sizes of that scale of the studies, with words and
characters as their embeddings. Each takes an epoch of AllenNLP's trainer in turn, on a share of the
corpora, and the least processor time after the first epoch counts.
"""

import argparse
import json
import logging
import os
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory

import _jsonnet
import torch
from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.util import prepare_environment
from allennlp.training import GradientDescentTrainer
from timing import best_seconds, machine

from granular_allennlp.plugin.data.fields import row_of
from granular_allennlp.study.plan import STUDIES

type Build = Callable[..., GradientDescentTrainer]

FREE_DATA = """{
  pos_corpora:: ['gum'],
  corpora+:: {gum+: {train: 'gum/train[:10%]'}, conll2000+: {train: 'conll2000/train.txt[:10%]'}},
  embeddings:: {words: embedders.words(), characters: embedders.characters()},
}"""


def trainer_of(system: str, scale: str, changes: str, folder: str) -> GradientDescentTrainer:
    code = f"""
    local embedders = import '../embedders.libsonnet';
    local study = (import 'study.libsonnet') + {{scale_name:: '{scale}'}};
    study.catalogue['{system}'].config + {FREE_DATA} + {changes}"""
    params = Params(json.loads(_jsonnet.evaluate_snippet(str(STUDIES / "benchmark"), code)))
    params.params["trainer"] |= {"cuda_device": -1, "num_epochs": 100}
    prepare_environment(params)
    trainer = TrainModel.from_params(params, serialization_dir=folder, local_rank=0).trainer
    for callback in trainer._callbacks:
        callback.on_start(trainer)
    return trainer


def epoch_seconds(trainers: dict[str, GradientDescentTrainer], rounds: int) -> dict[str, float]:
    jobs = {name: partial(trainer._train_epoch, 0) for name, trainer in trainers.items()}
    best_seconds(jobs, rounds=1)
    return best_seconds(jobs, rounds, clock=time.process_time)


def candidates(build: Build, rounds: int) -> None:
    print("\n| encoder | J = 1, seconds | J = 4 | J = 8 |\n|---|---|---|---|")
    for encoder in ("transformer", "bilstm"):
        trainers = {
            size: build(f"pos_chunk.{encoder}", changes=f"{{num_candidates:: {size}}}")
            for size in "148"
        }
        one, four, eight = epoch_seconds(trainers, rounds).values()
        print(f"| {encoder} | {one:.1f} | {four / one:.2f} times | {eight / one:.2f} times |")


def taggers(build: Build, rounds: int) -> None:
    print("\n| task | parameters | `crf_tagger`, words a second | ours | ratio |")
    print("|---|---|---|---|---|")
    for task in ("pos", "chunk"):
        trainers = {
            name: build(f"{task}.{name}", changes="{encoder:: 'bilstm'}")
            for name in ("crf_tagger", "single_task")
        }
        rows = map(row_of, trainers["single_task"].data_loader.iter_instances())
        words = sum(len(row.words) for row in rows)
        sizes = {
            sum(part.numel() for part in trainer.model.parameters() if part.requires_grad)
            for trainer in trainers.values()
        }
        if len(sizes) > 1:
            raise SystemExit(f"the taggers differ in size: {sizes}")
        theirs, ours = epoch_seconds(trainers, rounds).values()
        print(
            f"| {task} | {sizes.pop():,} | {words / theirs:,.0f} | {words / ours:,.0f} "
            f"| {theirs / ours:.2f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", choices=["paper", "cpu"], default="paper")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only", choices=["candidates", "taggers"])
    arguments = parser.parse_args()
    if not os.environ.get("GRANULAR_DATA"):
        raise SystemExit("set GRANULAR_DATA to the folder of corpora")
    logging.disable(logging.WARNING)
    torch.set_num_threads(1)
    print(machine())
    with TemporaryDirectory() as folder:
        build = partial(trainer_of, scale=arguments.scale, folder=folder)
        for measure in (candidates, taggers):
            if arguments.only in (None, measure.__name__):
                measure(build, arguments.rounds)


if __name__ == "__main__":
    main()
