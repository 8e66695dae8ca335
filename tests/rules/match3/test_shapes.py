import pytest

from rules.match3 import Points, deal, has_match, legal_swaps, original, standard
from rules.match3.supply import make_supply
from tests.rules.match3.random_cascades import compare


def first_wave(board, refill="", swap=None, **keys):
    return standard(board.split("/"), swap, refill, **keys).waves[0]


def test_cascades_equal_those_of_the_plain_model():
    seen = compare(300, seed=1)  # `python -m benchmarks match3_model` runs 10,000.
    assert min(seen.values()) > 30


@pytest.mark.parametrize(
    ("board", "end"),
    [
        ("123/4.5/000", "456/1.3/425"),  # The 2 falls through the hole.
        (".1./213/000", ".4./516/213"),  # New gems fall through the holes above them.
        ("1x3/425/000", "4x5/1_3/425"),  # The blocker is not beside the run, and nothing passes it.
        ("123/4x5/000", "456/103/425"),  # It breaks, so its column takes two new gems.
        ("x12/3.4/5.6/000", "x45/_.2/3.4/516"),
    ],
)
def test_where_gems_come_to_rest(board, end):
    assert "/".join(first_wave(board, "4560").board) == end


def test_a_run_does_not_cross_a_hole_a_blocker_or_an_empty_cell():
    assert not has_match(["00.0", "11x1", "22_2", "....", "xxxx", "____"])


def test_only_two_gems_can_be_swapped():
    assert legal_swaps(["00.0", "11x1", "22_2", "r.x_"]) == [((2, 0), (3, 0))]


def test_a_blocker_breaks_beside_a_cleared_gem_but_not_at_its_corner():
    wave = first_wave("x1x2/000x/34xx")
    assert wave.broken == ((0, 0), (0, 2), (1, 3), (2, 2))
    assert (wave.cleared, wave.score) == (((1, 0), (1, 1), (1, 2)), 30)


def test_a_blast_goes_on_through_holes_and_blockers():
    wave = first_wave("00h0.x.1", specials=True)
    assert (wave.broken, wave.cleared[-1], wave.score) == (((0, 4),), (0, 6), 45)


def test_a_gem_slides_in_under_a_blocker_from_the_left():
    # After the fall the board is ?x?/1_3/425, so the gem that slides is a new one.
    wave = first_wave("1x3/425/000", "456", diagonal=True)
    assert (wave.board, wave.slides) == (("4x5", "163", "425"), 1)
    # Here it is ?4?/3x5/1_3/425, and the 3 slides before the 5 can.
    assert first_wave("345/1x3/425/000", "012", diagonal=True).board == ("041", "2x5", "133", "425")


def test_nothing_slides_into_a_closed_pocket():
    assert first_wave("000/123/xxx/___", "456", diagonal=True).board[-1] == "___"


def test_a_square_is_a_match_only_when_switched_on():
    board, swap = ["113", "124", "210"], ((1, 1), (2, 1))
    assert standard(board, swap, "5665").depth == 0
    found = standard(board, swap, "5665", squares=True)
    assert (found.board, found.score) == (("563", "654", "220"), 60)


@pytest.mark.parametrize(
    ("specials", "four", "five", "crossed"),
    [
        (["lightning"], ".1h..", "..1h..", ".1h../.234/.345"),
        (["bomb"], "....", ".....", "1b.../.234/.345"),
        (["rainbow"], "....", "..r..", "..../.234/.345"),
    ],
)
def test_each_special_gem_is_made_by_itself(specials, four, five, crossed):
    made = (first_wave(b, specials=specials).holed for b in ("1111", "11111", "1111/1234/1345"))
    assert list(map("/".join, made)) == [four, five, crossed]


@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("rows", "012/635/546"),
        ("rows-up", "234/615/506"),
        ("backwards", "432/615/506"),
        ("columns", "014/625/536"),
        ("columns-up", "034/625/516"),
        ("layers", "042/635/516"),
    ],
)
def test_each_order_of_refill(order, end):
    assert "/".join(first_wave("615/516/111", "01234", refill_order=order).board) == end


def test_new_gems_that_are_swapped_upward_change_their_order():
    # 0, 1 and 2 are drawn into rows 6, 5 and 4. The 0 is swapped to row 3, and from there to row 0.
    wave = first_wave("3/4/5/6/1/1/1", "012", refill_order="columns-swapped")
    assert "".join(wave.board) == "0213456"


def test_new_gems_are_taken_from_the_boards_that_are_shown():
    found = standard(["123", "000"], None, "456", shown=[["666", "555"]])
    assert [wave.board for wave in found.waves] == [("666", "123"), ("456", "123")]


@pytest.mark.parametrize(
    ("points", "score"),
    [
        (Points(gem=10), 60 + 30),
        (Points(run=100, longer=50), 250 + 100),
        (Points(1, combo=True), 12),
    ],
)
def test_a_games_own_points(points, score):
    # A run of four crosses one of three, and then three new 6s clear.
    assert standard(["1111", "1234", "1345"], None, "666020" + "015", points=points).score == score


def test_a_shaped_deal_keeps_what_is_given_and_makes_no_match():
    for seed in range(30):
        board = deal(kinds=3, seed=seed, squares=True, layout=[".???.", "?00??", "??x??"])
        assert (board[0][::4], board[1][1:3], board[2][2]) == ("..", "00", "x")
        assert "?" not in "".join(board)
        assert not has_match(board, squares=True)


@pytest.mark.parametrize("keys", [{"specials": ["laser"]}, {"refill_order": "spiral"}])
def test_an_unknown_name_is_refused(keys):
    with pytest.raises(ValueError, match="Use "):
        standard(["000"], None, **keys)


def test_the_original_does_not_apply_to_a_shaped_board():
    with pytest.raises(ValueError, match="full rectangles"):
        original.cascade(["123", "4.5", "000"], None, make_supply())
