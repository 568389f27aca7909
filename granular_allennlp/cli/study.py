"""`granular study`."""

import os
from argparse import Namespace
from pathlib import Path

from granular_allennlp.cli.output import write_text
from granular_allennlp.cli.stack import require_training_stack
from granular_allennlp.syntax.errors import InputError


def run(arguments: Namespace) -> None:
    libraries = ("torch", "allennlp", "_jsonnet", "filelock", "matplotlib", "pydantic", "tabulate")
    require_training_stack("study", libraries)
    from filelock import FileLock, Timeout

    from granular_allennlp.study.outcomes import collect
    from granular_allennlp.study.plan import find_study, read_study
    from granular_allennlp.study.report import write_report
    from granular_allennlp.study.runs import Run, check_configs
    from granular_allennlp.study.scheduler import run_all

    path, folder = find_study(arguments.name), arguments.serialization_dir
    study = read_study(path, arguments.scale)
    runs = Run.all_of(study, folder)
    if folder.is_file():
        raise InputError(f"{folder}: is a file, and a study needs a folder")
    if arguments.no_train:
        if not (folder / "runs").is_dir():
            raise InputError(f"{folder}: holds no runs")
        check_configs(study, runs)
    else:
        corpora = os.environ.get("GRANULAR_DATA")
        if not study.uses_sample and not (corpora and Path(corpora).is_dir()):
            raise InputError(
                f"--scale {arguments.scale} needs GRANULAR_DATA to name the folder of corpora"
            )
        try:
            with FileLock(folder / ".lock", blocking=False):
                check_configs(study, runs)
                run_all(study, runs, arguments.jobs)
        except Timeout:
            raise InputError(f"{folder}: another study is training there") from None

    outcomes = collect(runs)
    write_text([write_report(study, outcomes, folder / f"{path.stem}.md")], None)
    if failed := sum(len(outcome.errors) for outcome in outcomes.values()):
        raise InputError(
            f"{failed} of {len(runs)} runs failed; their logs are in {folder / 'runs'}"
        )
