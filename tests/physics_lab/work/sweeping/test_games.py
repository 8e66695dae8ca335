import pytest

from physics_lab import InputError, sweep
from physics_lab.work.sweeping.source import Source

GAME = "kind: bubble\nrows: 9\ncolumns: 6\nrow_height: 28/32\npalette: 3\ncontact: 0.9"


def cases(source, count=30):
    return [source.case(index) for index in range(count)]


def colours(case):
    return {case.shot.colour, *case.position.bubbles.values()}


def test_generated_shots_keep_to_a_game_that_has_no_board(write):
    drawn = cases(Source("bubble").of_game(write("game.yaml", GAME), None), 90)
    assert {(c.rows, c.columns, c.row_height, c.contact) for c in drawn} == {(9, 6, 0.875, 0.9)}
    assert set().union(*map(colours, drawn)) == set("RGB")
    assert max(len(case.position.rows) for case in drawn) == 8


def test_a_board_lends_its_colours_and_nothing_else(write):
    like = write("level.yaml", "board: ['357']\ncolours: '3'\ngrade: hard\nexpect: {score: 9}")
    drawn = cases(Source("bubble").of_game(like, None))
    assert set().union(*map(colours, drawn)) == set("357")
    assert {(case.grade, case.colours, case.expect) for case in drawn} == {("", "", None)}


def test_set_overrides_the_file_and_shapes_boards_without_one(write):
    like = write("game.yaml", GAME)
    source = Source("bubble", keys={"columns": 4})
    assert {case.columns for case in cases(source) + cases(source.of_game(like, None))} == {4}


def test_stacks_take_the_conditions_of_a_file(write):
    like = write("lorry.yaml", "kind: stack\nfriction: 0.2\ntilt: 5")
    assert {(c.friction, c.tilt) for c in cases(Source("stack").of_game(like, None), 4)} == {
        (0.2, 5)
    }


def test_from_tries_each_shot_at_each_board_once(write):
    levels = write("levels.yaml", "kind: bubble\nrows: 4\ncases:\n- board: [RG]\n- board: [B]")
    source = Source("bubble").of_game(None, levels)
    total = source.available(10**6)
    shots = {(c.board, c.shot.angle, c.shot.colour) for c in cases(source, total)}
    aims = [(("RG",), "R"), (("RG",), "G"), (("B",), "B")]
    assert shots == {(board, angle, colour) for board, colour in aims for angle in range(5, 176)}
    assert total == len(shots)
    assert {case.board for case in cases(source, 5)} == {("RG",), ("B",)}


def test_from_takes_the_keys_that_it_lacks_from_like(write):
    source = Source("bubble").of_game(write("game.yaml", GAME), write("a.yaml", "board: [RG]"))
    assert (source.case(0).columns, source.case(0).board) == (6, ("RG",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind: bubble\ncolums: 8", r"game\.yaml:2: unknown key 'colums'"),
        ("kind: bubble\nrow_height: 28", r"game\.yaml:2: row_height"),
        ("kind: jenga\nlayers: 3", "no case of the kind bubble"),
        ("kind: bubbel", r"game\.yaml:1: .*bubbel"),
        ("", "has no cases"),
    ],
)
@pytest.mark.parametrize("flag", ["like", "from_"])
def test_a_bad_file_is_refused_with_its_line(write, flag, text, message):
    with pytest.raises(InputError, match=message):
        sweep("bubble", **{flag: write("game.yaml", text + "\nboard: []" * ("bubble" in text))})


def test_results_of_another_game_are_not_resumed(write, tmp_path):
    options = {"cases": 2, "jobs": 1, "results": tmp_path / "sweep.jsonl"}
    sweep("bubble", lambda board, angle: {}, like=write("game.yaml", GAME), **options)
    with pytest.raises(InputError, match=r"differs in: .*like"):
        sweep("bubble", lambda board, angle: {}, like=write("game.yaml", "rows: 8"), **options)
