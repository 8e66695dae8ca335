import json
import os
import pty
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

SUITE = """
    kind: jenga
    cases:
      - {name: whole, layers: 3, expect: {stands: true}}
      - {name: side block, layers: 111/100/111}
      - {name: "hopeful [red]<&\\e[2J", layers: 111/001/111, expect: {stands: true}}
"""


@pytest.fixture(autouse=True)
def suite(write):
    return write("suite.yaml", SUITE)


def test_json_is_one_document_in_the_order_of_the_input(lab):
    done = lab("run", "suite.yaml", "--json", status=1)
    report = json.loads(done.stdout)
    assert done.stderr == ""
    assert (report["format"], report["summary"]) == (1, {"pass": 2, "fail": 1, "error": 0})
    assert {"pybullet", "pymunk"} <= set(report["versions"])
    case = report["cases"][1]
    assert (case["name"], case["kind"], case["status"], case["message"]) == (
        "side block",
        "jenga",
        "pass",
        "",
    )
    verdicts = {rule: (said["stands"], said["agrees"]) for rule, said in case["rules"].items()}
    assert verdicts == {
        "original": (True, False),
        "support": (False, True),
        "equilibrium": (False, True),
    }
    assert case["simulation"]["stands"] is False


def test_piped_text_is_clean_and_has_verdicts_and_a_table(lab):
    text = lab("run", "suite.yaml", status=1).stdout
    assert "\x1b" not in text
    assert "hopeful [red]<&\\x1b[2J: falls" in text
    assert "suite.yaml:5" in text
    assert "original 1 2 0 0" in [" ".join(line.split()) for line in text.splitlines()]
    assert text.endswith("2 passed, 1 failed, 0 in error. Verdicts: falls 2, stands 1.\n")


def test_text_survives_a_terminal_that_knows_only_ascii(lab, write):
    write("é.yaml", "kind: jenga\nlayers: 2")
    done = lab(
        "run", "é.yaml", "--no-sim", status=0, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert "\\xe9: stands" in done.stdout


def test_a_terminal_gets_a_progress_bar(suite):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "physics_lab", "run", suite, "--no-sim", "--json"]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    )
    assert b"Judging" in os.read(ours, 9999)
    assert len(json.loads(done.stdout)["cases"]) == 3


@pytest.mark.parametrize(
    ("count", "flags", "listed"), [(20, [], 19), (21, [], 0), (21, ["-v"], 20)]
)
def test_past_twenty_cases_a_terminal_lists_only_failures(lab, write, count, flags, listed):
    cases = [{"name": "sound"}] * (count - 1) + [{"name": "odd", "expect": {"stands": False}}]
    write("many.json", json.dumps({"kind": "jenga", "layers": 1, "cases": cases}))
    terminal = os.environ | {"TTY_COMPATIBLE": "1", "FORCE_COLOR": "1"}
    text = lab("run", "many.json", "--no-sim", *flags, status=1, env=terminal).stdout
    assert (text.count("sound"), text.count("odd")) == (listed, 1)
    assert f"{count - 1} passed, 1 failed" in text


def test_k_and_no_sim(lab):
    (case,) = json.loads(
        lab("run", "suite.yaml", "-k", "SIDE", "--no-sim", "--json", status=0).stdout
    )["cases"]
    assert (case["name"], case["simulation"]) == ("side block", None)


def test_junit_is_well_formed_whatever_a_case_is_called(lab, tmp_path):
    lab("run", "suite.yaml", "--no-sim", "--junit", "out/j.xml", status=1)
    suite = ElementTree.parse(tmp_path / "out/j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("3", "1", "0")
    assert suite[2].get("name") == "hopeful [red]<&\\x1b[2J"
    assert "Expected stands: true" in suite[2].find("failure").get("message")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.yaml"], "absent.yaml: no such file"),
        (["suite.yaml", "-k", "zebra"], "no cases"),
        (["suite.yaml", "--jobs", "0"], "--jobs"),
        (["suite.yaml", "--timeout", "nan"], "timeout"),
        (["suite.yaml", "--junit", "suite.yaml/j.xml"], "cannot be written"),
        (["suite.yaml", "--junit", "suite.yaml"], "also an input"),
        (["suite.yaml", "--baseline", "suite.yaml"], "not a file of results"),
    ],
)
def test_bad_usage_exits_with_2_before_any_work(lab, arguments, cause):
    done = lab("run", *arguments, status=2)
    assert (done.stdout, cause in done.stderr) == ("", True)


