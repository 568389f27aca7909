"""Decides whether a claim holds."""

from granular_allennlp.study.bootstrap import Difference
from granular_allennlp.study.outcomes import Outcome
from granular_allennlp.study.plan import Claim

SIGNIFICANCE = 0.05


def judge(claim: Claim, outcomes: dict[str, Outcome]) -> tuple[Difference | None, str]:
    """The gain, if it was measured, and the verdict."""
    ours, theirs = sides = outcomes[claim.system], outcomes[claim.than]
    gain = ours.against(theirs, claim.measures)
    if shortfall := ours.shortfall or theirs.shortfall:
        return gain, f"no verdict: {shortfall}"
    if gain is None:
        return gain, "no verdict: not measured on the same data"
    if any(side.is_undertrained for side in sides):
        return gain, "no verdict: undertrained"
    if any(side.num_runs == 1 for side in sides):
        return gain, "no verdict: one seed"
    if gain.p >= SIGNIFICANCE:
        return gain, "too close to tell"
    return gain, "holds" if gain.mean > 0 else "does not hold"
