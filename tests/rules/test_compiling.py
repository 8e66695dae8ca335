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


@pytest.mark.slow
def test_a_changed_constant_or_layout_in_a_module_without_kernels_is_not_hidden(tmp_path):
    (tmp_path / "outer.py").write_text(
        "import consts\nfrom consts import A, Pair\n"
        "def f(p: Pair):\n    return A + consts.B + consts.TABLE[1500] + p.x\n"
    )
    script = "import outer, rules.compiling as c; print(c.compiled(outer.f)(outer.Pair(x=0, y=9)))"
    consts = (
        "import collections, numpy\nA, B, TABLE = {A}, {B}, numpy.zeros(3000, int)\n"
        "TABLE[1500], Pair = {entry}, collections.namedtuple('Pair', '{fields}')"
    )
    values = {"A": 1, "B": 10, "entry": 100, "fields": "x y"}
    edits = [{}, {"A": 2}, {"B": 20}, {"entry": 200}, {"fields": "y x"}]
    for edit, printed in zip(edits, ["111", "112", "122", "222", "222"], strict=True):
        values |= edit
        (tmp_path / "consts.py").write_text(consts.format(**values))
        done = subprocess.run([sys.executable, "-Bc", script], cwd=tmp_path, capture_output=True)
        assert done.stdout.decode().strip() == printed


@pytest.mark.slow
def test_workers_say_once_that_they_compile_and_no_time_limit_counts_it(write, tmp_path):
    write(
        "kernels.py",
        """
        import random, time
        from numba.extending import overload
        from rules.compiling import compiled

        overload(random.getstate)(lambda: time.sleep(2.5) or (lambda: True))  # Slow to compile.

        def kernel():
            return random.getstate()

        def stands(blocks):
            return compiled(kernel)()
        """,
    )
    script = (
        "import kernels, physics_lab as lab; kernels.compiled(kernels.kernel);"
        "import numba; numba.njit(lambda: 0)();"
        "cases = [lab.make_case('jenga', layers=n) for n in (2, 3)];"
        "options = dict(rules='kernels:stands', simulate=False, jobs=2, timeout=2, rule_timeout=2);"
        "print(*(result.status for result in lab.run(cases, **options)))"
    )
    options = {"cwd": tmp_path, "capture_output": True, "text": True}
    first, second = (subprocess.run([sys.executable, "-c", script], **options) for _ in range(2))
    assert (first.stdout, first.stderr.count("Compiling")) == ("pass pass\n", 1)
    assert (second.stdout, second.stderr) == ("pass pass\n", "")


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
    assert [run.stdout for run in runs] == ["2 0 ''\n", "2 1 ''\n"]
    assert [run.stderr[:9] for run in runs] == ["Compiling", ""]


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