@pytest.mark.parametrize("earlier", ["earlier.json", "earlier.jsonl"])
def test_a_baseline_lists_the_verdicts_that_changed(lab, write, earlier):
    write("earlier.json", lab("run", "suite.yaml", "--json", "--results", "earlier.jsonl").stdout)
    write("suite.yaml", SUITE.replace("111/100/111", "111/101/111").replace("whole", "entire"))
    baseline = json.loads(lab("run", "suite.yaml", "--baseline", earlier, "--json").stdout)[
        "baseline"
    ]
    assert baseline["changed"] == [
        {"name": "side block", "what": what, "before": "falls", "after": "stands"}
        for what in ("support", "equilibrium", "simulation")
    ]
    assert (baseline["added"], baseline["removed"]) == (["entire"], ["whole"])
    text = lab("run", "suite.yaml", "--baseline", earlier).stdout
    assert "side block: simulation changed from falls to stands" in text


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_keeps_what_is_done_and_leaves_no_process(write, tmp_path, ending):
    write(
        "slow.py",
        "import time\ndef f(blocks):\n time.sleep(60 * (len(blocks) == 9))\n return False",
    )
    arguments = (
        "run suite.yaml --no-sim --json --rule slow.py:f --rule-timeout 99 -j2 --results r.jsonl"
    )
    command = [sys.executable, "-m", "physics_lab", *arguments.split()]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        journal = tmp_path / "r.jsonl"
        while process.poll() is None and not (
            journal.exists() and journal.read_text().count("\n") == 3
        ):
            time.sleep(0.05)
        workers = psutil.Process(process.pid).children(recursive=True)
        time.sleep(0.2)
        process.send_signal(ending)
        out, err = process.communicate(timeout=30)  # Ends only once the workers close the pipes.
    assert len(workers) >= 2  # An import may start a program: NumPy 2.0 runs lscpu.
    assert not [w for w in psutil.wait_procs(workers, 1)[1] if w.status() != psutil.STATUS_ZOMBIE]
    if ending != signal.SIGKILL:
        assert (process.returncode, err) == (130, b"Interrupted: 2 of 3 cases were done.\n")
        assert (len(json.loads(out)["cases"]), json.loads(out)["interrupted"]) == (2, True)


def test_junit_tells_apart_cases_of_one_name_by_file_and_line(lab, write, tmp_path):
    write("a.yaml", "kind: jenga\nlayers: 1\ncases:\n- name: low\n- name: low\n- name: alone")
    write("b.json", '{"kind": "jenga", "layers": 1,\n "cases": [{"name": "low"}]}')
    lab("run", "a.yaml", "b.json", "--no-sim", "--junit", "out.xml", status=0)
    tests = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert [[test.get(key) for key in ("classname", "name", "file", "line")] for test in tests] == [
        ["jenga.a.yaml", "low", "a.yaml", "4"],
        ["jenga.a.yaml", "low #2", "a.yaml", "5"],
        ["jenga", "alone", "a.yaml", "6"],
        ["jenga.b.json", "low", "b.json", "2"],
    ]


@pytest.mark.parametrize("arguments", [["run", "t.yaml", "--no-sim"], ["--version"]])
def test_a_reader_that_has_gone_ends_the_command_as_it_does_any_other(write, tmp_path, arguments):
    write("t.yaml", "kind: jenga\nlayers: 1")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "physics_lab", *arguments]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")
