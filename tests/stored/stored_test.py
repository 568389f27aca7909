"""What earlier formats saved must open for ever. Never rewrite these files; add a folder."""

from pathlib import Path

import pytest
from allennlp.predictors import Predictor

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp import load
from granular_allennlp.formats import json_lines


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("format_*")), ids=lambda p: p.name
)
@pytest.mark.parametrize("name", ["float", "int8", "model.tar.gz"])
def test_it_opens_and_gives_the_same_analysis(folder, name):
    path = folder / name
    analyser = load(path) if path.is_dir() else Predictor.from_path(path).analyser
    found = "".join(json_lines.write([analyser("The ferry is late. We left early.")]))
    assert found == (folder / "expected.jsonl").read_text("utf-8")
