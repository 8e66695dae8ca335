"""`--html` on the command line."""

import json

import pytest

CASES = """
    cases:
      - {kind: jenga, layers: 111/100/111}
      - {kind: bubble, board: [RR, B], shot: {cell: [0, 2], colour: R}}
      - {kind: match3, board: ["123", "000"]}
"""


def test_the_file_is_the_same_with_any_workers_and_after_a_resume(lab, write, tmp_path, contents):
    write("a.yaml", CASES)
    common = ("run", "a.yaml", "--json", "--results", "r.jsonl")
    first = lab(*common, "--html", "1.html", "-j", 2, status=0)
    lab(*common, "--html", "2.html", "-j", 1, status=0)
    assert json.loads(first.stdout)["summary"]["pass"] == 3
    page = (tmp_path / "1.html").read_text("utf-8")
    assert contents(page)["replayed"] == [0, 1, 2]
    assert page == (tmp_path / "2.html").read_text("utf-8")
    assert str(tmp_path) not in page


def test_ctrl_c_leaves_a_report_of_what_was_done(lab, write, tmp_path, contents):
    write("a.yaml", "kind: jenga\ncases: [{layers: 1}, {layers: 1}, {layers: 2}]")
    write(
        "rule.py",
        """
        import os, signal, time

        def impatient(blocks):
            if len(blocks) > 3:
                time.sleep(0.5)
                os.kill(os.getppid(), signal.SIGINT)
                time.sleep(9)
            return True
        """,
    )
    lab("run", "a.yaml", "--rule", "rule.py:impatient", "-j", 1, "--html", "r.html", status=130)
    data = contents((tmp_path / "r.html").read_text("utf-8"))
    assert data["notes"] == [f"Interrupted: {len(data['cases'])} of 3 cases were done."]
    assert data["replayed"] == []


def test_a_sweep_that_finds_nothing_still_has_a_report(lab, tmp_path, contents):
    lab("sweep", "match3", "--cases", 3, "--html", "s.html", status=0)
    data = contents((tmp_path / "s.html").read_text("utf-8"))
    sweep = data["front"]["data"]
    assert (sweep["cases"], sweep["disagreements"], data["cases"]) == (3, 0, [])


@pytest.mark.parametrize("command", ["run a.yaml", "compare a.yaml", "sweep jenga"])
def test_an_unwritable_path_is_refused_before_the_work(lab, write, command):
    write("a.yaml", CASES)
    done = lab(*command.split(), "--html", "a.yaml/r.html", status=2)
    assert "cannot be written" in done.stderr
    assert done.stdout == ""
