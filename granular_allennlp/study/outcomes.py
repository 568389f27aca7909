"""What became of each system's runs."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from granular_allennlp.study.bootstrap import Difference, paired_bootstrap
from granular_allennlp.study.runs import Run

#: A system is undertrained if the last fifth of its epochs gained this many points on dev data.
LATE_GAIN = 0.5


@dataclass
class Outcome:
    results: list[dict[str, Any]] = field(default_factory=list)
    errors: dict[Run, str] = field(default_factory=dict)
    num_runs: int = 0

    @property
    def shortfall(self) -> str:
        """Says which runs have no result; empty if all have one."""
        lacking = {
            "failed": len(self.errors),
            "not run": self.num_runs - len(self.errors) - len(self.results),
        }
        return ", ".join(
            what if count == self.num_runs else f"{count} of {self.num_runs} {what}"
            for what, count in lacking.items()
            if count
        )

    @property
    def is_undertrained(self) -> bool:
        return bool(self.results) and bool(np.mean(list(map(_late_gain, self.results))) > LATE_GAIN)

    def counts(self, measures: list[str]) -> list[np.ndarray] | None:
        """For `bootstrap`. `None` unless every run has each measure, on as many rows."""
        found = [[result["counts"].get(name, []) for result in self.results] for name in measures]
        if all(len({*map(len, runs)}) == 1 and runs[0] for runs in found):
            return list(map(np.array, found))
        return None

    def against(self, other: Outcome, measures: list[str]) -> Difference | None:
        """`None` unless both were scored on the same gold data."""
        ours, theirs = self.counts(measures), other.counts(measures)
        if ours is None or theirs is None:
            return None
        pairs = zip(ours, theirs, strict=True)
        if all(np.array_equal(first[0, :, 1], second[0, :, 1]) for first, second in pairs):
            return paired_bootstrap(ours, theirs)
        return None

    def epoch_seconds(self) -> np.ndarray:
        """Each run's median."""
        return np.array([np.median([e["seconds"] for e in r["epochs"]]) for r in self.results])


def collect(runs: list[Run]) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = defaultdict(Outcome)
    for run in runs:
        outcome = outcomes[run.name]
        outcome.num_runs += 1
        if result := run.result():
            outcome.results.append(result)
        elif run.error_file.exists():
            outcome.errors[run] = run.error_file.read_text("utf-8")
    return dict(outcomes)


def _late_gain(result: dict[str, Any]) -> float:
    dev = [100 * np.mean([*epoch["dev"].values()]) for epoch in result["epochs"]]
    return max(dev) - max(dev[: len(dev) * 4 // 5], default=0)
