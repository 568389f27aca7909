"""Fills a table's cells with figures."""

from dataclasses import dataclass

import numpy as np

from granular_allennlp.study.bootstrap import scores
from granular_allennlp.study.outcomes import Outcome
from granular_allennlp.study.plan import Cell, Column, Table

_FORMATS = {"score": "{:.2f}", "gain": "{:+.2f}", "time": "{:.2f}x", "speed": "{:.0f}"}
UNDERTRAINED = "†"


@dataclass(frozen=True)
class Figure:
    """One cell. `values` has an entry for each finished run; `p` is against the baseline."""

    row: str
    column: Column
    cell: Cell
    values: np.ndarray
    p: float | None = None
    remark: str = ""
    is_undertrained: bool = False

    @property
    def mean(self) -> float | None:
        return float(self.values.mean()) if len(self.values) else None

    @property
    def deviation(self) -> float | None:
        return float(self.values.std(ddof=1)) if len(self.values) > 1 else None

    def __str__(self) -> str:
        form, text = _FORMATS[self.column.kind].format, ""
        if self.mean is not None:
            text = form(self.mean)
            if self.deviation is not None:
                text += f" ± {form(self.deviation).strip('+x')}"
            text += UNDERTRAINED * self.is_undertrained
        parts = [text, "" if self.p is None else f"p={self.p:.3f}", self.remark]
        published = "" if self.cell.published is None else f" [{form(self.cell.published)}]"
        return (", ".join(filter(None, parts)) + published).strip()

    def record(self) -> dict[str, object]:
        return {
            "row": self.row,
            "column": self.column.title,
            "system": self.cell.system,
            "runs": len(self.values),
            "mean": self.mean,
            "deviation": self.deviation,
            "p": self.p,
            "published": self.cell.published,
            "undertrained": self.is_undertrained,
            "remark": self.remark,
        }


def fill(table: Table, outcomes: dict[str, Outcome]) -> list[list[Figure]]:
    baselines = [outcomes.get(cell.system or "") for cell in dict(table.rows)[table.baseline]]
    return [
        [
            _figure(row, column, cell, outcomes.get(cell.system or ""), baseline or Outcome())
            for column, cell, baseline in zip(table.columns, cells, baselines, strict=True)
        ]
        for row, cells in table.rows
    ]


def _figure(
    row: str, column: Column, cell: Cell, outcome: Outcome | None, baseline: Outcome
) -> Figure:
    if not outcome or not outcome.results:
        return Figure(row, column, cell, np.empty(0), remark=outcome.shortfall if outcome else "")
    if column.kind == "gain" and outcome is baseline:
        return Figure(row, column, cell, np.empty(0))
    values = _values(column, outcome)
    if not len(values):
        return Figure(row, column, cell, values, remark="not measured")
    if column.kind in ("gain", "time"):
        if not len(base := _values(column, baseline)):
            return Figure(row, column, cell, base, remark="no baseline")
        values = values - base.mean() if column.kind == "gain" else values / base.mean()
    is_score = column.kind == "score"
    test = is_score and outcome is not baseline and outcome.against(baseline, column.measures)
    p = test.p if test else None
    is_undertrained = is_score and outcome.is_undertrained
    return Figure(row, column, cell, values, p, outcome.shortfall, is_undertrained)


def _values(column: Column, outcome: Outcome) -> np.ndarray:
    if column.kind == "time":
        return outcome.epoch_seconds()
    if column.kind == "speed":
        speeds = (result.get("sentences_per_second") for result in outcome.results)
        return np.array(list(filter(None, speeds)))
    counts = outcome.counts(column.measures)
    return scores(counts) if counts else np.empty(0)
