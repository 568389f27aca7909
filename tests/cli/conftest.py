import io
import sys

import pytest

from granular_allennlp.cli.main import main


@pytest.fixture
def granular(capsys, monkeypatch):
    """Runs the command and gives its output or, if `fails`, its one line of error."""

    def run(*arguments, stdin="", fails=False):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        status = main(list(map(str, arguments)))
        output, error = capsys.readouterr()
        error = error.removeprefix("las: punctuation counted, subtypes ignored\n")
        assert (status, error.count("\n")) == (fails, fails), error
        return error if fails else output

    return run
