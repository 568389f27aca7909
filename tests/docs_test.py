"""The examples in the user docs, run as a reader would run them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from granular_allennlp import load
from tests.support import CONFIGS, FIXTURES, ROOT

PAGES = ["README.md", "docs/usage.md", "docs/transcripts.md", "docs/libraries.md"]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
        yield from (pytest.param(code, id=f"{page}-{n}") for n, code in enumerate(found, 1))


def run(folder, *words):
    (folder / "fixtures").symlink_to(FIXTURES)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(words, cwd=folder, capture_output=True, env=os.environ | {"PATH": path})
    assert done.returncode == 0, done.stderr.decode()
    assert done.stdout


@pytest.mark.parametrize("code", list(blocks("python")))
def test_python_examples(tmp_path, code):
    (tmp_path / "example.py").write_text(code, "utf-8")
    run(tmp_path, "python", "example.py")


def test_commands_that_need_only_the_sample(tmp_path):
    lines = [line for block in blocks("sh") for line in block.values[0].splitlines()]
    commands = [line for line in lines if re.search(r"granular parse (fixtures|--live)", line)]
    run(tmp_path, "bash", "-ec", "\n".join(line for line in commands if "bundle/" not in line))


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                slugs = [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
                assert anchor in slugs, f"{page.name}: {name}#{anchor}"


def test_the_guides(tmp_path):
    guide = (ROOT / "docs" / "guides.md").read_text("utf-8")
    for name, content in re.findall(r"`(\w+\.\w+)`[^`]*:\n\n```(?!sh)\w+\n(.*?)```", guide, re.S):
        (tmp_path / name).write_text(content, "utf-8")
    (tmp_path / "training_config").symlink_to(CONFIGS)
    (ROOT / ".allennlp_plugins").copy_into(tmp_path)
    run(tmp_path, "bash", "-ec", "".join(re.findall(r"```sh\n(.*?)```", guide, re.S)))
    assert load(tmp_path / "bundle").layers == ["dependencies", "upos"]
