"""A rule's answer against those of no engine, one or two."""

import pytest

from physics_lab.core.comparison import compare
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.registry import kind_named

STANDS = BoxAnswer(stands=True, falls=False)
FALLS = BoxAnswer(stands=False, falls=True)
UNSURE = BoxAnswer(stands="marginal", falls="marginal")
UNABLE = BoxAnswer(does_not_apply="It has no hand to pull with.")


def compared(answer, exact, engines, close=(), clear=False):
    """`close` has the numbers of the engines inside whose resolution the case lies."""
    simulations = {str(number): seen for number, seen in enumerate(engines)}
    return compare(
        kind_named("stack"), answer, exact, simulations, lambda n: int(n) in close, lambda: clear
    )


@pytest.mark.parametrize(
    ("engines", "comparison"),
    [
        ([], "agrees"),
        ([STANDS], "agrees"),
        ([FALLS], "wrongly stands"),
        ([UNSURE], "marginal"),
        ([UNABLE], "not checked"),
        ([UNSURE, FALLS], "wrongly stands"),
        ([UNABLE, FALLS], "wrongly stands"),
        ([FALLS, UNSURE], "wrongly stands"),
        ([UNSURE, UNSURE], "marginal"),
        ([STANDS, FALLS], "the engines differ"),
        ([FALLS, UNSURE, STANDS], "the engines differ"),
    ],
)
def test_a_rule_is_held_to_the_first_engine_that_is_sure(engines, comparison):
    assert compared(STANDS, STANDS, engines) == comparison


@pytest.mark.parametrize("engines", [[], [FALLS], [UNABLE], [STANDS, FALLS]])
def test_a_rule_that_does_not_apply_is_neither_right_nor_wrong(engines):
    assert compared(UNABLE, STANDS, engines) == "does not apply"


@pytest.mark.parametrize(
    ("exact", "engines", "close", "comparison"),
    [
        (STANDS, [FALLS], [0], "too close to call"),
        (UNSURE, [FALLS], [0], "too close to call"),
        (FALLS, [FALLS], [0], "wrongly stands"),
        (STANDS, [UNSURE, FALLS], [0], "wrongly stands"),
        (FALLS, [STANDS], [0], "agrees"),
        (FALLS, [], [0], "wrongly stands"),
    ],
)
def test_the_resolution_excuses_a_rule_only_where_the_exact_one_is_not_borne_out(
    exact, engines, close, comparison
):
    assert compared(STANDS, exact, engines, close) == comparison


@pytest.mark.parametrize(
    ("engine", "clear", "comparison"),
    [
        (UNSURE, True, "wrongly stands"),
        (UNSURE, False, "marginal"),
        (UNABLE, False, "wrongly stands"),
    ],
)
def test_an_engine_that_cannot_decide_is_no_excuse(engine, clear, comparison):
    assert compared(STANDS, FALLS, [engine], clear=clear) == comparison
