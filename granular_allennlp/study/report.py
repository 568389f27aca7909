"""Writes a study's tables and plots, and one page that holds them all."""

from dataclasses import asdict, fields
from pathlib import Path

from granular_allennlp.study.bootstrap import Difference
from granular_allennlp.study.claims import SIGNIFICANCE, judge
from granular_allennlp.study.outcomes import LATE_GAIN, Outcome
from granular_allennlp.study.plan import Claim, Study, Table
from granular_allennlp.study.plots import plot_losses, plot_table
from granular_allennlp.study.sheets import Sheet
from granular_allennlp.study.tables import UNDERTRAINED, Figure, fill


def write_report(study: Study, outcomes: dict[str, Outcome], page: Path) -> str:
    """Tables and plots go into folders beside `page`, whose text is returned."""
    tables, plots = page.with_name("tables"), page.with_name("plots")
    for folder in (tables, plots):
        folder.mkdir(exist_ok=True)
    parts = [f"# {study.title}\n\n{study.note}\n"]

    def add(sheet: Sheet) -> None:
        sheet.write(tables)
        parts.append(sheet.markdown())

    def picture(name: str, title: str) -> Path:
        parts.append(f"![{title}](plots/{name}.png)\n")
        return plots / f"{name}.png"

    if study.claims:
        add(_claims_sheet(f"{page.stem}_verdicts", study.claims, outcomes))
    for table in study.tables:
        figures = fill(table, outcomes)
        add(_table_sheet(table, figures))
        plot_table(table.title, figures, picture(table.name, table.title))
    for plot in study.loss_plots:
        plot_losses(plot, outcomes, picture(plot.name, plot.title))
    if errors := [pair for outcome in outcomes.values() for pair in outcome.errors.items()]:
        lines = (f"- `{run}`: {reason}\n" for run, reason in errors)
        parts.append("## Failed runs\n\n" + "".join(lines))
    text = "\n".join(parts)
    page.write_text(text, "utf-8")
    return text


def _table_sheet(table: Table, figures: list[list[Figure]]) -> Sheet:
    cells = [figure for row in figures for figure in row]
    legend = {
        table.note: bool(table.note),
        "A cell has the mean over seeds, and after ± their standard deviation.": True,
        f"p is from a paired bootstrap against {table.baseline}.": any(c.p for c in cells),
        "Published figures are in brackets.": any(c.cell.published is not None for c in cells),
        f"{UNDERTRAINED} marks a system that gained over {LATE_GAIN} points on dev data in the "
        "last fifth of its epochs.": any(cell.is_undertrained for cell in cells),
    }
    return Sheet(
        table.name,
        table.title,
        " ".join(sentence for sentence, applies in legend.items() if applies),
        ["Model", *(column.title for column in table.columns)],
        [[row[0].row, *map(str, row)] for row in figures],
        [cell.record() for cell in cells],
    )


def _claims_sheet(name: str, claims: list[Claim], outcomes: dict[str, Outcome]) -> Sheet:
    rows, records = [], []
    for claim in claims:
        gain, verdict = judge(claim, outcomes)
        published = "" if claim.published is None else f"{claim.published:+.2f}"
        measured = (
            [f"{gain.mean:+.2f}", f"{gain.low:+.2f} to {gain.high:+.2f}", f"{gain.p:.3f}"]
            if gain
            else [""] * 3
        )
        rows.append([claim.title, *measured, published, verdict])
        figures = asdict(gain) if gain else {field.name: None for field in fields(Difference)}
        records.append(claim.model_dump(exclude={"measures"}) | figures | {"verdict": verdict})
    note = (
        "Gains are in points, on test data. A claim holds, or does not, if a paired bootstrap over "
        f"test rows and seeds gives p below {SIGNIFICANCE}, with no correction for the number "
        "of claims."
    )
    header = ["Claim", "Gain", "95% interval", "p", "Published gain", "Verdict"]
    return Sheet(name, "Claims", note, header, rows, records)
