import itertools

import pytest

from rules.chance import next_int
from rules.match3 import legal_swaps, original
from rules.match3.game import OriginalMatch3
from rules.match3.gems import to_array
from rules.match3.players import ORIGINAL
from rules.match3.supply import make_supply, stream


def test_recorded_random_numbers(reference):
    for case in reference("match3")["rng"]:
        drawn = itertools.islice(stream(make_supply(case["seed"])), len(case["values"]))
        assert list(map(int, drawn)) == case["values"]


def test_recorded_deals(reference):
    for case in reference("match3")["init_boards"]:
        dealt = original.deal(case["rows"], case["cols"], make_supply(case["seed"]))
        assert list(dealt) == case["board"]


def test_recorded_groups(reference):
    for case in reference("match3")["matches"]:
        groups = original.scan(to_array(case["board"]))
        assert [[list(cell) for cell in group] for group in groups] == case["groups"]


def test_recorded_valid_swaps(reference):
    for case in reference("match3")["valid_swaps"]:
        assert [[*a, *b] for a, b in legal_swaps(case["board"])] == case["swaps"]


def test_recorded_cascades(reference):
    for case in reference("match3")["cascades"]:
        swap = tuple(case["swap"][:2]), tuple(case["swap"][2:])
        cascade = original.cascade(case["board"], swap, make_supply(queue=case["refill"]))
        assert (cascade.score, cascade.depth) == (case["score"], case["depth"])
        assert (list(cascade.board), cascade.drawn) == (case["board_after"], len(case["refill"]))


def test_the_generator_is_javas():
    # new Random(42).nextInt(10), as any Java prints it.
    supply = make_supply(42)
    assert [next_int(supply, 10) for _ in range(5)] == [0, 3, 8, 4, 0]
    # For a power of two Java takes the high bits: its first nextInt() is 0xBA419D35.
    assert next_int(make_supply(42), 16) == 0xB


@pytest.mark.parametrize(
    ("board", "score"),
    [(["111", "213", "415"], 45), (["123", "145", "111"], 45), (["213", "111", "415"], 90)],
)
def test_the_scan_loses_an_arm_of_a_t_or_an_l_but_not_of_a_cross(board, score):
    assert original.cascade(board, None, make_supply(queue="02346")).waves[0].score == score


def test_the_deal_leaves_gem_0_in_the_last_corner_only():
    for seed in range(20):
        board = to_array(original.deal(8, 8, make_supply(seed)))
        assert board[:6].all()
        assert board[:, :6].all()


def test_the_best_swap_is_tried_on_copies_of_board_and_generator():
    game = OriginalMatch3()
    state = game.position(["0010", "2345", "6656"], make_supply(queue="111234"))
    choice = ORIGINAL["greedy"](game, state, None)
    # Each is followed by the same 111. Above, it joins the swapped 1: 30 + 2 × 120.
    # Below, it lands beside a 0: 150 + 2 × 45.
    assert choice.values == {((0, 2), (0, 3)): 270, ((2, 2), (2, 3)): 240}
    assert choice.move == ((0, 2), (0, 3))
    assert next(stream(state.supply)) == "1"


def test_the_game_starts_from_the_recorded_deal(reference):
    case = reference("match3")["init_boards"][0]
    assert list(OriginalMatch3().start(case["seed"]).board) == case["board"]
