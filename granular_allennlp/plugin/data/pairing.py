"""Who is paired with whom, and the criterion of Zhang, Mao and Cambria's Eq. 11."""

from dataclasses import dataclass

from torch import Tensor
from torch.nn.functional import pad

from granular_allennlp.plugin.data.fields import Row


@dataclass(frozen=True)
class Pairing:
    """For one anchor corpus: a task that it has, one that it lacks, and possible partners."""

    anchor_task: str
    partner_task: str
    pool: list[int]


def plan_pairings(rows: list[Row], tasks: dict[str, list[str]]) -> dict[str, Pairing]:
    """A pairing for each corpus that lacks a task. `tasks` gives each task's layers.

    Partners are the rows that have labels for every task or, if there are none, for that one.
    """
    covered = [
        {t for t, layers in tasks.items() if not row.layer_names.isdisjoint(layers)} for row in rows
    ]
    by_corpus: dict[str, set[str]] = {}
    for row, own in zip(rows, covered, strict=True):
        by_corpus.setdefault(row.corpus, set()).update(own)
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
