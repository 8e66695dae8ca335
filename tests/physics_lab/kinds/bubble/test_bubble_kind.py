import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from rich.console import Console

from benchmarks.judging import judgement, result_of, simulated
from physics_lab import InputError, load, make_case, run
from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.witness import RESOLUTION
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.show.registry import view_of

KIND = kind_named("bubble")
SPACE = space_of("bubble")
SHOT = {"angle": 60, "colour": "R"}


def case(board=(), shot=SHOT, **keys):
    return make_case("bubble", board=board, shot=shot, **keys)


def read(tmp_path, text):
    (tmp_path / "case.yaml").write_text(f"kind: bubble\n{text}")
    (loaded,) = load(tmp_path / "case.yaml")
    return loaded


def drawn(case):
    console = Console(file=io.StringIO(), width=100)
    console.print(view_of("bubble").in_terminal(judgement(case)))
    return console.file.getvalue()


@pytest.mark.parametrize(
    "board",
    [
        "[RRRB, G.Y]",
        "[rrrb, g.y]",
        "RRRB/G.Y",
        "|\n  R R R B\n   G . Y\n",
        "|\n\n  RRRB  \n  G.Y...\n\n",
        "[[R, R, R, B], [G, ., Y]]",
        '["R\\tR\\tR\\tB", " G . Y "]',
    ],
)
def test_a_board_means_what_it_looks_like(tmp_path, board):
    typed = read(tmp_path, f"shot: {{cell: [1, 1], Color: r}}\nboard: {board}")
    assert typed.position == case(["RRRB", "G.Y"]).position
    assert typed.shot.colour == "R"


def test_unquoted_digit_rows_keep_their_zeros_and_dots(tmp_path):
    typed = read(tmp_path, "board: [0012, 1.10, .5, 1e3]\nshot: {angle: 60°, colour: 0}")
    assert typed.board == ("0012", "1.10", ".5", "1E3")
    assert (typed.shot.angle, typed.shot.colour) == (60, "0")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"board": ["R" * 16]}, "row 0 is too long"),
        ({"board": ["R", "R" * 15]}, "row 1 is too long.*odd_rows: full"),
        ({"board": ["R" * 15], "first_row": "short"}, "row 0 is too long"),
        ({"board": ["R"] * 21}, "21 rows"),
        ({"board": ["R?"]}, "not a colour"),
        ({"board": "RRG BB"}, "only some of its cells"),
        ({"board": [True]}, "quotes"),
        ({"board": ["R"], "shot": {"cell": [0, 0], "colour": "R"}}, "occupied"),
        ({"shot": {"cell": [1, 14], "colour": "R"}}, "off the board"),
        ({"shot": {"cell": [-1, 0], "colour": "R"}}, "off the board"),
        ({"shot": {"angle": 180, "colour": "R"}}, "between 0° and 180°"),
        ({"shot": {"angle": 1e-9, "colour": "R"}}, "limit of 1,000 bounces"),
        ({"shot": {"angle": 60, "colour": "red"}}, "one letter"),
        ({"shot": {"colour": "R"}}, "either 'angle' or 'cell'"),
        ({"shot": None}, "no shot"),
        ({"rows": 10**9}, "64 or less"),
        ({"launcher": [0, 5]}, "outside the field"),
        ({"board": ["R"], "launcher": [0.9, 0.9]}, "overlaps"),
        ({"contact": 0}, "0.1 or more"),
        ({"engine": {"time_step": 1e-9}}, "200,000 steps"),
        ({"engine": {"time_step": 60}}, "100 diameters"),
        ({"engine": {"time_step": "1/0"}}, "1/60"),
        ({"expect": {"board": ["R" * 16]}}, "too long"),
    ],
)
def test_bad_input_names_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        case(**keys)


def test_an_error_points_at_the_row(tmp_path):
    with pytest.raises(InputError, match=r"case\.yaml:4: "):
        read(tmp_path, "board:\n  - RR\n  - RRRRRRRRRRRRRRR\nshot: {angle: 60, colour: R}")


def test_expectations_mean_what_they_look_like():
    shot = {"cell": [0, 2], "colour": "R"}
    expect = {"popped": [[0, 2], [0, 0], [0, 1]], "board": "...g../.."}
    assert result_of(case(["RR.G"], shot, expect=expect)).status == "pass"
    elsewhere = {"popped": [[0, 1], [0, 2], [0, 3]]}
    for wrong in ({"popped": [[0, 2]]}, elsewhere, {"board": []}, {"cell": None}, {"full": True}):
        assert result_of(case(["RR.G"], shot, expect=wrong)).status == "fail"


@pytest.mark.parametrize(("x", "right"), [(7.5009, True), (7.5011, False)])
def test_a_contact_point_is_right_to_a_thousandth(x, right):
    up = case(shot={"angle": 90, "colour": "R"}, expect={"contact_point": [x, 0.5]})
    judged = judgement(up, simulate=False)
    assert judged.status == ("pass" if right else "fail")
    said = BubbleAnswer(contact_point=(x, 0.5))
    assert KIND.compare(said, judged.exact) == ("agrees" if right else "wrong contact point")


@pytest.mark.parametrize("speed", [0.01, 30, 600, 1e6])
def test_one_bubble_and_a_shot_at_89_degrees_at_any_speed(speed):
    shot = case([".......R"], {"angle": 89, "colour": "G"}, engine={"speed": speed})
    assert simulated(shot).answer.cell == (1, 7)


