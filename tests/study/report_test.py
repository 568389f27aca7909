"""Tables and verdicts, from results made up here."""

import csv
import statistics

import pytest

from granular_allennlp.study.claims import judge
from granular_allennlp.study.outcomes import Outcome
from granular_allennlp.study.plan import Claim, Study
from granular_allennlp.study.report import write_report

LEVEL, RISING = [0.5, 0.8, 0.9, 0.9, 0.901], [0.5, 0.6, 0.7, 0.8, 0.9]


def outcome(*rights, dev=LEVEL, seconds=2.0, words=100, **others):
    """A run for each number of right words in a row."""
    epochs = [{"seconds": seconds, "dev": {"acc": score}} for score in dev]
    results = [{"epochs": epochs, "counts": {"acc": [[n, words, words]] * 50}} for n in rights]
    return Outcome(results, **{"num_runs": len(rights)} | others)


@pytest.mark.parametrize(
    ("ours", "verdict"),
    [
        (outcome(90, 91, 92), "holds"),
        (outcome(70, 71, 72), "does not hold"),
        (outcome(79, 82, 84), "too close to tell"),
        (outcome(90), "no verdict: one seed"),
        (outcome(90, 91, 92, dev=RISING), "no verdict: undertrained"),
        (outcome(90, 91, num_runs=3), "no verdict: 1 of 3 not run"),
        (outcome(errors={1: "", 2: ""}, num_runs=2), "no verdict: failed"),
        (outcome(90, 91, 92, words=99), "no verdict: not measured on the same data"),
    ],
)
def test_verdicts(ours, verdict):
    claim = Claim(title="", system="ours", than="theirs", measures=["acc"])
    assert judge(claim, {"ours": ours, "theirs": outcome(80, 81, 82)})[1] == verdict


def test_every_format_has_the_figures_and_says_what_is_missing(tmp_path):
    outcomes = {
        "base": outcome(80, 82),
        "ours": outcome(90, 91, 95, seconds=3.0, dev=RISING),
        "shaky": outcome(85, errors={"shaky/2": "out of memory"}, num_runs=2),
        "waiting": outcome(num_runs=1),
    }
    columns = [
        {"title": "Acc", "measures": ["acc"]},
        {"title": "Δ", "kind": "gain", "measures": ["acc"]},
        {"title": "Time", "kind": "time"},
        {"title": "F1", "measures": ["f1"]},
    ]
    rows = [(name, [{"system": name}] * 4) for name in outcomes]
    rows[1] = ("R&D_1|2", [{"system": "ours", "published": 97.5}, *rows[1][1][1:]])
    table = {"name": "t", "title": "T", "baseline": "base", "columns": columns, "rows": rows}
    study = Study(
        title="S",
        note="",
        uses_sample=True,
        seeds=1,
        claim_seeds=1,
        tables=[table],
        claims=[],
        loss_plots=[],
        systems={name: {"config": {}, "test_data_path": {}} for name in outcomes},
    )
    page = write_report(study, outcomes, tmp_path / "page.md")

    lines = [line for line in page.splitlines() if line.startswith("| ")]
    assert [[cell.strip() for cell in line[2:-2].split(" | ")] for line in lines[1:]] == [
        ["base", "81.00 ± 1.41", "", "1.00x ± 0.00", "not measured"],
        [
            r"R&D_1\|2",
            "92.00 ± 2.65†, p=0.001 [97.50]",
            "+11.00 ± 2.65",
            "1.50x ± 0.00",
            "not measured",
        ],
        [
            "shaky",
            "85.00, p=0.001, 1 of 2 failed",
            "+4.00, 1 of 2 failed",
            "1.00x, 1 of 2 failed",
            "not measured",
        ],
        ["waiting", *["not run"] * 4],
    ]
    assert "`shaky/2`: out of memory" in page
    latex = (tmp_path / "tables" / "t.tex").read_text()
    assert latex.isascii()
    assert r"R\&D\_1" in latex
    assert r"92.00 $\pm$ 2.65" in latex
    with (tmp_path / "tables" / "t.csv").open(encoding="utf-8") as file:
        ours = next(row for row in csv.DictReader(file) if row["system"] == "ours")
    assert float(ours["deviation"]) == pytest.approx(statistics.stdev([90, 91, 95]), abs=1e-4)
    assert (ours["runs"], ours["mean"], ours["published"]) == ("3", "92.0", "97.5")
    assert (tmp_path / "plots" / "t.png").read_bytes().startswith(b"\x89PNG")
