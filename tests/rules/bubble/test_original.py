import math

import pytest

from rules.bubble import Board, original, place
from rules.bubble.game import Offer, OriginalBubble
from rules.bubble.players import ORIGINAL


def best_move(rows, colours):
    choice = ORIGINAL["greedy"](OriginalBubble(), Offer(Board.of(rows), colours), None)
    return list(choice.move), choice.value


def test_recorded_neighbours(reference):
    for case in reference("bubble")["neighbours"]:
        assert Board.of([]).neighbours(case["cell"]) == [tuple(cell) for cell in case["cells"]]


def test_recorded_shots(reference):
    for case in reference("bubble")["shots"]:
        landing = place(Board.of(case["board"]), tuple(case["cell"]), case["colour"])
        assert [list(cell) for cell in landing.popped] == case["popped"]
        assert [list(cell) for cell in landing.dropped] == case["dropped"]
        assert (landing.score, list(landing.board.rows)) == (case["score"], case["board_after"])


def test_recorded_landings(reference):
    for case in reference("bubble")["landings"]:
        walk = original.walk(Board.of(case["board"]), case["start"], case["angle_rad"])
        assert ("loops" if walk.loops else walk.cell and list(walk.cell)) == case["cell"]


def test_recorded_best_moves(reference):
    for case in reference("bubble")["best_moves"]:
        assert best_move(case["board"], case["colours"]) == (case["optimal"][0], case["score"])


@pytest.mark.parametrize(
    ("rows", "start", "angle_rad", "cell"),
    [
        pytest.param(["..............R"], (19, 7), -1.2, (1, 14), id="off the grid"),
        pytest.param(["R"], (19, 7), -0.7, (1, 1), id="unattached"),
        pytest.param(["R"], (19, 11), -2.7, (0, 0), id="occupied"),
        pytest.param(["RR", "R"], (0, 0), -1, None, id="started inside"),
    ],
)
def test_the_original_keeps_its_wrong_landings(rows, start, angle_rad, cell):
    assert original.walk(Board.of(rows), start, angle_rad).cell == cell


@pytest.mark.parametrize("angle_rad", [0, 1, -math.pi])
def test_a_walk_that_never_ends_has_no_answer(angle_rad):
    walk = original.walk(Board.of([]), (19, 7), angle_rad)
    assert (walk.cell, walk.loops) == (None, True)


def test_a_flat_walk_is_not_taken_for_an_endless_one():
    assert original.walk(Board.of([]), (20, 7), -math.radians(0.1)).cell[0] == 0


def test_the_best_move_may_be_sealed_in_and_ties_go_by_reading_order():
    assert best_move([".R", "R"], "R") == ([0, 0, "R"], 30)
    assert best_move([".......RR"], "GR") == ([0, 6, "R"], 30)
    assert OriginalBubble().moves(Offer(Board.of(["RG"]), "RG")) == []