def test_a_fixed_step_fails_only_where_it_changes_the_cell():
    shelf, shot = ["B", "B", "B", "B", "BGBGBGBG"], {"angle": 90, "colour": "R"}
    slow, fast = (case(shelf, shot, engine={"speed": s, "time_step": "1/60"}) for s in (6, 180))
    assert result_of(slow).status == "pass"
    assert "tunnels through a bubble" in result_of(fast).message
    assert "tunnels: " in drawn(fast)


def test_a_users_rule_is_held_to_the_engine_even_where_the_exact_rule_is_on_its_side():
    keys = {"shot": {"angle": 90, "colour": "R"}, "engine": {"speed": 180, "time_step": "1/60"}}
    tunnels = case(["B", "B", "B", "B", "BGBGBGBG"], **keys)
    (result,) = run(tunnels, rules=lambda board, angle: (5, 6), jobs=1)
    assert result.exact["cell"] == [5, 6]
    assert [*result.rules.values()][-1]["comparison"] == "wrong cell"


def test_the_simulation_does_not_use_the_rules_that_it_checks(monkeypatch):
    monkeypatch.delattr("rules.bubble.flight.cast")
    monkeypatch.delattr("rules.bubble.popping.mark_hanging")
    answer = simulated(case([".........RR", ".........B"])).answer
    assert (answer.cell, answer.dropped) == ((0, 11), ((1, 9),))


def test_only_a_shot_at_a_border_is_too_close_to_call():
    def close(x):
        shot = case([], {"angle": 90, "colour": "R"}, launcher=[x, 9])
        exact, seen = (BubbleAnswer(cell=(0, column), bounces=0) for column in (3, 4))
        return KIND.too_close(shot, exact, seen, RESOLUTION)

    assert close(4.00004)  # The cell changes at 4.00005, where the tie ends.
    assert not close(3.999)


def test_another_drop_from_the_same_cell_is_never_too_close_to_call():
    shot = case([".........RR", ".........B"])
    exact = KIND.exact.answer(shot)
    assert exact.dropped == ((1, 9),)
    assert not KIND.too_close(shot, exact, exact | BubbleAnswer(dropped=()), RESOLUTION)


def test_an_exact_graze_is_no_failure():
    # Off the wall, the shot passes exactly 0.5 from the bubble at (0, 1).
    graze = case(["RR"], {"angle": 30, "colour": "R"}, rows=2, columns=3, contact=0.5)
    assert result_of(graze).status == "pass"


def test_a_users_rule_gets_every_row_padded():
    seen = []
    answer = KIND.own_rules.ask(
        lambda *given: seen.extend(given) or np.array([0, 11]), case(["RG"])
    )
    assert answer.to_json() == {"cell": [0, 11]}
    assert seen == [["RG" + "." * 13] + ["." * (15 - row % 2) for row in range(1, 20)], 60]


@pytest.mark.parametrize("returned", [None, True, "01", (1,), (1.5, 2), (True, 0), {0, 11}, 7])
def test_a_users_rule_must_return_a_cell(returned):
    with pytest.raises(BadAnswer, match="not a cell"):
        KIND.own_rules.ask(lambda board, angle: returned, case())


def test_mirror_images_and_recolourings_share_a_fingerprint():
    mirrored = case(["." * 13 + "YB", "." * 13 + "B"], {"angle": 120, "colour": "B"})
    assert SPACE.fingerprint(case(["RG", "R"])) == SPACE.fingerprint(mirrored)
    assert SPACE.fingerprint(case(["RG", "G"])) != SPACE.fingerprint(mirrored)


def test_shrinking_offers_every_single_removal():
    whole = case(["RG", "B", "Y"])
    offered = [set(each.position.bubbles) for each in SPACE.smaller(whole)]
    cells = set(whole.position.bubbles)
    assert all(cells - {cell} in offered for cell in cells)


def test_the_drawing_reads_without_colour():
    text = drawn(case([".........RR", ".........B"]))
    assert "(R) (R) [R]" in text
    assert "vBv" in text
    assert text.count("*") > 20


def test_a_shot_cannot_leave_a_launcher_that_the_last_row_overlaps():
    # The launcher is at (2.25, 1.37), 0.9 from the bubble, and the shot heads away from it.
    blocked = case(["..R"], {"angle": 175, "colour": "G"}, rows=1, columns=4, odd_rows="full")
    result = result_of(blocked)
    assert (result.status, result.exact["full"]) == ("pass", True)


@given(
    keys=st.fixed_dictionaries(
        {
            "board": st.lists(st.text("RRG.", max_size=5), max_size=7),
            "shot": st.fixed_dictionaries({"angle": st.floats(-1, 181), "colour": st.just("R")}),
        },
        optional={
            "rows": st.integers(1, 9),
            "columns": st.integers(2, 7),
            "first_row": st.sampled_from(["long", "short"]),
            "odd_rows": st.sampled_from(["short", "full"]),
            "launcher": st.tuples(st.floats(0.4, 5), st.floats(0.4, 9)),
            "contact": st.floats(0.1, 1),
        },
    )
)
@settings(max_examples=100, suppress_health_check=list(HealthCheck))
def test_any_geometry_is_refused_or_agrees_with_the_engine(keys):
    try:
        odd = make_case("bubble", **keys)
    except InputError:
        reject()
    result = result_of(odd)
    assert result.status == "pass", result.message
