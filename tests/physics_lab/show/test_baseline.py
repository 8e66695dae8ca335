import json

import pytest

import physics_lab
from physics_lab import InputError
from physics_lab.show.baseline import Baseline

HEADER = {"format": 1, "command": "run"}


@pytest.fixture(scope="module")
def results():
    cases = [physics_lab.make_case("jenga", name=name, layers=2) for name in "ab"]
    return physics_lab.run(cases, simulate=False, jobs=1)


def lines(results):
    records = [{"key": result.name} | result.to_json() for result in results]
    return [json.dumps(record) for record in (HEADER, *records)]


def since(path, results):
    found = Baseline(path).compare(results)
    return found["changed"], found["added"], found["removed"]


@pytest.mark.parametrize(("between", "end"), [("\n", ""), ("\r\n", "\r\n"), ("\n  \n", "\n{")])
def test_every_whole_line_counts_however_an_editor_or_a_kill_left_it(write, results, between, end):
    assert since(write("r.jsonl", between.join(lines(results)) + end), results) == ([], [], [])


def test_a_case_that_was_tried_again_counts_once(write, results):
    header, a, b = lines(results)
    text = "\n".join([header, a.replace('"pass"', '"error"'), b, a])

    assert since(write("r.jsonl", text), results) == ([], [], [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 1,\n"cases": [', ":2: not valid JSON.* ends too soon"),
        ('{"format": 1, "cases": [],}', "Remove the comma|trailing comma"),
        ('{"format": 2, "cases": []}', "later release"),
        ('{"format": 1, "command": "sweep"}\n', "not a file of results"),
        ('{"format": 1, "cases": []}\n' * 2, "not a file of results"),
        ("7", "not a file of results"),
        ("", "not a file of results"),
    ],
)
def test_what_is_no_baseline_is_refused_with_the_cause(write, text, words):
    with pytest.raises(InputError, match=words):
        Baseline(write("r.json", text))
