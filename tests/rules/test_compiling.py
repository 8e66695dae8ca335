import os
import subprocess
import sys

import pytest

from rules.compiling import compiled


def test_an_edit_to_an_inner_kernel_is_not_hidden_by_the_cache(tmp_path):
    (tmp_path / "outer.py").write_text("from inner import g\ndef f(x):\n    return g(x) + 1\n")
    script = "import outer, rules.compiling as c; print(c.compiled(outer.f)(1), outer.f(1))"
    for factor, printed in (("2", "3 3"), ("30", "31 31")):
        (tmp_path / "inner.py").write_text(f"def g(x):\n    return {factor} * x\n")
        done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
        assert done.stdout.decode().strip() == printed


@pytest.fixture
def read_only(tmp_path):
    """Return a function that runs two kernels where Numba's own folders are blocked by files."""
    (tmp_path / "kernels.py").write_text("def f(x):\n    return x + 1\ndef g(x):\n    return x\n")
    (tmp_path / "__pycache__").touch()
    home = str(tmp_path / "kernels.py")
    places = {"HOME": home, "XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": "", "TMPDIR": str(tmp_path)}
    script = (
        "import kernels, numba, rules.compiling as c;"
        "f, g = map(c.compiled, (kernels.f, kernels.g));"
        "print(f(1), len(f.stats.cache_hits), repr(numba.config.CACHE_DIR))"
    )
    options = {"cwd": tmp_path, "env": os.environ | places, "capture_output": True, "text": True}
    return lambda: subprocess.run([sys.executable, "-c", script], **options)


def test_a_read_only_install_compiles_once(read_only):
    runs = [read_only(), read_only()]
    assert [(run.stdout, run.stderr) for run in runs] == [("2 0 ''\n", ""), ("2 1 ''\n", "")]


def test_a_folder_that_others_can_write_is_not_used_and_the_remedy_is_given_once(
    read_only, tmp_path
):
    shared = tmp_path / f"physics-lab-kernels-{os.getuid()}"
    shared.mkdir()
    shared.chmod(0o777)
    run = read_only()
    assert run.stdout.startswith("2 0")
    assert run.stderr.count("Set NUMBA_CACHE_DIR") == 1
    assert list(shared.iterdir()) == []


def test_a_program_that_turns_numba_off_gets_plain_python(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", 1)
    assert compiled(lambda x: x + 1)(1) == 2
