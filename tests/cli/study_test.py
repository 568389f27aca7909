"""`granular study`, on studies of a few small systems."""

import csv
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from granular_allennlp.cli.main import main
from granular_allennlp.study.plan import STUDIES
from granular_allennlp.study.scheduler import devices
from tests.support import CONFIGS


def study_file(folder, rows, changes="{}"):
    path = folder / "mine.jsonnet"
    path.write_text(
        f"""
        local parts = import {json.dumps(f"{STUDIES}/columns.libsonnet")};
        local columns = parts.of_task('chunk', 'pos');
        local broken = {{config+: {{train_data_path: {{conll2000: 'nowhere'}}}}}};
        (import {json.dumps(f"{STUDIES}/study.libsonnet")}) + {{
          title: 'Mine',
          local ours = super.catalogue,
          catalogue+:: {{
            broken: ours['chunk.single_task'] + broken,
            after_broken: ours['pos_chunk.finetune'] + {{starts_from: 'broken'}},
          }},
          tables: [{{
            name: 'mine', title: 'Mine', baseline: {rows[0]!r}, columns: columns,
            rows: [parts.row(name, columns, function(_) name) for name in {rows}],
          }}],
        }} + {changes}"""
    )
    return path


def cells(folder):
    with (folder / "tables" / "mine.csv").open(encoding="utf-8") as file:
        return {row["row"]: row for row in csv.DictReader(file) if row["column"].endswith("F1")}


def result(folder, run):
    found = json.loads((folder / "runs" / f"{run}.json").read_text())
    return found["counts"], [epoch["losses"] for epoch in found["epochs"]]


ROWS = ["chunk.single_task", "broken", "after_broken", "pos_chunk.finetune"]
CLAIM = """{
  claims: [{title: 'C', system: 'chunk.single_task', than: 'broken', measures: ['chunk_f1']}],
  loss_plots: [{name: 'l', title: 'L', layers: ['chunk'],
    panels: [['a', 'broken'], ['b', 'chunk.single_task']]}],
}"""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    with pytest.MonkeyPatch.context() as patches:
        # The sample scale pays no heed to it.
        patches.setenv("GRANULAR_DATA", str(CONFIGS))
        assert main(
            ["study", str(study_file(folder, ROWS, CLAIM)), "-s", str(folder), "--jobs", "2"]
        )
    return folder


def test_a_failed_run_is_reported_in_its_cell_and_stops_no_other(finished):
    found = cells(finished)
    assert [(found[row]["runs"], found[row]["remark"]) for row in ROWS] == [
        ("2", ""),
        ("0", "failed"),
        ("0", "failed"),
        ("1", ""),
    ]
    assert 0 < float(found["pos_chunk.finetune"]["p"]) <= 1
    page = (finished / "mine.md").read_text()
    assert "`broken/2`: nowhere: no such file" in page
    assert "`after_broken/1`: it starts from broken/1, which failed" in page
    assert "no verdict: failed" in page
    assert {path.name for path in (finished / "plots").iterdir()} == {"mine.png", "l.png"}


def test_a_cell_is_the_mean_of_allennlps_figures_for_runs_that_differ(finished):
    runs = finished / "runs" / "chunk.single_task"
    # The sample's test data is its dev data.
    metrics = [json.loads((runs / seed / "metrics.json").read_text()) for seed in "12"]
    expected = sum(100 * found["best_validation_chunk_f1"] for found in metrics) / 2
    assert float(cells(finished)["chunk.single_task"]["mean"]) == pytest.approx(expected, abs=1e-3)
    assert result(finished, "chunk.single_task/1") != result(finished, "chunk.single_task/2")


def test_finished_runs_are_skipped_wherever_the_folder_is(finished, tmp_path, granular):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)
    study = study_file(tmp_path, [ROWS[0], ROWS[3]])
    assert "| pos_chunk.finetune" in granular("study", study, "-s", tmp_path)


