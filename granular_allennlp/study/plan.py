"""What a study's Jsonnet file says: its systems, and the tables, claims and plots over them."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import _jsonnet
from pydantic import BaseModel, Field, PositiveInt, ValidationError, model_validator

from granular_allennlp.folders import CONFIGS
from granular_allennlp.syntax.errors import InputError

STUDIES = CONFIGS / "studies"

#: A name that files are called by.
type Name = Annotated[str, Field(pattern=r"^\w[\w.+-]*$")]


class _Part(BaseModel, extra="forbid", frozen=True):
    pass


class System(_Part, frozen=True):
    """An AllenNLP config, and the data that scores it.

    With `starts_from`, `$START` in the config is the folder of that system's run of the same seed.
    """

    config: dict[str, Any]
    test_data_path: dict[str, str]
    starts_from: Name | None = None
    is_timed: bool = False


class Column(_Part, frozen=True):
    """`score` is the mean of the `measures`, and `gain` is that less the baseline's.

    `time` is an epoch's training time over the baseline's, and `speed` is in sentences a second.
    """

    title: str
    kind: Literal["score", "gain", "time", "speed"] = "score"
    measures: list[str] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.kind in ("score", "gain")) != bool(self.measures):
            raise ValueError("a score or a gain takes measures, and no other column does")
        return self


class Cell(_Part, frozen=True):
    system: Name | None = None
    published: float | None = None


class Table(_Part, frozen=True):
    """Each row is tested against the row named `baseline`."""

    name: Name
    title: str
    note: str = ""
    baseline: str
    columns: list[Column] = Field(min_length=1)
    rows: list[tuple[str, list[Cell]]]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.baseline not in dict(self.rows):
            raise ValueError(f"no row is named {self.baseline!r}")
        for name, cells in self.rows:
            if len(cells) != len(self.columns):
                raise ValueError(f"the row {name!r} needs {len(self.columns)} cells")
        return self


class Claim(_Part, frozen=True):
    """That `system` beats `than` on the mean of `measures`; in its paper, by `published` points."""

    title: str
    system: Name
    than: Name
    measures: list[str] = Field(min_length=1)
    published: float | None = None


class LossPlot(_Part, frozen=True):
    """The training losses of some `layers`, in a panel for each title and system."""

    name: Name
    title: str
    layers: list[str]
    panels: list[tuple[str, Name]] = Field(min_length=1)


class Study(_Part, frozen=True):
    title: str
    note: str
    uses_sample: bool
    seeds: PositiveInt
    claim_seeds: PositiveInt
    tables: list[Table]
    claims: list[Claim]
    loss_plots: list[LossPlot]
    systems: dict[Name, System]

    @model_validator(mode="after")
    def _check(self) -> Self:
        named = {
            *(cell.system for table in self.tables for _, cells in table.rows for cell in cells),
            *(name for claim in self.claims for name in (claim.system, claim.than)),
            *(name for plot in self.loss_plots for _, name in plot.panels),
            *(system.starts_from for system in self.systems.values()),
        }
        if unknown := {*filter(None, named)} - self.systems.keys():
            raise ValueError(f"no system is named {min(unknown)}")
        for name, system in self.systems.items():
            if system.starts_from and self.systems[system.starts_from].starts_from:
                raise ValueError(f"{name} cannot start from a system that starts from another")
        return self

    def seeds_by_system(self) -> dict[str, int]:
        """How many runs each system has. Those that a claim rests on come first."""
        claimed = (name for claim in self.claims for name in (claim.system, claim.than))
        seeds = dict.fromkeys(claimed, self.claim_seeds)
        for name, system in self.systems.items():
            seeds.setdefault(name, self.seeds)
            if start := system.starts_from:
                seeds[start] = max(seeds[name], seeds.get(start, self.seeds))
        return seeds


def find_study(name: str) -> Path:
    """`name` is one of ours, or a path."""
    ours = {path.stem: path for path in sorted(STUDIES.glob("*.jsonnet"))}
    if (path := ours.get(name, Path(name))).is_file():
        return path
    raise InputError(f"{name}: no such file or study; there are {', '.join(ours)}")


def read_study(path: Path, scale: str) -> Study:
    code = f"(import {json.dumps(str(path.resolve()))}) + {{scale_name:: {json.dumps(scale)}}}"
    try:
        return Study.model_validate_json(_jsonnet.evaluate_snippet("study", code))
    except RuntimeError as error:
        reason = re.sub(r"^\w+ ERROR: ", "", str(error)).partition("\n")[0]
        raise InputError(f"{path}: {reason}") from None
    except ValidationError as error:
        first = error.errors()[0]
        place, reason = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise InputError(": ".join(filter(None, [str(path), place, reason]))) from None
