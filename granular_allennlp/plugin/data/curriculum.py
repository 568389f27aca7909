"""The data loader that chooses partners with the model, and the callback that hands it over."""

import math
import os
import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import batched, chain, islice
from typing import Any, cast

import numpy as np
import torch
import torch.distributed as dist
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance, Vocabulary
from allennlp.data.data_loaders import allennlp_collate
from allennlp.data.dataset_readers.dataset_reader import DatasetReaderInput
from allennlp.nn.util import move_to_device
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import override

from granular_allennlp.plugin.data.fields import row_of
from granular_allennlp.plugin.data.pairing import Pairing, RowKind, cross_entropies, plan_pairings
from granular_allennlp.plugin.data.spool import Spool
from granular_allennlp.plugin.model import GranularModel

PAIRINGS = ("shared", "crossed", "off")
#: Lengths are scaled by up to this share before sorting, so that batches differ between epochs.
_LENGTH_NOISE = 0.15


@DataLoader.register("granular_curriculum")
class CurriculumLoader(DataLoader):
    """Batches each corpus by length, and adds a partner to each row that lacks a task's labels.

    Until the `granular_curriculum` callback attaches it to a trainer, as in validation and
    `allennlp evaluate`, it gives every row once and pairs nothing.

    # Parameters

    batch_size : rows in a batch, before partners are added.
    batch_words : in training, a batch also ends once it has this many words.
    tasks : each task's layers, of which the first names its tower. With none, nothing is paired.
    pairing : `shared` (both towers read both rows), `crossed` (each reads its own) or `off`.
    num_candidates : J, the rows drawn for each anchor. With 1 the partner is random.
    rows_per_epoch : limits for the corpora named. Each epoch goes on where the last one stopped.
    spool_directory : keep the rows in a temporary file there, not in memory. Batches are the same.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: DatasetReaderInput,
        *,
        batch_size: int,
        batch_words: int | None = None,
        tasks: dict[str, list[str]] | None = None,
        pairing: str = "shared",
        num_candidates: int = 4,
        rows_per_epoch: dict[str, int] | None = None,
        spool_directory: str | None = None,
        shuffle: bool = True,
    ) -> None:
        self._tasks = tasks or {}
        self._towers: dict[str, str] = {}
        self._limits = rows_per_epoch or {}
        if pairing not in PAIRINGS:
            raise ConfigurationError(f"pairing is one of {', '.join(PAIRINGS)}, not {pairing!r}")
        if min(batch_size, batch_words or 1, num_candidates, *self._limits.values()) < 1:
            raise ConfigurationError("batch sizes, num_candidates and rows_per_epoch start at 1")
        self._batch_size = batch_size
        self._batch_words = batch_words or math.inf
        self._is_crossed = pairing == "crossed"
        self._num_candidates = num_candidates
        self._shuffle = shuffle
        # Drawn from `random_seed`, so it is the same in every process and after `--recover`.
        self._seed = random.getrandbits(32)
        self._rank, self._world_size = (
            (dist.get_rank(), dist.get_world_size()) if is_distributed() else (0, 1)
        )

        # Every process holds all the rows, to draw partners from, and takes its share of batches.
        reader._set_distributed_info(None)
        self._instances: Spool | list[Instance] = (
            Spool(reader, spool_directory) if spool_directory else []
        )
        self._kinds: list[RowKind] = []
        self._corpora: dict[str, list[int]] = {}
        lengths, shared_kind = [], cache(RowKind)
        for index, instance in enumerate(reader.read(data_path)):
            row = row_of(instance)
            self._instances.append(instance)
            self._kinds.append(shared_kind(row.corpus, row.layer_names))
            self._corpora.setdefault(row.corpus, []).append(index)
            lengths.append(len(row.words))
        self._lengths = np.array(lengths)
        self._pairings = {} if pairing == "off" else plan_pairings(self._kinds, self._tasks)

        self._vocab: Vocabulary | None = None
        self._device: torch.device | None = None
        self._model: GranularModel | None = None
        self._is_replaying: Callable[[], bool] = bool
        self._epoch = 0

    def attach(self, model: GranularModel, is_replaying: Callable[[], bool] = bool) -> None:
        """Start pairing. While `is_replaying()`, batches are thrown away, so none is built."""
        for corpus in self._limits.keys() - self._corpora.keys():
            raise ConfigurationError(f"rows_per_epoch names {corpus!r}, which is not a corpus")
        for task, layers in self._tasks.items():
            for layer in layers:
                if layer not in model.heads:
                    raise ConfigurationError(f"tasks: the model has no head for {layer!r}")
            self._towers[task] = model.heads[layers[0]].tower
        for pair in self._pairings.values():
            own, other = self._towers[pair.anchor_task], self._towers[pair.partner_task]
            if self._is_crossed and own == other:
                raise ConfigurationError("crossed pairing needs a tower for each task")
            widths = {model.towers.named[tower].widths[0] for tower in (own, other)}
            if self._num_candidates > 1 and len(widths) > 1:
                raise ConfigurationError(
                    "Eq. 11 needs first encoders of equal width in both towers"
                )
        self._model, self._is_replaying = model, is_replaying

    @override
    def iter_instances(self) -> Iterator[Instance]:
        return iter(self._instances)

    @override
    def index_with(self, vocab: Vocabulary) -> None:
        self._vocab = vocab

    @override
    def set_target_device(self, device: torch.device) -> None:
        self._device = device

    @override
    def __len__(self) -> int:
        # The trainer sizes its schedule with this before the model is attached.
        plan = self._training_batches(0) if self._is_curriculum else self._plain_batches()
        return -(-len(plan) // self._world_size)

    @override(check_signature=False)
    def __iter__(self) -> Iterator[dict[str, Any]]:
        epoch, self._epoch = self._epoch, self._epoch + 1
        is_attached = self._model is not None
        plan = self._training_batches(epoch) if is_attached else self._plain_batches()
        # All stop when one process runs out, so the last step is filled with unscored repeats.
        for number in range(
            self._rank, len(plan) + -len(plan) % self._world_size, self._world_size
        ):
            if self._is_replaying():
                yield {}
                continue
            rows = plan[number % len(plan)]
            pairing = self._pairings.get(self._kinds[rows[0]].corpus) if is_attached else None
            batch = self._pair(rows, pairing, epoch, number) if pairing else self._collate(rows)
            if number >= len(plan):
                del batch["rows"]
            if self._is_curriculum and not is_attached:
                batch["lacks_callback"] = True
            yield batch

    @property
    def _is_curriculum(self) -> bool:
        """Whether this loader is set up to train, which takes the callback."""
        return self._model is not None or self._shuffle

    def _plain_batches(self) -> list[tuple[int, ...]]:
        """Every row once, by length. A row of each kind leads, so one batch tries all heads."""
        kinds = {kind.layer_names: index for index, kind in enumerate(self._kinds)}
        order = dict.fromkeys([*kinds.values(), *self._lengths.argsort(stable=True).tolist()])
        return list(batched(order, self._batch_size, strict=False))

    def _training_batches(self, epoch: int) -> list[tuple[int, ...]]:
        generator = np.random.default_rng([self._seed, 0, epoch])
        plan: list[tuple[int, ...]] = []
        for corpus in self._corpora:
            rows = self._rows_of_epoch(corpus, epoch)
            noise = generator.uniform(-1, 1, len(rows)) * _LENGTH_NOISE * self._shuffle
            order = rows[np.argsort(self._lengths[rows] * (1 + noise), stable=True)]
            plan += self._cut(order)
        return [plan[i] for i in generator.permutation(len(plan))] if self._shuffle else plan

    def _cut(self, rows: np.ndarray) -> Iterator[tuple[int, ...]]:
        totals, start = np.concatenate([[0], self._lengths[rows].cumsum()]).astype(float), 0
        while start < len(rows):
            end = min(
                start + self._batch_size, totals.searchsorted(totals[start] + self._batch_words)
            )
            yield tuple(rows[start:end].tolist())
            start = end

    def _rows_of_epoch(self, corpus: str, epoch: int) -> np.ndarray:
        rows = self._corpora[corpus]
        size = min(len(rows), self._limits.get(corpus, len(rows)))
        sweep, start = divmod(epoch * size, len(rows))
        sweeps = (
            np.random.default_rng([self._seed, 1, sweep + n]).permutation(rows) for n in (0, 1)
        )
        return np.fromiter(islice(chain.from_iterable(sweeps), start, start + size), np.int64)

    def _pair(self, anchors: tuple[int, ...], pairing: Pairing, *step: int) -> dict[str, Any]:
        generator = np.random.default_rng([self._seed, 2, *step])
        draws = generator.integers(len(pairing.pool), size=(len(anchors), self._num_candidates))
        candidates = [[pairing.pool[draw] for draw in row] for row in draws.tolist()]
        partners = self.choose_partners(anchors, candidates, pairing)
        batch = self._collate((*anchors, *partners))
        if self._is_crossed:
            batch["reads"] = {
                self._towers[pairing.anchor_task]: slice(len(anchors)),
                self._towers[pairing.partner_task]: slice(len(anchors), None),
            }
        return batch

    def choose_partners(
        self, anchors: tuple[int, ...], candidates: list[list[int]], pairing: Pairing
    ) -> list[int]:
        """For each anchor, the one of its candidates with the lowest cost under Eq. 11."""
        if self._num_candidates == 1:
            return [row for (row,) in candidates]
        assert self._model is not None
        was_training = self._model.training
        self._model.eval()
        with torch.no_grad():
            own = self._model.first_states(self._tokens(anchors), self._towers[pairing.anchor_task])
            others = self._model.first_states(
                self._tokens(tuple(chain.from_iterable(candidates))),
                self._towers[pairing.partner_task],
            )
        self._model.train(was_training)
        costs = cross_entropies(*own, *(part.unflatten(0, (len(anchors), -1)) for part in others))
        return [row[best] for row, best in zip(candidates, costs.argmin(1).tolist(), strict=True)]

    def _tokens(self, rows: tuple[int, ...]) -> Any:
        return self._collate(rows, only="tokens")["tokens"]

    def _collate(self, rows: tuple[int, ...], only: str | None = None) -> dict[str, Any]:
        if self._vocab is None:
            raise ValueError("call index_with(vocab) before iterating over the loader")
        instances = [self._instances[row] for row in rows]
        for instance in instances:
            instance.index_fields(self._vocab)
        if only:
            instances = [Instance({only: instance[only]}) for instance in instances]
        batch = allennlp_collate(instances)
        return batch if self._device is None else move_to_device(batch, self._device)


@TrainerCallback.register("granular_curriculum")
class CurriculumCallback(TrainerCallback):
    """AllenNLP builds loaders before the model; this joins them once training starts."""

    @override(check_signature=False)
    def on_start(self, trainer: GradientDescentTrainer, **kwargs: Any) -> None:
        super().on_start(trainer, **kwargs)

        def is_replaying() -> bool:
            """After `--recover`, the trainer skips finished batches by fetching them."""
            done = (trainer._epochs_completed, trainer._batches_in_epoch_completed)
            return done < (
                trainer._start_after_epochs_completed,
                trainer._start_after_batches_in_epoch_completed,
            )

        if isinstance(trainer.data_loader, CurriculumLoader):
            trainer.data_loader.attach(cast(GranularModel, trainer.model), is_replaying)
        if is_distributed() and "OMP_NUM_THREADS" not in os.environ:
            # Otherwise each process takes every core, and together they run several times slower.
            torch.set_num_threads(max(1, torch.get_num_threads() // dist.get_world_size()))
