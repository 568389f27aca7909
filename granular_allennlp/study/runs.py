"""A study's runs, and what they leave in its folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from granular_allennlp.study.plan import Study, System
from granular_allennlp.syntax.errors import InputError

_SEEDS = ("random_seed", "numpy_seed", "pytorch_seed")


@dataclass(frozen=True)
class Run:
    """One seed of one system, counted from 1."""

    root: Path
    name: str
    seed: int

    def __str__(self) -> str:
        return f"{self.name}/{self.seed}"

    @classmethod
    def all_of(cls, study: Study, root: Path) -> list[Self]:
        """Those that a claim rests on come first, so that a part of a study is of most use."""
        counts = study.seeds_by_system().items()
        return [cls(root, name, seed + 1) for name, count in counts for seed in range(count)]

    @property
    def folder(self) -> Path:
        """AllenNLP's serialization directory."""
        return self.root / "runs" / self.name / str(self.seed)

    @property
    def log(self) -> Path:
        return self.folder.with_suffix(".log")

    @property
    def error_file(self) -> Path:
        return self.folder.with_suffix(".error")

    @property
    def result_file(self) -> Path:
        return self.folder.with_suffix(".json")

    def checkpoints(self) -> list[Path]:
        return list(self.folder.glob("*_state_e*.th"))

    def result(self) -> dict[str, Any] | None:
        """What `worker.score` gave, if the run has finished."""
        return _read_whole(self.result_file)

    def start(self, system: System) -> Run | None:
        """The run whose weights this one starts from."""
        return Run(self.root, system.starts_from, self.seed) if system.starts_from else None

    def config(self, system: System) -> dict[str, Any]:
        text = json.dumps(system.config)
        if start := self.start(system):
            text = text.replace("$START", json.dumps(str(start.folder.resolve()))[1:-1])
        return json.loads(text) | {
            name: 1000 * self.seed + offset for offset, name in enumerate(_SEEDS)
        }


def check_configs(study: Study, runs: list[Run]) -> None:
    """Refuse a folder that holds work done under other settings."""
    for run in {run.name: run for run in runs}.values():
        folder = run.folder.parent
        if not any([*folder.glob("[0-9]*.json"), *folder.glob("*/*.th")]):
            continue
        if key := _difference(_read_whole(folder / "system.json"), _settings(study, run.name)):
            raise InputError(
                f"{folder}: these runs had other settings ({key[1:] or 'unknown ones'}); "
                "delete this folder, or name another with -s"
            )


def record_config(study: Study, run: Run) -> None:
    file, settings = run.folder.with_name("system.json"), _settings(study, run.name)
    file.parent.mkdir(parents=True, exist_ok=True)
    if _read_whole(file) != settings:
        file.write_text(json.dumps(settings, indent=1), "utf-8")


def _settings(study: Study, name: str) -> dict[str, Any]:
    system = study.systems[name]
    start = system.starts_from and _settings(study, system.starts_from)
    return system.model_dump() | {"starts_from": start, "uses_sample": study.uses_sample}


def _difference(old: object, new: object) -> str:
    """The first key at which they differ, as in `.trainer.num_epochs`; empty if there is none."""
    if old == new:
        return ""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            if rest := _difference(old.get(key), new.get(key)):
                return f".{key}{rest}".rstrip(".")
    return "."


def _read_whole(file: Path) -> Any:
    """A file that a kill cut short counts as missing."""
    try:
        return json.loads(file.read_bytes())
    except FileNotFoundError, ValueError:
        return None
