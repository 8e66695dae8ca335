"""A game is measured from its landings. Each has a known geometry, in the arguments of `game`."""

import math
import re

import pytest

from physics_lab import make_case, run, sweep
from physics_lab.kinds.registry import kind_named
from physics_lab.show.sweeps import remarks
from physics_lab.work.sweeping.source import Source

OWN_RULES = kind_named("bubble").own_rules
KEYS = {"rows": 14, "columns": 11}


def game(right=10.5, left=0.5, contact=1.0, stride=0.25, lower=0.0, flattest=0):
    """Fly in frames, put the shot back on a wall that it crosses, and take the nearest cell."""

    def at(row, column):
        return column + 0.5 + row % 2 / 2, 0.5 + row * math.sqrt(3) / 2

    def shoot(board, angle):
        cells = [(r, c, mark) for r, row in enumerate(board) for c, mark in enumerate(row)]
        bubbles = [at(r, c) for r, c, mark in cells if mark != "."][::-1]
        turn = math.radians(min(max(angle, flattest), 180 - flattest))
        x, y = 5.5, at(14, 0)[1] + lower
        dx, dy = stride * math.cos(turn), -stride * math.sin(turn)
        near = []
        while y > 0.5 and all(math.dist((x, y), bubble) >= contact for bubble in near[-40:]):
            x, y = x + dx, y + dy
            if not left <= x <= right:
                x, dx = min(max(x, left), right), -dx
            while bubbles and bubbles[0][1] > y - contact:
                near.append(bubbles.pop(0))
        empty = ((r, c) for r, c, mark in cells if mark == ".")
        return {"cell": min(empty, key=lambda cell: math.dist((x, y), at(*cell)))}

    return shoot


@pytest.fixture(scope="module")
def shots():
    return list(map(Source("bubble", keys=KEYS).case, range(300)))


def surveyed(shoot, cases, **keys):
    cases = [case.changed(**keys) for case in cases]
    return OWN_RULES.survey([OWN_RULES.sample(c, OWN_RULES.ask(shoot, c)) for c in cases])


def within(figure, value):
    return figure["interval"][0] <= value <= figure["interval"][1]


def test_a_wall_that_is_half_a_bubble_too_near_is_a_fault_that_no_stride_hides(write):
    like = write("shooter.yaml", "{kind: bubble, rows: 14, columns: 11}")
    found = sweep("bubble", game(right=10), like=like, cases=200, jobs=1)
    (flaw,) = found.survey.flaws
    assert re.fullmatch(r"The right wall is 0\.[456]\d ± 0\.\d+ diameters too near\.", flaw.why)
    assert within(found.to_json()["measured"]["right wall"], 10.5)
    assert found.counts["wrong geometry"] > 30
    assert not any("stride:" in remark for remark in remarks(found))

    plain = found.examples["wrong geometry"].case
    assert plain.board == ()
    statuses = [run([plain], rules=game(right=x), jobs=1)[0].status for x in (10, 10.5)]
    assert statuses == ["fail", "pass"]


def test_a_sound_game_is_measured_and_told_keys_under_which_it_agrees(shots):
    shoot = game(contact=0.85, stride=0.3)
    found = surveyed(shoot, shots)
    truth = {"left wall": 0, "right wall": 11, "contact": 0.85, "stride": 0.3}
    assert not found.flaws
    assert [name for name, figure in found.figures.items() if within(figure, truth[name])] == [
        *truth
    ]
    keys = dict(part.split(": ") for part in found.settings["the flight"].split(", "))
    results = run(
        [case.changed(**keys) for case in shots[:60]], rules=shoot, simulate=False, jobs=1
    )
    assert {result.status for result in results} == {"pass"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "keys", "words", "advice"),
    [
        ({"right": 10}, {"stride": 1}, "right wall", None),
        ({"left": 0, "right": 11}, {}, "Both walls", None),
        ({}, {"contact": 0.8}, "where 'contact' says 0.8", "contact: "),
        ({"contact": 1.12}, {}, "the limit without 'contact' is 1", "contact: 1.1"),
        ({"lower": 1}, {}, "too low", "launcher: [5.5, 13."),
    ],
)
def test_a_geometry_that_differs_from_the_keys_is_a_fault(shots, changes, keys, words, advice):
    found = surveyed(game(**changes), shots, **keys)
    (flaw,) = found.flaws
    assert words in flaw.why
    assert advice in flaw.why if advice else "set '" not in flaw.why
    assert not found.settings


def test_landings_that_no_geometry_explains_are_a_fault_with_no_figures_and_no_advice(shots):
    found = surveyed(lambda board, angle: game(flattest=6)(board, 6 * round(angle / 6)), shots)
    (flaw,) = found.flaws
    assert "cannot be measured" in flaw.why
    assert (found.figures, found.settings) == ({}, {})


@pytest.mark.parametrize(("right", "flaws"), [(10.5, 0), (10, 1)])
def test_one_board_measures_only_the_walls(shots, right, flaws):
    board = shots[0].changed(board=["RGBYRGBYRGB", "GBYRGBYRGB"])
    aims = [board.changed(shot={"angle": angle, "colour": "R"}) for angle in range(5, 176)]
    found = surveyed(game(right=right, stride=0.4, contact=0.85), aims)
    assert (len(found.flaws), [*found.figures]) == (flaws, ["left wall", "right wall"])
    assert not found.settings


@pytest.mark.slow
def test_a_launcher_that_stops_short_is_told_its_limits(shots):
    found = surveyed(game(flattest=15), shots)
    assert not found.flaws
    assert "aim: [15, 165]" in found.settings["wrong cell"]


def test_the_same_few_shots_many_times_are_too_few_to_measure(shots):
    found = surveyed(game(right=10), shots[:30] * 10)
    assert (found.figures, found.flaws) == ({}, ())
    assert "not measured" in found.remarks[0]


@pytest.mark.parametrize(
    ("reply", "cell"),
    [
        ({"board": ["RR", ".G"]}, [1, 1]),
        ({"popped": [[0, 0], [0, 1], [1, 0]]}, [1, 0]),
        ({"score": 0}, None),
    ],
)
def test_a_landing_is_read_from_whatever_shows_it(reply, cell):
    case = make_case("bubble", board=["RR"], shot={"angle": 100, "colour": "G"})
    assert (OWN_RULES.sample(case, OWN_RULES.whole_answer(case, reply)) or {}).get("cell") == cell


@pytest.mark.parametrize("keys", [{"aim": [30, 100]}, {"aim": [90, 90]}, {"new_row": 4}])
def test_a_sweep_keeps_to_the_launchers_limits_and_tries_both_kinds_of_first_row(keys):
    cases = [Source("bubble", edge=n % 2, keys=keys).case(n) for n in range(30)]
    low, high = keys.get("aim", (0, 180))
    assert all(low <= case.shot.angle <= high for case in cases)
    assert len({case.first_row for case in cases}) == 1 + ("new_row" in keys)
