import re

import pytest

from benchmarks.judging import judgement
from physics_lab import InputError, make_case
from physics_lab.core.phrases import listed, number, point
from physics_lab.show.terminal import answers_in_lines

EXPONENT = re.compile(r"\de[-+]\d")


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (123.4, 2, "120"),
        (6e6, 6, "6,000,000"),
        (0.0000421, 2, "0.000042"),
        (-0.0, 3, "0"),
        (1e30, 6, "10^30"),
        (-2.5e-14, 6, "-2.5 × 10^-14"),
    ],
)
def test_a_number_has_no_e(value, digits, text):
    assert number(value, digits) == text


def test_the_only_commas_in_a_point_are_between_its_lengths():
    assert point((1200, 0.5)) == "(1200, 0.5)"


@pytest.mark.parametrize(
    ("names", "text"),
    [("", ""), ("a", "a"), ("abc", "a, b and c"), ("abcdefghijkl", "a, b and 10 more")],
)
def test_a_long_list_is_cut_short(names, text):
    assert listed(names, 2) == text


@pytest.mark.parametrize("unit", [1e-6, 1e7])
def test_no_finding_has_an_exponent_in_any_unit(unit):
    def box(x, z):
        return {"size": [unit] * 3, "position": [x * unit, 0, z * unit], "mass": unit}

    for x in (0.3, 0.8):
        case = make_case("stack", blocks=[box(0, 0.5), box(x, 1.5)], max_load=unit / 2)
        lines = answers_in_lines(judgement(case))
        assert "margin" in lines[0]
        assert not EXPONENT.search("\n".join(lines))
    with pytest.raises(InputError, match="half the thinnest") as refusal:
        make_case("stack", blocks=[box(0, 0.5)], tolerance=unit)
    assert not EXPONENT.search(str(refusal.value))
