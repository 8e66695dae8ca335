import subprocess
import sys


def test_an_edit_to_an_inner_kernel_is_not_hidden_by_the_cache(tmp_path):
    (tmp_path / "outer.py").write_text("from inner import g\ndef f(x):\n    return g(x) + 1\n")
    script = "import outer, rules.compiling as c; print(c.compiled(outer.f)(1), outer.f(1))"
    for factor, printed in (("2", "3 3"), ("30", "31 31")):
        (tmp_path / "inner.py").write_text(f"def g(x):\n    return {factor} * x\n")
        done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
        assert done.stdout.decode().strip() == printed
