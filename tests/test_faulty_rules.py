import pytest

import physics_lab
from benchmarks.faulty_rules import faulty_rules
from physics_lab.work.sweeping.source import Source

FAULTY = [(kind, rule) for kind, rule, _ in faulty_rules() if kind in ("jenga", "stack")]


@pytest.mark.parametrize(("kind", "rule"), FAULTY)
def test_the_generators_show_each_fault(kind, rule):
    cases = map(Source(kind, edge=True).case, range(16 if kind == "jenga" else 200))
    statuses = {r.status for r in physics_lab.run(cases, rules=rule, simulate=False)}
    assert statuses == {"pass", "fail"}


def test_the_example_jenga_rule_is_right_about_the_scenarios(request):
    root = request.config.rootpath
    cases = physics_lab.load(
        root / "scenarios/jenga/play.yaml", root / "scenarios/jenga/original-defects.yaml"
    )
    results = physics_lab.run(cases, rules=f"{root}/examples/jenga_rule.py:stands", simulate=False)
    assert [result.name for result in results if result.status != "pass"] == []
