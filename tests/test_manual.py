"""Follow each page of the manual, as a new user would.

A block with `title="NAME"` is saved under that name. In a `console` block each `$` line is run,
and the lines below it must be in its output. `sh` blocks are run, `python` blocks are executed,
and `yaml` blocks are scenarios that must pass, or positions for `hint` if they have no `expect`.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)


def shell(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "stdin": subprocess.DEVNULL}
    done = subprocess.run(command, shell=True, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stdout + done.stderr


def follow(language, text, folder):
    if language == "console":
        for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, *shown = entry.splitlines()
            status, output = shell(command, folder)
            assert (status == 2) == entry.count("\nerror: "), output
            assert [line for line in shown if line not in output] == [], output
    elif language == "sh":
        for command in text.splitlines():
            if command.startswith("physics-lab "):
                status, output = shell(command, folder)
                assert status == 0 or (status == 1 and "--rule" in command), output
    elif language == "python":
        (folder / "example.py").write_text(text, encoding="utf-8")
        status, output = shell("python example.py", folder)
        assert status == 0, output
    elif language == "yaml":
        (folder / "example.yaml").write_text(text, encoding="utf-8")
        status, output = shell("physics-lab hint example.yaml", folder)
        assert status == 0, output


def timed(page):
    quick = page.name in ("README.md", "tutorial.md", "game-tutorial.md", "python.md")
    return pytest.param(page, id=page.name, marks=() if quick else pytest.mark.slow)


@pytest.mark.parametrize("page", list(map(timed, PAGES)))
def test_the_examples_work(page, tmp_path, needs):
    commands = re.findall(
        r"^(?:\$ |physics-lab ).*", page.read_text(encoding="utf-8"), re.MULTILINE
    )
    if any("exec:node" in command for command in commands):
        needs("node")
    if not page.name.endswith("tutorial.md"):
        for folder in ("scenarios", "examples"):
            shutil.copytree(ROOT / folder, tmp_path / folder)
    scenarios = []
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).write_text(text, encoding="utf-8")
        elif language == "yaml" and "expect" in text:
            scenarios.append(f"example-{len(scenarios) + 1}.yaml")
            (tmp_path / scenarios[-1]).write_text(text, encoding="utf-8")
        else:
            follow(language, text, tmp_path)
    if scenarios:  # In one run, since starting the command takes longer than judging them.
        status, output = shell(f"physics-lab run {' '.join(scenarios)}", tmp_path)
        assert status == 0, output


def test_the_readme_lists_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in table] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
