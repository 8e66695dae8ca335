"""A kind and two engines from another package, and a rule that declares its kind."""

import json
import os
from xml.etree import ElementTree

import pytest

from physics_lab import InputError, make_case, rule, run

# A plank on a pivot at 0, with a weight of 1 at each of `weights`.
SEESAW = """
    from typing import Literal

    from physics_lab.plugin import (
        AGREES, Answer, Case, Kind, Model, Rule, Simulated, Space, Witness,
    )

    class Expect(Model):
        dips: int = 0

    class SeesawCase(Case):
        kind: Literal["seesaw"] = "seesaw"
        weights: list[int]
        expect: Expect | None = None

    class Dip(Answer):
        dips: int = 0

    def dip(amount):
        return Dip(dips=(amount > 0) - (amount < 0))

    class Lever(Rule):
        name, kinds = "lever", ("seesaw",)

        def answer(self, case):
            return dip(sum(case.weights))

    class Seesaw(Kind):
        name, exact_rule, engine = "seesaw", "lever", "euler"
        case_type, answer_type, rules = SeesawCase, Dip, [Lever()]
        faults, pinned = ("wrong side",), ("dips",)

        def compare(self, answer, truth):
            return AGREES if answer.dips == truth.dips else "wrong side"

    class Seesaws(Space):
        kind, families, unit = "seesaw", ("any",), "weights"

        def generate(self, rng, family, edge):
            return SeesawCase(weights=[rng.randint(-9, 9) for _ in range(5)])

        def size(self, case):
            return len(case.weights)

        def smaller(self, case):
            for n in range(len(case.weights)):
                yield case.changed(weights=case.weights[:n] + case.weights[n + 1 :])

    class Euler(Witness):
        name, title, kinds = "euler", "Euler's method", ("seesaw",)

        def simulate(self, case, record=False):
            angle = spin = 0
            for _ in range(10):
                spin += sum(case.weights)
                angle += spin
            return Simulated(dip(angle))

    class Rusty(Euler):
        name = "rusty"

        def simulate(self, case, record=False):
            return Simulated(dip(0))

    PARTS = [Seesaw(), Seesaws(), Euler(), Rusty()]
"""
COUNTING = """
    import physics_lab

    @physics_lab.rule("seesaw")
    def heads(case):
        more = sum((at > 0) - (at < 0) for at in case.weights)
        return {"dips": (more > 0) - (more < 0)}

    def undeclared(case):
        return {"dips": 0}
"""


@pytest.fixture
def toy(lab, write, tmp_path):
    write("site/seesaw.py", SEESAW)
    write("site/seesaw-1.dist-info/METADATA", "Name: seesaw\nVersion: 1\n")
    write("site/seesaw-1.dist-info/entry_points.txt", "[physics_lab.plugins]\ns = seesaw:PARTS\n")
    write("mine.py", COUNTING)
    write("a.yaml", "{kind: seesaw, weights: [-1, -1, 5], expect: {dips: 1}}")
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    return lambda *words, status: lab(*words, status=status, env=os.environ | {"PYTHONPATH": path})


def test_run_judges_it_and_writes_junit_and_a_page(toy, tmp_path):
    assert "dips 1, simulation too" in toy("run", "a.yaml", status=0).stdout
    toy("run", "a.yaml", "--rule", "mine.py:heads", "--junit", "j", "--html", "p", status=1)
    failure = ElementTree.parse(tmp_path / "j").find("*/testcase[@classname='seesaw']/failure")
    assert 'mine.py:heads says "dips -1", the simulation "dips 1"' in failure.get("message")
    assert "Euler's method" in (tmp_path / "p").read_text()


def test_a_sweep_shrinks_to_two_weights_at_different_distances(toy):
    done = toy("sweep", "seesaw", "--rule", "mine.py:heads", "--cases", 30, "--json", status=1)
    left, right = sorted(json.loads(done.stdout)["smallest"]["weights"])
    assert left < 0 < right != -left


def test_when_two_engines_differ_no_rule_is_blamed(toy):
    flags = ["--engine", "rusty", "--engine", "euler", "--rule", "mine.py:heads", "--json"]
    (case,) = json.loads(toy("run", "a.yaml", *flags, status=0).stdout)["cases"]
    assert case["simulations"] == [{"engine": "rusty", "dips": 0}, {"engine": "euler", "dips": 1}]
    assert case["simulation"] == case["simulations"][0]
    assert {answer["comparison"] for answer in case["rules"].values()} == {"the engines differ"}
    assert 'rusty says "dips 0", euler says "dips 1"' in case["message"]


def test_the_kind_of_a_function_is_guessed_only_for_the_built_in_kinds(toy):
    done = toy("run", "a.yaml", "--rule", "mine.py:undeclared", status=2)
    assert '@physics_lab.rule("seesaw")' in done.stderr


def test_a_function_judges_only_the_kinds_that_it_declares():
    tower = make_case("jenga", layers=1)
    stack = make_case("stack", blocks=[{"size": [1, 1, 1], "position": [0, 0, 0.5]}])
    never = rule("stack")(lambda blocks: False)
    assert [r.status for r in run([tower, stack], rules=never, simulate=False)] == ["pass", "fail"]
    with pytest.raises(InputError, match="judges only stack"):
        run(tower, rules=never)
    with pytest.raises(InputError, match="Did you mean 'bullet'"):
        run(tower, engines="pybullet")
