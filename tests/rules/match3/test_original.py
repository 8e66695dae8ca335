import itertools

import pytest

from rules.match3 import legal_swaps, original
from rules.match3.gems import to_array
from rules.match3.supply import make_supply, next_int, stream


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


def test_the_best_swap_is_tried_on_copies():
    supply = make_supply(queue="234")
    # Either row can be completed, and one swap does both: 30 + 45.
    assert original.best_swap(["001", "110"], supply) == (((0, 2), (1, 2)), 75)
    assert next(stream(supply)) == "2"
    assert original.best_swap(["012", "120", "201"], supply) is None
