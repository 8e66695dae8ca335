import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

from physics_lab import InputError, make_case, run, sweep

TOWERS = [make_case("jenga", layers=count) for count in (1, 2, 3)]
PLANK = {"size": [2, 1, 1], "position": [0, 0, 0.5]}


@pytest.fixture
def program(write):
    """Write a program whose `body` may change `reply`, and that logs its starts and requests."""

    def make(body="", reply='{"stands": True}'):
        path = write("my game/rule.py", SCRIPT.replace("BODY", body).replace("REPLY", reply))
        return f"exec:{shlex.quote(sys.executable)} -S {shlex.quote(str(path))}"

    return make


SCRIPT = """
import json, os, subprocess, sys, time
def log(name, text):
    with open(os.path.join(os.path.dirname(__file__), name), "a") as file:
        print(text, file=file)
log("starts", os.getpid())
for line in sys.stdin:
    log("requests", line.strip())
    case, reply = json.loads(line)["case"], REPLY
    BODY
    print(json.dumps(reply), flush=True)
"""


@pytest.fixture
def logged(tmp_path):
    def read(name):
        path = tmp_path / "my game" / name
        return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []

    return read


def judged(cases, rule, **options):
    return run(cases, rules=rule, simulate=False, jobs=1, **options)


def soon(condition):
    return any(condition() or time.sleep(0.02) for _ in range(3000))


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_program_serves_a_worker_and_ends_with_it(program, logged):
    assert [result.status for result in judged(TOWERS, program())] == ["pass"] * 3
    (pid,) = logged("starts")
    assert soon(lambda: gone(pid))


@pytest.mark.parametrize(
    ("misdeed", "cause", "starts"),
    [
        ("sys.exit('out of gems')", "exit code 1. Its stderr ends: out of gems", 2),
        ("print('hello')", "printed 'hello', which is not a reply", 2),
        ("reply = {'stand': True}", "unknown field 'stand'. Did you mean 'stands'?", 2),
        ("reply = {'stands': 7}", "gave stands 7", 2),
        ("reply = {'stands': True, 'falls': True}", "both stands and falls", 2),
        ("reply = {'error': 'too tall'}", "reported an error: too tall", 1),
    ],
)
def test_a_program_that_breaks_costs_one_case(program, logged, misdeed, cause, starts):
    results = judged(TOWERS, program(f"if len(case['blocks']) == 6: {misdeed}"))
    assert [result.status for result in results] == ["pass", "error", "pass"]
    assert cause in results[1].message
    assert len(logged("starts")) == starts


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("exec:", "names no command"),
        ("exec:no-such-program rule.js", "no program 'no-such-program' was found"),
        ("exec:cat 'rule.js", "no closing quotation"),
        ("exec:cat rule.js | cat", "no shell runs it"),
        (f"exec:{shlex.quote(__file__)}", "Put what runs that file before it"),
    ],
)
def test_a_command_that_cannot_start_is_bad_input(rule, cause):
    with pytest.raises(InputError, match=cause):
        judged(TOWERS, rule)


def test_a_scenario_cannot_start_a_program(program, logged):
    pinned = make_case("jenga", layers=2, expect={"rules": {program(): {"stands": False}}})
    assert "is pinned, but did not run" in judged(pinned, ())[0].message
    assert logged("starts") == []


def test_requests_have_the_defaults_written_out(program, logged):
    shot = {"angle": 60, "colour": "R"}
    cases = [
        make_case("bubble", board=["RG"], shot=shot, rows=2, columns=3, expect={"score": 0}),
        make_case("stack", blocks=[PLANK]),
        make_case("jenga", layers="111/010"),
    ]
    results = judged(cases, program(reply="{}"))
    assert all("decided no case" in result.message for result in results)
    assert [request["kind"] for request in logged("requests")] == ["jenga", "stack", "bubble"]
    jenga, stack, bubble = (request["case"] for request in logged("requests"))
    assert (bubble["board"], bubble["shot"], bubble["contact"]) == (["RG.", ".."], shot, 0.999)
    assert bubble["launcher"] == pytest.approx([1.5, 0.5 + 3**0.5])
    assert "expect" not in bubble
    assert stack["blocks"][0].items() >= (PLANK | {"mass": 2, "yaw": 0, "fixed": False}).items()
    assert (jenga["layers"], len(jenga["blocks"]), jenga["friction"]) == (["111", "010"], 4, 0.5)


def test_a_program_is_asked_before_and_after_a_pull(program, logged):
    judged(make_case("jenga", layers=3, pull=[1, 1]), program())
    before, after = (request["case"] for request in logged("requests"))
    assert (before["layers"], before["pull"], len(before["blocks"])) == (["111"] * 3, [1, 1], 9)
    assert (after["layers"][1], after["pull"], len(after["blocks"])) == ("101", None, 8)


@pytest.mark.parametrize(
    ("reply", "comparison"),
    [
        ({"stands": True, "margin": 0.3, "loads": [2, 0], "overloaded": []}, "agrees"),
        ({"stands": True, "margin": 0.4}, "wrong figure"),
        ({"stands": True, "loads": [0, 2]}, "wrong figure"),
        ({"stands": True, "critical_angle": 45}, "wrong figure"),
        ({"falls": False}, "agrees"),
        ({"falls": True}, "wrongly falls"),
        ({"margin": 0.3}, "agrees"),
        ({"pull_force": 1}, "not checked"),
        ({"does_not_apply": "It knows only cubes."}, "does not apply"),
    ],
)
def test_each_figure_of_a_whole_answer_is_checked(program, reply, comparison):
    # The upper plank's centre is 0.3 inside the edge of the lower one, and each weighs 2.
    case = make_case("stack", blocks=[PLANK, PLANK | {"position": [0.7, 0, 1.5]}])
    (result,) = judged(case, [program(reply=repr(reply)), lambda blocks: reply])
    assert [answer["comparison"] for answer in result.rules.values()][-2:] == [comparison] * 2
    assert (result.status == "pass") == (comparison == "agrees")


def test_results_resume_until_a_file_beside_the_program_changes(program, logged, write, tmp_path):
    rule, options = program(), {"results": tmp_path / "sweep.jsonl", "jobs": 1, "cases": 1}
    write("my game/lib/board.py", "ROWS = 8")
    sweep("stack", rule, **options)
    asked = logged("requests")
    sweep("stack", rule, **options)
    assert logged("requests") == asked != []
    write("my game/lib/board.py", "ROWS = 9")
    with pytest.raises(InputError, match="differs in: rules"):
        sweep("stack", rule, **options)


@pytest.mark.parametrize("how", ["Ctrl-C", "the parent is killed"])
def test_no_process_is_left_behind(program, logged, write, tmp_path, how):
    rule = program("log('starts', subprocess.Popen(['sleep', '99']).pid); time.sleep(99)")
    command = [
        sys.executable,
        "-m",
        "physics_lab",
        "run",
        write("t.yaml", "kind: jenga\nlayers: 2"),
    ]
    command += ["--rule", rule, "--rule-timeout", "99", "--jobs", "1"]
    with subprocess.Popen(command, start_new_session=True, stdout=subprocess.DEVNULL) as lab:
        assert soon(lambda: len(logged("starts")) == 2)
        family = [child.pid for child in psutil.Process(lab.pid).children(recursive=True)]
        if how == "Ctrl-C":
            os.killpg(lab.pid, signal.SIGINT)
        else:
            lab.kill()
    assert set(logged("starts")) < set(family)
    assert soon(lambda: all(map(gone, family)))
