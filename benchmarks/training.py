"""Training speed on one core: python benchmarks/training.py candidates|taggers|features

It needs GRANULAR_DATA. Models have the sizes of one scale of the studies, and learn from GUM and
CoNLL-2000. They take turns at a few batches of an epoch in AllenNLP's trainer, so a busy spell hits
all alike. The times are the processor's, and include making the batches.
"""

import argparse
import json
import logging
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat
from tempfile import TemporaryDirectory
from typing import Any

import _jsonnet
import torch
from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.util import prepare_environment
from timing import machine

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp.study.plan import STUDIES

BATCHES_A_TURN = 4


@dataclass
class Learner:
    """A system of the studies, with `changes` to its config."""

    system: str
    changes: str
    seconds: float = 0.0
    words: int = 0

    def build(self, scale: str, folder: str) -> None:
        code = f"""
        local embedders = import '../embedders.libsonnet';
        local study = (import 'study.libsonnet') + {{scale_name:: '{scale}'}};
        study.catalogue['{self.system}'].config + {{
          pos_corpora:: ['gum'],
          embeddings:: {{words: embedders.words(), characters: embedders.characters()}},
          trainer+: {{cuda_device: -1, checkpointer: null}},
        }} + {self.changes}"""
        params = Params(json.loads(_jsonnet.evaluate_snippet(str(STUDIES / "benchmark"), code)))
        prepare_environment(params)
        self.trainer = TrainModel.from_params(
            params, serialization_dir=folder, local_rank=0
        ).trainer
        for callback in self.trainer._callbacks:
            callback.on_start(self.trainer)
        self.loader = self.trainer.data_loader
        self._batches = self._counted()

    def train(self, num_batches: int) -> None:
        self.trainer.data_loader = islice(self._batches, num_batches)
        start = time.process_time()
        self.trainer._train_epoch(0)
        self.seconds += time.process_time() - start

    def _counted(self) -> Iterator[dict[str, Any]]:
        for batch in chain.from_iterable(repeat(self.loader)):
            self.words += sum(len(row.words) for row in batch["rows"])
            yield batch


def race(
    learners: list[Learner], arguments: argparse.Namespace, *, after_epoch: bool = False
) -> None:
    with TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for learner in learners:
            learner.build(arguments.scale, folder)
            learner.train(len(learner.loader) if after_epoch else BATCHES_A_TURN)
            learner.seconds, learner.words = 0.0, 0
        for turn in range(arguments.turns):
            # Whichever goes first pays for compiling the kernels of a new shape.
            first = turn % len(learners)
            for learner in learners[first:] + learners[:first]:
                learner.train(BATCHES_A_TURN)


def candidates(arguments: argparse.Namespace) -> None:
    print("| encoder | J = 1, seconds an epoch | J = 4 | J = 8 |\n|---|---|---|---|")
    for encoder in ("transformer", "bilstm"):
        learners = [Learner(f"pos_chunk.{encoder}", f"{{num_candidates:: {j}}}") for j in (1, 4, 8)]
        race(learners, arguments)
        one, four, eight = (learner.seconds for learner in learners)
        epoch = one * len(learners[0].loader) / (arguments.turns * BATCHES_A_TURN)
        print(f"| {encoder} | {epoch:.0f} | {four / one:.2f} times | {eight / one:.2f} times |")


def taggers(arguments: argparse.Namespace) -> None:
    print("| task | parameters | `crf_tagger`, words a second | ours | ratio |")
    print("|---|---|---|---|---|")
    for task in ("pos", "chunk"):
        names = ("crf_tagger", "single_task")
        learners = [Learner(f"{task}.{name}", "{encoder:: 'bilstm'}") for name in names]
        race(learners, arguments)
        (size,) = {
            sum(part.numel() for part in learner.trainer.model.parameters() if part.requires_grad)
            for learner in learners
        }
        theirs, ours = (learner.words / learner.seconds for learner in learners)
        print(f"| {task} | {size:,} | {theirs:,.0f} | {ours:,.0f} | {ours / theirs:.2f} |")


def features(arguments: argparse.Namespace) -> None:
    """A later epoch of a tagger over a frozen encoder, on a part of GUM."""
    frozen = f"embedders.transformer({json.dumps(arguments.encoder)}, train=false)"
    no_dropout = "{hidden_dropout_prob: 0, attention_probs_dropout_prob: 0}"
    rest = "model+: {bfloat16: true}, corpora+:: {gum+: {train: 'gum/train[:10%]'}}"
    learners = [
        Learner("pos.single_task", f"{{embeddings:: {{encoder: {part}}}, {rest}}}")
        for part in (
            f"{frozen} + {{embedder+: {{transformer_kwargs: {no_dropout}}}}}",
            f"embedders.cached({frozen}, bfloat16=true)",
        )
    ]
    race(learners, arguments, after_epoch=True)
    plain, cached = (learner.words / learner.seconds for learner in learners)
    print("| uncached, words a second | cached | ratio |\n|---|---|---|")
    print(f"| {plain:,.0f} | {cached:,.0f} | {cached / plain:.1f} |")


def main() -> None:
    measures = {measure.__name__: measure for measure in (candidates, taggers, features)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--scale", choices=["paper", "cpu"], default="paper")
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument(
        "--encoder", default="FacebookAI/roberta-base", help="for features, which downloads it"
    )
    arguments = parser.parse_args()
    if not os.environ.get("GRANULAR_DATA"):
        raise SystemExit("set GRANULAR_DATA to the folder of corpora")
    logging.disable(logging.WARNING)
    torch.set_num_threads(1)
    print(machine())
    measures[arguments.measure](arguments)


if __name__ == "__main__":
    main()
