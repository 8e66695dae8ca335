import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from physics_lab.core import extras
from physics_lab.core.errors import InputError

ROOT = Path(__file__).resolve().parents[1]


def test_the_wheel_is_whole_and_works_away_from_the_source(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    sources = {
        path.relative_to(ROOT).as_posix()
        for package in ("physics_lab", "rules")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and not {"__pycache__", "node_modules"} & set(path.parts)
    }
    assert sources <= packed

    code = "import physics_lab.cli as cli; print(cli.__file__); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "compare", "111/100/111"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(str(tmp_path / "site"))
    assert "wrongly stands" in done.stdout


def test_the_remedies_name_what_the_extras_install():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["optional-dependencies"]
    del declared["dev"], declared["test"]
    assert declared == extras.EXTRAS


def test_a_missing_extra_has_a_remedy_that_needs_no_clone():
    remedy = r'this needs the extra `cluster` .* pip install "dask\[distributed\]>=2025.1"'
    with pytest.raises(InputError, match=remedy), extras.importing("cluster", "this"):
        import no_such_library  # noqa: F401


def test_a_library_that_is_older_than_its_extra_allows_is_refused(monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda name: "1.10.0rc1")
    with extras.importing("gym", "this"):
        pass
    monkeypatch.setattr("importlib.metadata.version", lambda name: "0.29.1")
    old = r"gymnasium 0\.29\.1 is too old"
    with pytest.raises(InputError, match=old), extras.importing("gym", "this"):
        pass
