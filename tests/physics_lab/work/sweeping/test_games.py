from collections import Counter

import pytest

from physics_lab import InputError, load, sweep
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
    sweep("bubble", "exact", like=write("game.yaml", GAME), **options)
    with pytest.raises(InputError, match=r"differs in: .*like"):
        sweep("bubble", "exact", like=write("game.yaml", "rows: 8"), **options)


CARTONS = """
    kind: stack
    deck: [1200, 800]
    blocks:
    - {size: [400, 300, 200], position: [200, 150, 100], mass: 12}
    - {size: [600, 400, 250], position: [800, 300, 125], mass: 4.5}
"""
MAKES = {((200, 300, 400), 12), ((250, 400, 600), 4.5)}


def makes(stacks):
    return {(tuple(sorted(b.size)), b.mass) for case in stacks for b in case.to_blocks()}


def test_stacks_are_built_of_the_files_own_cartons_on_its_deck(write):
    drawn = cases(Source("stack").of_game(write("load.yaml", CARTONS), None), 16)
    assert makes(drawn) == MAKES
    assert len({len(case.blocks) for case in drawn}) > 4
    for x0, x1, y0, y1, bottom, _ in (b.bounds for case in drawn for b in case.to_blocks()):
        assert bottom > 0 or min(x0, y0, 1200 - x1, 800 - y1) > -1e-6


def test_counterexamples_and_their_opposites_keep_those_sizes_and_masses(write, tmp_path):
    options = {"like": write("load.yaml", CARTONS), "save": tmp_path / "found", "keep": 2}
    found = sweep("stack", "area", cases=4, families="column", jobs=1, **options)
    assert len(found.opposites) == len(found.paths) > 0
    assert makes(load(tmp_path / "found")) <= MAKES


def test_groups_drums_and_fixed_blocks_are_kept_and_stay_inside_the_walls(write):
    text = """
        kind: stack
        container: [5, 4, 6]
        blocks:
        - {size: [5, 4, 0.2], position: [2.5, 2, 0.1], fixed: true}
        - {shape: cylinder, radius: 0.5, height: 1, position: [4, 3, 0.7], mass: 2, max_load: 9}
        - {size: [2, 1, 1], position: [1, 1, 0.7], group: bench}
        - {size: [1, 1, 1], position: [0.5, 1, 1.7], group: bench}
    """
    drawn = cases(Source("stack").of_game(write("load.yaml", text), None), 12)
    assert {case.blocks[0].position for case in drawn} == {(2.5, 2, 0.1)}
    specs = [spec for case in drawn for spec in case.blocks[1:]]
    assert {(s.mass, s.max_load) for s in specs if s.shape == "cylinder"} == {(2, 9)}
    for case in drawn:
        assert set(Counter(s.group for s in case.blocks if s.group).values()) <= {2}
        assert max(block.top for block in case.to_blocks()) <= 6


def test_a_family_with_blocks_of_its_own_is_refused(write):
    with pytest.raises(InputError, match="'sliver' has blocks of its own"):
        sweep("stack", like=write("load.yaml", CARTONS), families="sliver")
