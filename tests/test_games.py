"""The games of examples/, through their adapters. `python -m benchmarks games` is the long form."""

import shlex

import pytest

import physics_lab
from benchmarks.games import JEWELS, SHOOTER, SLIPS
from physics_lab.work.sweeping.source import Source


@pytest.mark.parametrize("game", [SHOOTER, JEWELS], ids=lambda game: game.name)
def test_a_sound_game_draws_no_alarm(game, needs, tmp_path):
    needs("node")
    found = physics_lab.sweep(game.kind, game.rule(tmp_path), like=game.like, cases=100, jobs=1)
    assert (found.disagreements, found.checked) == (0, 100)
    assert any(name.startswith("points") for name in found.conventions)


@pytest.mark.parametrize("game", SLIPS, ids=lambda game: game.slip)
def test_each_slip_is_caught(game, needs, tmp_path):
    needs("node")
    source, rule = Source(game.kind).of_game(game.like, None), game.rule(tmp_path)
    batches = (map(source.case, range(start, start + 100)) for start in range(0, 1000, 100))
    runs = (physics_lab.run(cases, rules=rule, simulate=False, jobs=1) for cases in batches)
    assert any(result.status == "fail" for results in runs for result in results)


def test_the_java_rule_tells_towers_that_stand_from_those_that_fall(needs, request):
    needs("javac")
    rule = f"exec:java {shlex.quote(str(request.config.rootpath))}/examples/java/TowerRule.java"
    towers = [physics_lab.make_case("jenga", layers=f"111/{mid}/111") for mid in ("010", "100")]
    results = physics_lab.run(towers, rules=rule, simulate=False, jobs=1, rule_timeout=120)
    assert [result.rules[rule]["stands"] for result in results] == [True, False]
