import pytest

import physics_lab
from benchmarks.faulty_rules import faulty_rules
from physics_lab.core.answer import AGREES
from physics_lab.kinds.registry import kind_named
from physics_lab.work.own_code import load_function, own_code
from physics_lab.work.sweeping.source import Source

FAULTY = [(kind, rule) for kind, rule, _ in faulty_rules() if kind in ("jenga", "stack")]


@pytest.mark.parametrize(("kind", "rule"), FAULTY)
def test_the_generators_show_each_fault(kind, rule):
    judged, function = kind_named(kind), load_function(own_code(rule))
    seen = set()
    for case in map(Source(kind, edge=True).case, range(16 if kind == "jenga" else 200)):
        seen.add(judged.compare(judged.own_rules.ask(function, case), judged.exact.screen(case)))
        if AGREES in seen and not seen.isdisjoint(judged.faults):
            return
    pytest.fail(f"the rule was never both right and wrong: {seen}")


def test_the_example_jenga_rule_is_right_about_the_scenarios(request):
    root = request.config.rootpath
    cases = physics_lab.load(
        root / "scenarios/jenga/play.yaml", root / "scenarios/jenga/original-defects.yaml"
    )
    results = physics_lab.run(cases, rules=f"{root}/examples/jenga_rule.py:stands", simulate=False)
    assert [result.name for result in results if result.status != "pass"] == []
