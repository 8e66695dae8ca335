from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.match3_rule import matched, resolve
from rules.errors import IllegalMove
from rules.match3 import EndlessCascade, deal, has_match, legal_swaps, standard
from rules.match3.supply import make_supply, stream

seeds = st.integers(0, 10**6)
dealt = st.builds(deal, st.integers(1, 7), st.integers(1, 7), st.integers(3, 7), seeds)
anything = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.text("012", min_size=n, max_size=n), min_size=1, max_size=6)
)


def pairs(board):
    rows, columns = len(board), len(board[0])
    return [
        ((r, c), other)
        for r in range(rows)
        for c in range(columns)
        for other in ((r, c + 1), (r + 1, c))
        if other[0] < rows and other[1] < columns
    ]


def swapped(board, swap):
    grid = [list(row) for row in board]
    (r1, c1), (r2, c2) = swap
    grid[r1][c1], grid[r2][c2] = grid[r2][c2], grid[r1][c1]
    return grid


@pytest.mark.parametrize("shape", ["111/213/415", "123/145/111", "213/111/415"])
@pytest.mark.parametrize("turns", range(4))
def test_a_t_an_l_and_a_cross_clear_whole_whichever_way_they_face(shape, turns):
    board = shape.split("/")
    for _ in range(turns):
        board = ["".join(column) for column in zip(*board[::-1], strict=True)]
    wave = standard(board, None).waves[0]
    assert [board[r][c] for r, c in wave.cleared] == ["1"] * 5
    assert wave.score == 90


@pytest.mark.parametrize(("gem", "value"), list(enumerate([10, 15, 20, 25, 30, 35, 50])))
@pytest.mark.parametrize(("length", "bonus"), [(3, 1), (4, 2), (5, 5), (7, 5)])
def test_a_run_scores_value_times_length_times_bonus(gem, value, length, bonus):
    assert standard([str(gem) * length], None, "0123456").score == value * length * bonus


def test_each_wave_is_recorded_with_its_multiplier():
    waves = standard(["000"], None, "111222345").waves
    assert [(w.score, w.holed, w.board) for w in waves] == [
        (30, ("...",), ("111",)),
        (90, ("...",), ("222",)),
        (180, ("...",), ("345",)),
    ]


def test_a_dead_board_has_no_legal_swap():
    assert legal_swaps(["012", "120", "201"]) == []


@given(dealt | anything)
def test_a_swap_is_legal_when_it_puts_one_of_its_gems_in_a_line(board):
    assert legal_swaps(board) == [s for s in pairs(board) if matched(swapped(board, s)) & set(s)]


@given(anything)
def test_a_wave_clears_exactly_the_gems_in_lines(board):
    waves = standard(board, None).waves
    assert (set(waves[0].cleared) if waves else set()) == matched(board)


@given(dealt, seeds)
def test_every_swap_ends_as_a_separately_written_rule_has_it(board, seed):
    for swap in pairs(board)[::3]:
        cascade = standard(board, swap, seed=seed)
        assert list(cascade.board) == list(resolve(board, swap, stream(make_supply(seed))))
        assert not has_match(cascade.board)
        assert cascade.drawn == sum(len(wave.cleared) for wave in cascade.waves)


@pytest.mark.parametrize("kinds", [3, 7])
def test_the_deal_has_no_match_and_is_even(kinds):
    boards = [deal(8, 8, kinds, seed * 7919) for seed in range(60)]
    assert not any(map(matched, boards))
    counts = Counter("".join(row for board in boards for row in board))
    assert sorted(counts) == list("0123456"[:kinds])
    assert all(count == pytest.approx(3840 / kinds, rel=0.15) for count in counts.values())


@pytest.mark.parametrize("other", [(0, 0), (1, 1), (0, 2), (0, -1), (3, 0)])
def test_a_swap_must_be_between_neighbours_on_the_board(other):
    with pytest.raises(IllegalMove):
        standard(["012", "120", "201"], ((0, 0), other))


def test_a_cascade_always_ends():
    assert standard(["000"], None, "000" * 999 + "123").depth == 1000
    with pytest.raises(EndlessCascade, match="1,000 waves"):
        standard(["000"], None, "000" * 1000)
