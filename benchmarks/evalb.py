"""EVALB itself, built from the source that AllenNLP ships, as an oracle for our scorer."""

import re
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from granular_allennlp.syntax.scores import Counts

SOURCE = Path(find_spec("allennlp").origin).parent / "tools" / "EVALB"
#: Its tables have a fixed size.
MAX_WORDS = 150


class Evalb:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        build = ["cc", "-w", "-std=gnu89", "-o", folder / "evalb", SOURCE / "evalb.c"]
        subprocess.run(build, check=True)

    def __call__(
        self, gold: Sequence[str], ours: Sequence[str], parameters: Path = SOURCE / "COLLINS.prm"
    ) -> list[Counts | None]:
        """Each sentence's counts, or `None` where EVALB drops it."""
        folder = self._folder
        for name, lines in (("gold", gold), ("test", ours)):
            (folder / name).write_text("\n".join(lines).replace("(ROOT ", "(TOP ") + "\n", "utf-8")
        words = [folder / "evalb", "-p", parameters, folder / "gold", folder / "test"]
        table = subprocess.run(words, capture_output=True, text=True, check=True).stdout
        rows = [row.split() for row in re.split("=+\n", table)[1].splitlines()]
        return [Counts(*map(int, row[5:8])) if row[2] == "0" else None for row in rows]
