"""A finished table, as Markdown, LaTeX and CSV."""

import csv
from dataclasses import dataclass
from pathlib import Path

from tabulate import LATEX_ESCAPE_RULES, tabulate

_LATEX = str.maketrans(
    LATEX_ESCAPE_RULES | {"±": r"$\pm$", "†": r"$^\dagger$", "Δ": r"$\Delta$", "[": "{[}"}
)


@dataclass(frozen=True)
class Sheet:
    """`header` and `rows` are for people, and `records` hold the same figures for programs."""

    name: str
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]
    records: list[dict[str, object]]

    def markdown(self) -> str:
        grid = self._grid(str.maketrans({"|": r"\|"}), "github")
        return f"## {self.title}\n\n{grid}\n\n{self.note}\n"

    def latex(self) -> str:
        caption = f"{self.title}. {self.note}".translate(_LATEX)
        grid = self._grid(_LATEX, "latex_raw")
        fitted = rf"\resizebox{{\linewidth}}{{!}}{{{grid}}}"
        lines = [r"\begin{table*}", fitted, rf"\caption{{{caption}}}", r"\end{table*}"]
        return "% Needs the graphicx package.\n" + "\n".join(lines) + "\n"

    def write(self, folder: Path) -> None:
        (folder / f"{self.name}.md").write_text(self.markdown(), "utf-8")
        (folder / f"{self.name}.tex").write_text(self.latex(), "utf-8")
        with (folder / f"{self.name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(self.records[0]))
            writer.writeheader()
            for record in self.records:
                writer.writerow(
                    {k: round(v, 4) if isinstance(v, float) else v for k, v in record.items()}
                )

    def _grid(self, escapes: dict[int, str], style: str) -> str:
        header, *rows = ([text.translate(escapes) for text in r] for r in [self.header, *self.rows])
        return tabulate(rows, header, style, disable_numparse=True)
