"""Who may import what. These keep the rules pure and the engines independent."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
ENGINES = ("pybullet", "pymunk")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: a relative import would slip past these checks"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def under(name, packages):
    return any(name == package or name.startswith(f"{package}.") for package in packages)


def offences(folder, banned, allowed=(), apart_from=()):
    files = [p for p in (ROOT / folder).rglob("*.py") if not set(p.parts) & set(apart_from)]
    assert files
    return [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in files
        for name in imports(path)
        if under(name, banned) and not under(name, allowed)
    ]


def test_rules_know_nothing_of_the_lab_engines_files_or_the_terminal():
    banned = ("physics_lab", *ENGINES, "rich", "typer", "ruamel", "json", "csv", "subprocess")
    assert offences("rules", banned) == []


def test_only_engines_import_an_engine():
    wrapper = "physics_lab.engines.bullet.library"
    assert offences("physics_lab", (*ENGINES, wrapper), apart_from=["engines"]) == []


def test_engines_take_geometry_from_the_rules_and_never_a_verdict():
    geometry = ("rules.stack.block", "rules.stack.proximity", "physics_lab.engines")
    assert offences("physics_lab/engines", ("rules", "physics_lab"), geometry) == []


@pytest.mark.parametrize("folder", ["sweeping", "workers", "output", "scenario", "files", "report"])
def test_the_machinery_imports_no_particular_kind(folder):
    kinds = [f"physics_lab.kinds.{name}" for name in ("jenga", "stack", "bubble", "match3")]
    assert offences(f"physics_lab/{folder}", (*kinds, "rules")) == []


@pytest.mark.parametrize(
    "code",
    [
        "import physics_lab, rules.stack, rules.jenga",
        "import physics_lab.pytest_plugin",
        "import sys; from physics_lab.cli import main; sys.argv[1:] = ['--help']; main()",
    ],
)
def test_starting_up_imports_no_slow_library(code):
    slow = {"numpy", "numba", "pydantic", "highspy", "pebble", "ruamel.yaml", *ENGINES}
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    done = subprocess.run(
        [sys.executable, "-c", f"{report}\n{code}"], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert slow & set(done.stderr.split()) == set()
