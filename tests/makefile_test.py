"""The stages of `make en`, with commands that only record their calls."""

import subprocess

from tests.support import ROOT

RECORDER = """#!/bin/sh
echo "$(basename "$0") $*" >> {folder}/calls
test "$4" = en -a -e {folder}/fail || exit 0
mkdir en && touch en/training_state_e1_b0.th
exit 1
"""


def test_a_stopped_build_resumes_at_its_unfinished_stage(tmp_path):
    for name in ("allennlp", "python", "granular"):
        (tmp_path / name).write_text(RECORDER.format(folder=tmp_path))
        (tmp_path / name).chmod(0o755)

    def make():
        settings = [f"{name}={tmp_path}" for name in ("BIN", "CACHE", "GRANULAR_DATA")]
        done = subprocess.run(["make", "-C", ROOT, "-o", "setup", "en", *settings])
        calls = [line.split() for line in (tmp_path / "calls").read_text().splitlines()]
        (tmp_path / "calls").unlink()
        return done.returncode == 0, [
            call[-1] if call[0] == "allennlp" else call[0] for call in calls
        ]

    (tmp_path / "fail").touch()
    assert make() == (False, ["--force", "python", "--force", "granular", "python", "--force"])
    (tmp_path / "fail").unlink()
    assert make() == (True, ["--recover", "granular"])
    assert make() == (True, ["granular"])
    (tmp_path / "wide_silver.done").unlink()
    assert make() == (True, ["granular", "python", "--force", "granular"])
