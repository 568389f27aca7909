"""The studies in `training_config/studies/`."""

import json
import re

import _jsonnet
import pytest
from allennlp.commands.train import TrainModel
from allennlp.common import Params

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp.cli.main import main
from granular_allennlp.study.plan import STUDIES, find_study, read_study
from granular_allennlp.study.runs import Run
from tests.support import CORPORA


@pytest.fixture(scope="module")
def everything():
    return {scale: read_study(find_study("all"), scale) for scale in ("sample", "cpu", "paper")}


def test_the_ablations_carry_the_papers_names():
    (table,) = read_study(find_study("ablations"), "sample").tables
    assert list(dict(table.rows)) == [
        "w/o MTL",
        "w/o LGDS",
        "Finetune",
        "w/o CL",
        "w/o non-parallel",
        "Ours-Transformer",
    ]


def test_the_help_lists_every_study(capsys):
    with pytest.raises(SystemExit):
        main(["study", "--help"])
    assert {p.stem for p in STUDIES.glob("*.jsonnet")} <= {
        *re.findall(r"\w+", capsys.readouterr().out)
    }


def test_published_figures_are_rows_of_the_paper():
    paper = CORPORA.with_name("papers") / "granular-syntax-processing.txt"
    if not paper.exists():
        pytest.skip("needs the paper in ../shared/papers")
    text = re.sub(r"</?u>|\*|(?<=\d)X|\+", "", paper.read_text("utf-8"))
    for name, rows in json.loads(_jsonnet.evaluate_file(f"{STUDIES}/published.libsonnet")).items():
        part = text[re.search(f"^Table {name[-1]} ", text, re.MULTILINE).start() :]
        for row, figures in rows.items():
            line = re.search(f"^{row.replace('Meta-LSTM', 'Meta')}\t(.*)", part, re.MULTILINE)[1]
            assert [None if cell == "-" else float(cell) for cell in line.split("\t")] == figures


def test_the_paper_scale_has_the_published_settings(everything):
    study = everything["paper"]
    assert set(study.seeds_by_system().values()) == {5}
    system = study.systems["pos_sbd.transformer"]
    trainer, loader = system.config["trainer"], system.config["data_loader"]
    assert trainer["validation_metric"] == ["+xpos_accuracy", "+boundary_accuracy"]
    assert (trainer["patience"], trainer["num_epochs"], trainer["optimizer"]["lr"]) == (5, 30, 1e-4)
    assert (loader["batch_size"], loader["num_candidates"], loader["rows_per_epoch"]) == (20, 4, {})
    assert system.test_data_path == {
        "wsj": "wsj[sections 22-24]",
        "iwslt": "iwslt2012_ted/test2011",
    }


@pytest.mark.parametrize("scale", ["cpu", "paper"])
def test_training_never_sees_the_test_data(everything, scale):
    for system in everything[scale].systems.values():
        assert not [path for path in system.test_data_path.values() if path in str(system.config)]


def test_no_two_runs_of_a_system_share_a_seed(everything, tmp_path):
    study = everything["cpu"]
    runs = [run for run in Run.all_of(study, tmp_path) if run.name == "pos_chunk.no_cl"]
    configs = [run.config(study.systems[run.name]) for run in runs]
    assert len({c[f"{name}_seed"] for c in configs for name in ("random", "numpy", "pytorch")}) == 9


def test_every_system_takes_a_training_step_and_has_its_tables_measures(everything, tmp_path):
    study, measures = everything["sample"], {}
    for name, system in study.systems.items():
        if system.starts_from:
            continue
        params = Params(json.loads(json.dumps(system.config)))
        trainer = TrainModel.from_params(params, serialization_dir=tmp_path, local_rank=0).trainer
        trainer.data_loader.attach(trainer.model)
        trainer.model(**next(iter(trainer.data_loader)))["loss"].backward()
        trainer.model.eval()(**next(iter(trainer._validation_data_loader)))
        measures[name] = trainer.model.get_metrics(reset=True)
        trainer._metric_tracker.combined_score(measures[name])
    for table in study.tables:
        for _, cells in table.rows:
            for column, cell in zip(table.columns, cells, strict=True):
                if cell.system in measures:
                    assert {*column.measures} <= measures[cell.system].keys()
