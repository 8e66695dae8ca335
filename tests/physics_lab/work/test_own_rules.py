import json
import subprocess
import sys

import numpy as np
import pytest

import physics_lab
from physics_lab import InputError, make_case, run

TOWERS = [make_case("jenga", layers=count) for count in (1, 2, 3)]


@pytest.mark.parametrize(
    ("misdeed", "cause"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero (mine.py, line 4)"),
        ("sys.exit(0)", "raised SystemExit"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("while True: pass", "timed out: no answer within its time limit of 1 s"),
        ("signal.signal(signal.SIGALRM, signal.SIG_IGN); time.sleep(99)", "timed out: it passed"),
        ("os._exit(0)", "crashed: its process died with exit code 0"),
        ("os._exit(3)", "crashed: its process died with exit code 3"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "crashed: its process was killed by signal 11"),
        ("return 'yes'", "returned the wrong type: str 'yes'"),
        ("return None", "returned the wrong type: NoneType"),
        ("return 1", "returned the wrong type: int"),
    ],
)
def test_a_rule_that_breaks_costs_one_case(write, misdeed, cause):
    code = f"""
        import os, signal, sys, time
        def rule(blocks):
            if len(blocks) == 6:
                {misdeed}
            return True
    """
    rule = f"{write('mine.py', code)}:rule"
    results = run(TOWERS, rules=[rule], simulate=False, timeout=4, rule_timeout=1, jobs=2)
    assert [result.status for result in results] == ["pass", "error", "pass"]
    assert results[1].message.startswith(f"{rule} {cause}")


def test_what_a_rule_prints_stays_out_of_the_json(lab, write):
    write("t.yaml", "kind: jenga\nlayers: 2")
    code = "import os\nprint('loading')\ndef f(b):\n print('py'); os.write(1, b'c'); return True"
    write("chatty.py", code)
    done = lab("run", "t.yaml", "--json", "--rule", "chatty.py:f", status=0)
    assert json.loads(done.stdout)["cases"][0]["rules"]["chatty.py:f"]["agrees"] is True
    assert "py" in done.stderr


def test_a_function_a_lambda_and_a_numpy_bool():
    def few(blocks):
        return np.bool_(len(blocks) < 7)

    results = run(TOWERS, rules=[few, lambda blocks: True, lambda blocks: True], simulate=False)
    assert [result.status for result in results] == ["pass", "pass", "fail"]
    assert len(results[0].rules) == 3 + 3


def test_a_script_needs_no_main_guard(write):
    code = """
        import physics_lab
        case = physics_lab.make_case("jenga", layers="111/100/111")
        print(physics_lab.run([case], rules=[lambda blocks: True])[0].status)
    """
    done = subprocess.run([sys.executable, write("s.py", code)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("fail\n", "")


def test_a_module_with_its_own_imports_and_an_entry_point(lab, write):
    write("t.yaml", "kind: jenga\nlayers: 111/100/111")
    write("planner/__init__.py", "")
    write("planner/checks.py", "from planner.answer import YES\ndef stable(blocks): return YES")
    write("planner/answer.py", "YES = True")
    write("planner-1.dist-info/METADATA", "Name: planner\nVersion: 1")
    write(
        "planner-1.dist-info/entry_points.txt", "[physics_lab.rules]\nours = planner.checks:stable"
    )
    arguments = ("--rule", "planner.checks:stable", "--rule", "ours", "--no-sim", "--json")
    rules = json.loads(lab("run", "t.yaml", *arguments, status=1).stdout)["cases"][0]["rules"]
    assert (
        rules["ours"]["comparison"]
        == rules["planner.checks:stable"]["comparison"]
        == "wrongly stands"
    )


def test_a_rule_judges_the_kinds_that_its_parameters_fit():
    shot = make_case("bubble", board=["R"], shot={"angle": 90, "colour": "R"})
    tower, bubble = run(
        [TOWERS[0], shot], rules=[lambda board, angle: (5, 5), "support"], simulate=False
    )
    assert (tower.status, bubble.status) == ("pass", "fail")


def test_a_known_fault_of_ones_own_rule_can_be_pinned(write):
    rule = f"{write('deep/mine.py', 'def rule(blocks): return False')}:rule"
    case = make_case("jenga", layers=2, expect={"rules": {"mine.py:rule": {"stands": False}}})
    assert [result.status for result in run([case, TOWERS[1]], rules=rule)] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("code", "rule", "cause"),
    [
        ("", "suport", "Did you mean 'support'"),
        ("", "area", "unknown rule 'area'"),
        ("", "absent.py:f", "cannot be read"),
        ("", "absent_module:f", "No module named"),
        ("def stable(b): ...", "mine.py:stabel", "Did you mean 'stable'"),
        ("f = 3", "mine.py:f", "not a function"),
        ("def f(): ...", "mine.py:f", r"for jenga, f\(blocks\)"),
        ("def f(:", "mine.py:f", "SyntaxError"),
        ("import os; os._exit(1)", "mine.py:f", "loading mine.py:f crashed"),
    ],
)
def test_a_rule_that_cannot_be_used_is_bad_input(write, tmp_path, monkeypatch, code, rule, cause):
    write("mine.py", code)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        run(TOWERS, rules=[rule])


def test_a_function_is_given_other_shapes_only_if_it_asks():
    ball = make_case("stack", blocks=[{"shape": "sphere", "radius": 1, "position": [0, 0, 1]}])
    asks = physics_lab.rule("stack", bodies=True)(lambda blocks: blocks[0].top == 2)
    (result,) = run(ball, rules=[lambda blocks: blocks[0].size, asks], simulate=False, jobs=1)
    comparisons = [answer["comparison"] for answer in result.rules.values()]
    assert comparisons[-2:] == ["does not apply", "agrees"]
