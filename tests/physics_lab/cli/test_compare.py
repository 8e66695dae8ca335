import json

import pytest


def test_a_tower_is_drawn_and_the_wrong_rule_explained(lab):
    done = lab("compare", "111/100/111", status=0)
    assert done.stderr == ""
    assert "    2  [//][//][//]  across x\n    1  [##] ..  ..   across y\n" in done.stdout
    assert "original: It compares only the whole centre of mass with the base, but" in done.stdout
    assert "0.5 outside what carries it." in done.stdout


def test_a_stack_is_drawn_from_two_sides(lab, write):
    blocks = (
        "[{size: [2, 1, 1], position: [0, 0, 0.5]}, {size: [2, 1, 1], position: [1.6, 0, 1.5]}]"
    )
    lines = lab(
        "compare", write("s.yaml", f"kind: stack\nblocks: {blocks}"), status=0
    ).stdout.splitlines()
    assert lines[2].split() == ["[" + "/" * 18 + "]", "[" + "/" * 8 + "]"]  # Ten columns a unit.
    assert lines[2].index("[") - lines[3].index("[") == 16


def test_a_named_rule_decides_and_a_key_can_be_set(lab):
    done = lab(
        "compare", "111/100/111", "--rule", "original", "--set", "friction=0.2", "--json", status=1
    )
    assert json.loads(done.stdout)["cases"][0]["simulation"]["settings"]["friction"] == 0.2


def test_a_mapping_can_be_set_without_spaces(lab):
    done = lab("compare", "2", "--no-sim", "--json", "--set", "noise={position:0.01,samples:7}")
    assert json.loads(done.stdout)["cases"][0]["rules"]["equilibrium"]["samples"] == 7


@pytest.mark.parametrize(
    ("target", "cause"),
    [("101", "count or one layer"), ("111/12", "not a layer"), ("x.yaml", "no such")],
)
def test_bad_targets(lab, target, cause):
    assert cause in lab("compare", target, status=2).stderr


def test_a_typed_tower_has_no_cases_to_choose_from(lab):
    assert "-k chooses among" in lab("compare", "111", "-k", "x", status=2).stderr
