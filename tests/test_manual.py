"""Follow each page of the manual, as a new user would.

A block with `title="NAME"` is saved under that name. In a `console` block each `$` line is run,
and the lines below it must be in its output. `sh` blocks are run, `python` blocks are executed,
and `yaml` blocks are scenarios that must pass. A `text` block has commands that do not end by
themselves, or that install, need a cluster or take minutes. Those that serve are run here, those
that install in test_packaging.py, and of the rest the options are parsed.
"""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
QUICK = ("guide.md", "keys.md", "game-rules.md", "python.md", "verdicts.md", "formats.md")


@pytest.fixture(scope="module")
def generator():
    return runpy.run_path(str(ROOT / "docs/generate.py"))


def read(page):
    return page.read_text(encoding="utf-8")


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
            status, output = shell(command, folder)
            assert status == 0, output
    elif language == "python":
        (folder / "example.py").write_text(text, encoding="utf-8")
        status, output = shell("python example.py", folder)
        assert status == 0, output


def timed(page):
    return pytest.param(page, id=page.name, marks=() if page.name in QUICK else pytest.mark.slow)


@pytest.mark.parametrize("page", [timed(page) for page in PAGES if BLOCK.search(read(page))])
def test_the_examples_work(page, tmp_path, needs):
    if '"exec:node' in read(page):
        needs("node")
    if page.name != "guide.md":
        for folder in ("scenarios", "examples"):
            shutil.copytree(ROOT / folder, tmp_path / folder)
    scenarios = []
    for language, title, text in BLOCK.findall(read(page)):
        if title:
            (tmp_path / title).write_text(text, encoding="utf-8")
        elif language == "yaml":
            scenarios.append(f"example-{len(scenarios) + 1}.yaml")
            (tmp_path / scenarios[-1]).write_text(text, encoding="utf-8")
        else:
            follow(language, text, tmp_path)
    if scenarios:  # In one run, since starting the command takes longer than judging them.
        status, output = shell(f"physics-lab run {' '.join(scenarios)}", tmp_path)
        assert status == 0, output


@pytest.mark.slow
def test_the_readmes_game_ends_with_a_score_for_each_rule_and_a_replay(tmp_path):
    command = re.search(r"^physics-lab .*", read(PAGES[0]), re.MULTILINE)[0]
    status, output = shell(command, tmp_path)
    assert status == 0, output
    assert "original" in output
    assert (tmp_path / "game.html").exists()


def in_text_blocks(start):
    """Return the words of each command that starts so."""
    blocks = [block for page in PAGES for block in BLOCK.findall(read(page))]
    lines = [line for form, _, text in blocks if form == "text" for line in text.splitlines()]
    calls = [shlex.split(line, comments=True) for line in lines if line.startswith(start)]
    assert calls
    return calls


@pytest.mark.parametrize("call", in_text_blocks("physics-lab serve"), ids=" ".join)
def test_the_live_lab_starts_and_offers_its_cases(call, tmp_path):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    command = [Path(sys.executable).with_name(call[0]), *call[1:], "--port", "0"]
    settings = os.environ | {"BROWSER": "true", "XDG_CONFIG_HOME": str(tmp_path)}
    get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, cwd=tmp_path, env=settings, stdout=subprocess.PIPE) as lab:
        try:
            address = lab.stdout.readline().decode().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with get(address) as page, get(f"{address}api/contents") as contents:
                assert b"<title>" in page.read()
                sources = {case["source"] for case in json.load(contents)["cases"]}
        finally:
            lab.terminate()
    assert sources == {"Examples", *(Path(given).name for given in call[2:])}
    assert lab.returncode == 0


def test_the_commands_that_are_not_run_have_valid_options(generator):
    commands = generator["parsed"]()
    for _, name, *arguments in in_text_blocks("physics-lab "):
        commands[name].make_context(name, arguments)


def test_the_extras_and_make_targets_that_it_names_exist():
    text = "\n".join(map(read, PAGES))
    targets = re.findall(r"`make ([a-z][\w-]*)", text)
    assert targets
    assert {*targets} <= {*re.findall(r"^([\w-]+):", read(ROOT / "Makefile"), re.MULTILINE)}

    declared = tomllib.loads(read(ROOT / "pyproject.toml"))["project"]["optional-dependencies"]
    table = read(ROOT / "docs/install.md").partition("## Extras")[2].partition("\n## ")[0]
    assert {*re.findall(r"^\| `(\w+)`", table, re.MULTILINE)} == declared.keys() - {"dev", "test"}
    named = ",".join(re.findall(r'(?:pip install "\.\[|the extra `)([\w,]+)', text))
    assert {*named.split(",")} <= declared.keys()


def test_the_tables_of_keys_and_options_are_current(generator):
    stale = [page.name for page in generator["PAGES"] if generator["current"](page) != read(page)]
    assert stale == [], "Run `python docs/generate.py`."


def test_the_reference_has_every_key_and_option(generator):
    keys = read(ROOT / "docs/keys.md") + read(ROOT / "docs/game-rules.md")
    for model in generator["json_schema"]()["$defs"].values():
        names = model.get("properties", {}).keys() - generator["OF_THE_FILE"]
        assert [name for name in names if not re.search(rf"[`{{ ]{name}[`:,}}]", keys)] == []
    options = read(ROOT / "docs/commands.md").replace(r"\|", "|")
    for command in generator["parsed"]().values():
        for option in filter(generator["is_option"], command.params):
            assert f"| {generator['spelling'](option)} |" in options


def test_the_readme_lists_every_page():
    table = read(PAGES[0]).partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in table] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_files_and_benchmarks_that_it_names_exist():
    text = "\n".join(map(read, PAGES))
    paths = re.findall(r"`((?:examples|scenarios|tests|rules|physics_lab)/[a-z][\w./-]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    names = re.findall(r"\*\*`(\w+)[^`]*`\*\*", read(ROOT / "docs/measurements.md"))
    assert [name for name in names if not list(ROOT.glob(f"benchmarks/{name}*"))] == []
