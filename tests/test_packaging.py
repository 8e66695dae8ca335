import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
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


@pytest.mark.slow
def test_each_way_to_install_that_the_manual_gives_works_in_a_fresh_environment(tmp_path):
    """It installs what is committed, and needs a package index."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a clone")
    venv.create(tmp_path / "venv", with_pip=True)
    clone, away, programs = tmp_path / "clone", tmp_path / "away", tmp_path / "venv/bin"
    settings = os.environ | {"PYTHONPATH": "", "PATH": f"{programs}:{os.environ['PATH']}"}

    def shell(command, folder):
        options = {"cwd": folder, "env": settings, "capture_output": True, "text": True}
        done = subprocess.run(command, shell=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    shutil.copytree(ROOT / "scenarios", away)
    table = (ROOT / "docs/install.md").read_text(encoding="utf-8").partition("\n## ")[0]
    ways = re.findall(r"`(pip .*?)`", table)
    assert len(ways) == 3
    for way in ways:
        shell(way.replace("URL", clone.as_uri()), clone)
        if way.startswith("pip wheel"):
            shell("pip install physics_lab-*.whl", clone)
        assert "0 failed" in shell(f"{programs}/physics-lab run stack/bridges.yaml", away)
        shell("pip uninstall --yes physics-lab", away)  # Its libraries stay, to save minutes.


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
