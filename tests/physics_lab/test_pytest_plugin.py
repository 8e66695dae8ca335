import subprocess
import sys

import pytest


@pytest.fixture
def project(write, tmp_path):
    write("planner.py", "def stable(blocks): return True")
    write("tests/test_other.py", "def test_other(): assert 1 + 1 == 2")
    write("docker-compose.yaml", "services: [not, a, scenario")
    write(
        "cases/towers.yaml",
        "kind: jenga\ncases:\n- {name: whole, layers: 3}\n- {name: tips, layers: 111/100/111}",
    )

    def run(settings, *arguments, cwd=tmp_path):
        write("pytest.ini", f"[pytest]\n{settings}")
        command = [sys.executable, "-m", "pytest", *arguments]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


def test_nothing_is_collected_unless_a_folder_is_named(project):
    assert " 1 passed in" in project("")


def test_each_case_is_a_test_even_outside_testpaths_and_under_xdist(project):
    assert " 3 passed in" in project("physics_lab_scenarios = cases\ntestpaths = tests", "-n2")


def test_a_failure_shows_the_rule_beside_the_simulation(project, tmp_path):
    settings = "physics_lab_scenarios = cases\nphysics_lab_rules = planner.py:stable"
    output = project(settings, "../cases", "-k", "tips", cwd=tmp_path / "tests")
    assert "1 failed, 1 deselected" in output
    rows = [line.split() for line in output.splitlines()]
    assert ["simulation", "falls"] in [row[:2] for row in rows]
    assert ["stands", "wrongly", "stands"] in [row[1:] for row in rows]
    assert "towers.yaml:4" in output


def test_mistakes_are_reported_without_a_traceback(project, write):
    assert "does not exist" in project("physics_lab_scenarios = csaes")
    write("cases/bad.yaml", "kind: jenga\nlayres: 3")
    output = project("physics_lab_scenarios = cases")
    assert "bad.yaml:2: unknown key 'layres'" in output
    assert "Traceback" not in output


def test_scenarios_can_be_skipped_expected_to_fail_and_run_again(project, write):
    write(
        "cases/more.yaml", "kind: jenga\nname: same\nlayers: 100/111\ncases: [{name: a}, {name: a}]"
    )
    marks = """
        import pytest
        def pytest_collection_modifyitems(items):
            marks = {"whole": pytest.mark.skip(reason="later"), "tips": pytest.mark.xfail}
            for item in items:
                item.add_marker(marks.get(item.name, pytest.mark.skipif(False, reason="")))
    """
    write("conftest.py", marks)
    settings = "physics_lab_scenarios = cases\nphysics_lab_rules = planner.py:stable"
    output = project(settings, "--physics-lab-no-sim")
    assert "2 failed, 1 passed, 1 skipped, 1 xfailed" in output
    assert " 2 failed in" in project(settings, "--physics-lab-no-sim", "--lf", "-n1")


LAZY = """
    import physics_lab
    def silent(blocks): return {}
    def small(blocks): return {} if len(blocks) == 9 else False
    @physics_lab.rule("stack")
    def stacks(blocks): return True
"""


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("silent", ["2 failed, 1 passed", "decided no case"]),
        ("small", ["2 passed, 1 skipped"]),
        ("stacks", ["2 failed, 1 passed", "judges only stack"]),
    ],
)
def test_a_rule_must_decide_some_case_and_the_rest_are_skipped(project, write, rule, words):
    write("lazy.py", LAZY)
    options = f"--physics-lab-rule=lazy.py:{rule}", "--physics-lab-no-sim"
    output = project("physics_lab_scenarios = cases", *options)
    assert all(each in output for each in words), output


def test_the_projects_rule_may_be_for_cases_that_are_not_selected(project, write):
    write("lazy.py", LAZY)
    write("cases/cube.yaml", "kind: stack\nblocks: [{size: [1, 1, 1], position: [0, 0, 0.5]}]")
    settings = "physics_lab_scenarios = cases\nphysics_lab_rules = lazy.py:stacks"
    assert " 2 passed in" in project(settings, "cases/towers.yaml", "--physics-lab-no-sim")


def test_a_rule_or_a_folder_without_cases_is_refused(project):
    assert "has no case to judge" in project("physics_lab_rules = planner.py:stable")
    assert "has no cases" in project("physics_lab_scenarios = tests")
    typed = "--physics-lab-rule=planner.py:stable", "tests"
    assert "no scenario was selected" in project("physics_lab_scenarios = cases", *typed)
