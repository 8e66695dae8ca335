import pytest

from rules.match3 import legal_swaps, standard
from rules.match3.gems import split_row

# No two neighbours are alike, so only special gems can clear anything.
PLAIN = [[str((2 * row + column) % 7) for column in range(7)] for row in range(7)]
EVERY = {(row, column) for row in range(7) for column in range(7)}
MIDDLE = ((3, 2), (3, 3))


def first_wave(board, swap=None):
    return standard(board, swap, specials=True).waves[0]


def with_powers(powers):
    return [
        "".join(
            "r" if powers.get((r, c)) == "r" else gem + powers.get((r, c), "")
            for c, gem in enumerate(row)
        )
        for r, row in enumerate(PLAIN)
    ]


def coloured(gem):
    return {(r, c) for r, c in EVERY if PLAIN[r][c] == gem}


@pytest.mark.parametrize(
    ("board", "swap", "holed"),
    [
        ("111", None, "..."),
        ("1111", None, ".1h.."),
        ("1/1/1/1", None, "./1v/./."),
        ("1121/3415", ((0, 2), (1, 2)), "..1h./3425"),
        ("11111", None, "..r.."),
        ("111/213/415", None, ".1b./2.3/4.5"),
        ("1111/1234/1345", None, "1b.../.234/.345"),  # A crossing outranks a four,
        ("11111/12342/13453", None, "..r../.2342/.3453"),  # and a five outranks a crossing.
        ("11112222", None, ".1h...2h.."),
    ],
)
def test_what_each_shape_leaves(board, swap, holed):
    assert "/".join(first_wave(board.split("/"), swap).holed) == holed


@pytest.mark.parametrize(
    ("left", "right", "hit"),
    [
        ("h", "v", lambda r, c: r == 3 or c == 3),
        ("h", "h", lambda r, c: r == 3 or c == 3),
        ("b", "v", lambda r, c: abs(r - 3) <= 1 or abs(c - 3) <= 1),
        ("b", "b", lambda r, c: abs(r - 3) <= 2 and abs(c - 3) <= 2),
        ("r", "r", lambda r, c: True),
        ("r", "", lambda r, c: PLAIN[r][c] == "2" or (r, c) == (3, 2)),
        ("r", "h", lambda r, c: True),  # Every row has a 2, and each becomes lightning.
    ],
)
@pytest.mark.parametrize("swap", [MIDDLE, MIDDLE[::-1]])
def test_what_two_swapped_specials_clear(left, right, hit, swap):
    board = with_powers({(3, 2): left, (3, 3): right})
    assert MIDDLE in legal_swaps(board)
    assert set(first_wave(board, swap).cleared) == {cell for cell in EVERY if hit(*cell)}


def test_a_rainbow_turns_a_colour_into_bombs():
    bombs = coloured("2") - {(3, 3)} | {(3, 2)}  # The swapped bomb fires where it arrives.
    near = {(r, c) for r, c in EVERY for br, bc in bombs if max(abs(r - br), abs(c - bc)) <= 1}
    assert set(first_wave(with_powers({(3, 2): "r", (3, 3): "b"}), MIDDLE).cleared) == near


def test_one_special_beside_a_plain_gem_still_needs_a_line():
    assert MIDDLE not in legal_swaps(with_powers({(3, 2): "b"}))


def test_a_chain_runs_backwards_through_the_board_too():
    # The run fires the column; the column, the row at the top; and that row, the bomb.
    wave = first_wave(["1b234h", "5612", "3456", "6000v"])
    assert wave.holed == ("....", "..1.", "345.", "6...")


def test_a_blasted_rainbow_takes_the_commonest_colour():
    assert first_wave(["00h0r", "5565", "1551"]).holed == ("....", "..6.", "1..1")
    assert first_wave(["00h0r", "5656", "6565"]).holed == ("....", ".6.6", "6.6.")  # A tie.


def test_rainbows_make_no_line():
    assert standard(["rrr"], None, specials=True).depth == 0


def test_a_new_special_survives_the_wave_that_made_it():
    assert [gem for gem in split_row(first_wave(["1h1112"]).holed[0]) if gem != "."] == ["1h"]
