"""The direction of imports, and what each half needs installed."""

import ast

import pytest

from tests.support import ROOT, command

CORE = {"syntax", "text", "formats", "pipeline"}
MAY_IMPORT = {
    "syntax": set(),
    "text": {"syntax"},
    "formats": {"syntax", "text"},
    "pipeline": CORE,
    "corpora": CORE,
    "runtime": CORE,
    "plugin": CORE,
    "export": CORE | {"runtime", "plugin"},
    "study": CORE | {"plugin"},
    "cli": CORE | {"corpora", "runtime", "export", "study", "__version__"},
}


def modules_after(code):
    done = command("python", "-c", f"{code}\nimport sys\nprint(*sys.modules)")
    assert done.returncode == 0, done.stderr.decode()
    return set(done.stdout.decode().splitlines()[-1].split())


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    names = set()
    for file in (ROOT / "granular_allennlp" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names |= {prefix + alias.name for alias in node.names}
    ours = {name.split(".")[1] for name in names if name.startswith("granular_allennlp.")}
    assert ours <= MAY_IMPORT[package] | {package, "folders"}


def test_the_runtime_imports_no_training_library(bundle):
    code = f"""
from granular_allennlp import load
from granular_allennlp.cli import export, parse, score, study
assert load({str(bundle)!r})("Dogs bark.").sentences
"""
    assert not modules_after(code) & {"torch", "allennlp", "transformers", "spacy", "onnx"}


def test_every_submodule_imports_without_the_extras():
    code = """
from allennlp.common.util import import_module_and_submodules
import_module_and_submodules("granular_allennlp")
"""
    modules = modules_after(code)
    assert {"granular_allennlp.plugin.modules.flair", "granular_allennlp.cli.export"} <= modules
    assert "flair" not in modules


def test_python_starts_with_the_hook_and_nothing_heavy():
    modules = modules_after("")
    assert {name for name in modules if name.startswith("granular")} == {
        "granular_allennlp",
        "granular_allennlp.repairs",
    }
    assert not modules & {"numpy", "torch", "unittest"}