def test_a_changed_config_is_refused(finished, tmp_path, granular):
    study = study_file(tmp_path, ROWS[:1], "{scale+:: {towers+: {num_epochs:: 5}}}")
    for option in (["--no-train"], []):
        error = granular("study", study, "-s", finished, *option, fails=True)
        assert (
            "chunk.single_task: these runs had other settings (config.trainer.num_epochs)" in error
        )


def test_a_failed_system_can_be_mended_and_a_part_of_a_study_reported(finished, tmp_path, granular):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)
    changes = "{local ours = super.catalogue, catalogue+:: {broken: ours['chunk.crf_tagger']}}"
    assert main(["study", str(study_file(tmp_path, ROWS[:2], changes)), "-s", str(tmp_path)]) == 0
    study = study_file(tmp_path, [*ROWS[:2], "pos_chunk.gated"], changes)
    granular("study", study, "-s", tmp_path, "--no-train")
    assert [cell["remark"] for cell in cells(tmp_path).values()] == ["", "", "not run"]


def test_a_killed_study_goes_on_to_an_unbroken_ones_result(tmp_path):
    study = study_file(tmp_path, ROWS[:1], "{scale+:: {towers+: {num_epochs:: 25}}}")
    killed, whole = tmp_path / "killed", tmp_path / "whole"
    run = killed / "runs" / "chunk.single_task" / "1"
    words = [Path(sys.executable).with_name("granular"), "study", study, "-s", killed]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        while not (run / "metrics_epoch_2.json").exists():
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.01)
        process.kill()
        # This returns once every process that the study started has let go of the pipe.
        process.communicate(timeout=120)
    assert not (run / "metrics.json").exists()
    for folder in (killed, whole):
        assert main(["study", str(study), "-s", str(folder)]) == 0
    assert result(killed, "chunk.single_task/1") == result(whole, "chunk.single_task/1")
    assert (run / "out.log").read_text().count("Beginning training") == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("{", "mine.jsonnet"),
        ("{seeds: 0}", "seeds: Input should be greater than 0"),
        ("{tabels: []}", "tabels: Extra inputs"),
        ("{tables: [super.tables[0] {baseline: 'x'}]}", "no row is named 'x'"),
        ("{tables: [super.tables[0] {name: '../x'}]}", "tables.0.name"),
        ("{tables: [super.tables[0] {rows+: [['x', []]]}]}", "the row 'x' needs 2 cells"),
        ("{loss_plots: [{panels: [['a', 'typo']]}]}", "no system is named typo"),
        (
            "{systems+: {'chunk.single_task'+: {starts_from: 'chunk.single_task'}}}",
            "cannot start from",
        ),
        ("{systems: {}}", "no system is named"),
    ],
)
def test_a_bad_study_gets_one_message(tmp_path, granular, changes, message):
    study = study_file(tmp_path, ROWS[:1], changes)
    assert message in granular("study", study, "-s", tmp_path / "out", fails=True)
    assert not (tmp_path / "out").exists()


def test_bad_arguments_get_one_message(tmp_path, granular):
    def error(name, folder, *options):
        return granular("study", name, "-s", folder, *options, fails=True)

    assert "there are ablations, all," in error("ablation", tmp_path)
    assert "needs GRANULAR_DATA" in error("heads", tmp_path, "--scale", "cpu")
    assert "is a file" in error("heads", __file__)
    assert "holds no runs" in error("heads", tmp_path, "--no-train")
    with FileLock(tmp_path / ".lock"):
        assert "another study is training there" in error("heads", tmp_path)


@pytest.mark.parametrize(
    ("gpus", "jobs", "expected"), [(0, 3, [-1] * 3), (2, None, [0, 1]), (2, 3, [0, 1, 0])]
)
def test_runs_take_the_gpus_in_turn(monkeypatch, gpus, jobs, expected):
    monkeypatch.setattr("torch.cuda.device_count", lambda: gpus)
    assert devices(jobs) == expected
