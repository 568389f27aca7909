"""Who is paired with whom, and the criterion of Zhang, Mao and Cambria's Eq. 11."""

from dataclasses import dataclass
from typing import NamedTuple

from torch import Tensor
from torch.nn.functional import pad


class RowKind(NamedTuple):
    """All that pairing needs to know of a row."""

    corpus: str
    layer_names: frozenset[str]


@dataclass(frozen=True)
class Pairing:
    """For one anchor corpus: a task that it has, one that it lacks, and possible partners."""

    anchor_task: str
    partner_task: str
    pool: list[int]


def plan_pairings(rows: list[RowKind], tasks: dict[str, list[str]]) -> dict[str, Pairing]:
    """A pairing for each corpus that lacks a task. `tasks` gives each task's layers.

    Partners are the rows that have labels for every task or, if there are none, for that one.
    """
    by_kind = {
        kind: {task for task, layers in tasks.items() if not kind.layer_names.isdisjoint(layers)}
        for kind in dict.fromkeys(rows)
    }
    covered = list(map(by_kind.__getitem__, rows))
    by_corpus: dict[str, set[str]] = {}
    for kind, own in by_kind.items():
        by_corpus.setdefault(kind.corpus, set()).update(own)
    complete = [index for index, own in enumerate(covered) if len(own) == len(tasks)]
    pairings = {}
    for corpus, own in by_corpus.items():
        if own and (lacking := [task for task in tasks if task not in own]):
            pool = complete or [i for i, found in enumerate(covered) if lacking[0] in found]
            if pool:
                pairings[corpus] = Pairing(min(own), lacking[0], pool)
    return pairings


def cross_entropies(
    anchors: Tensor, anchor_mask: Tensor, candidates: Tensor, candidate_mask: Tensor
) -> Tensor:
    """Eq. 11's cost of each candidate, of shape (num_anchors, num_candidates).

    `anchors` has shape (num_anchors, num_words, width), and `candidates` has shape
    (num_anchors, num_candidates, num_candidate_words, width); the masks lack the last axis.
    """
    num_words = anchors.size(1)
    states = candidates[:, :, :num_words] * candidate_mask[:, :, :num_words, None]
    states = pad(states, (0, 0, 0, num_words - states.size(2)))
    # Shape: (num_anchors, num_words * width, 1)
    targets = (anchors.softmax(-1) * anchor_mask[..., None]).flatten(1)[..., None]
    return -(states.log_softmax(-1).flatten(2) @ targets).squeeze(-1)
