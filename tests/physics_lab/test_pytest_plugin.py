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
