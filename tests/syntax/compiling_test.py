import os

from tests.support import command

PROGRAM = """
from granular_allennlp.syntax.decoders.compiling import kernel
print(kernel(lambda number: number + 1)(1))
"""


def run(folder, **variables):
    if not (folder / "program.py").exists():
        (folder / "program.py").write_text(PROGRAM)
    done = command("python", folder / "program.py", env=os.environ | variables)
    assert done.stdout == b"2\n", done.stderr.decode()


def test_a_cut_off_cache_is_replaced(tmp_path):
    run(tmp_path)
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:50])
    run(tmp_path)
    assert index.stat().st_size > 50


def test_no_folder_needs_to_be_writable(tmp_path):
    (tmp_path / "__pycache__").touch()
    run(tmp_path, HOME=os.devnull, XDG_CACHE_HOME=os.devnull)


def test_a_cached_start_does_not_load_the_compiler_or_scipy():
    code = "from granular_allennlp import load; import sys; load()('Hi.'); print(*sys.modules)"
    for _ in range(2):
        modules = command("python", "-c", code).stdout.decode().split()
    assert "numba" in modules
    assert "scipy.linalg" not in modules
