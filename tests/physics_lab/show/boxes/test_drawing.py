"""What is drawn of a stack, in its data, in pictures and in the terminal."""

import io
import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from rich.console import Console

from benchmarks.judging import judgement
from physics_lab import make_case
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.show.boxes.film import poses_by_frame
from physics_lab.show.boxes.meshes import vertices_at
from physics_lab.show.boxes.notes import notes
from physics_lab.show.boxes.view import BoxView

BALL = {"shape": "sphere", "radius": 1, "position": [0, 0, 1]}
CUBE = {"size": [2, 2, 2], "position": [1, 1, 1]}


def judged(**keys):
    return judgement(make_case("stack", **keys), simulate=False)


def drawing_of(**keys):
    return BoxView().drawing(judged(**keys))


def lines_of(**keys):
    console = Console(file=io.StringIO(), width=80)
    console.print(BoxView().in_terminal(judged(**keys)))
    return console.file.getvalue().splitlines()


def test_only_the_rule_that_knows_of_a_tilt_has_a_slanted_plumb_line():
    # The upper block is 10 wide, with its centre 6 off that of the lower: 1 beyond the edge.
    blocks = [{"size": [10, 10, 10], "position": [x, 0, z]} for x, z in ((100, 5), (106, 15))]
    seen = drawing_of(blocks=blocks, tilt=10)["seen"]
    level, leaning = (seen[rule]["balance"] for rule in ("support", "equilibrium"))
    assert (level["centre"], level["foot"]) == ([0.3, 0, 1.5], [0.3, 0, 1])
    assert {x for x, _ in level["polygon"]} == {-0.2, 0.2}
    x, _, z = np.subtract(leaning["foot"], leaning["centre"])
    assert math.degrees(math.atan2(x, -z)) == pytest.approx(10, abs=0.01)
    assert seen["equilibrium"]["moves"]["blocks"] == {"tips": [1]}


def test_the_ground_holds_a_block_against_an_acceleration_with_a_slanted_force():
    ((*ends, upper, lower),) = drawing_of(blocks=[CUBE], acceleration=[0.25, 0])["forces"]
    x, y, z = np.subtract(ends[:3], ends[3:])
    assert (x / z, y, upper, lower) == (pytest.approx(0.25, abs=0.01), 0, 0, None)


def test_on_the_road_the_rule_and_the_replay_each_show_their_own_direction():
    # Forward, 0.8 g slides it. To a side, 0.5 g tips it, being three times as high as it is wide.
    fridge = {"size": [10, 3, 9], "position": [0, 0, 4.5]}
    result = judged(blocks=[fridge], acceleration="road", friction=0.6)
    seen = result.exact | BoxAnswer(governs="forward")
    still = {"rate": 24, "frames": [[[0, 0, 4.5, 0, 0, 0, 1]]] * 2}
    result = replace(result, simulations={"bullet": seen}, recording=still)
    drawing = BoxView().drawing(result)
    for shown, label, lean in ((drawing, "left", (0, 0.5)), (drawing["film"], "forward", (0.8, 0))):
        x, y, z = shown["gravity"]["way"]
        assert (x / -z, y / -z) == pytest.approx(lean, abs=1e-3)
        assert shown["gravity"]["label"].endswith(f"at {max(lean)} g, thrown {label}")
    assert "The engine's evidence and replay are of forward." in notes(result)


def test_a_hull_far_from_its_origin_is_drawn_where_it_is_and_where_it_lands():
    corners = [[50, 0, 3], [52, 0, 3], [50, 2, 3], [50, 0, 4]]
    case = make_case("stack", blocks=[{"shape": "hull", "points": corners}])
    drawing = BoxView().drawing(judgement(case, record=True))
    first, *_, last = poses_by_frame(drawing)
    start, end = (
        vertices_at(drawing, poses)[0] * drawing["width"] + drawing["origin"]
        for poses in (first, last)
    )
    assert sorted(start.round(2).tolist()) == sorted(corners)
    assert sorted(end[:, 2]) == pytest.approx([0, 0, 0, 1], abs=0.05)


@pytest.mark.slow
def test_a_tower_that_rides_out_on_its_only_support_is_seen_to_fall():
    case = make_case("jenga", layers="010/111/111", pull=[0, 1])
    drawing = BoxView().drawing(judgement(case, record=True))
    first, *_, last = poses_by_frame(drawing)
    assert (first - last)[1:, 2] == pytest.approx([0.5] * 6, abs=0.02)  # One layer's height.
    pulled, *others = vertices_at(drawing, last)
    assert pulled[:, 1].min() > np.vstack(others)[:, 1].max()


def test_the_camera_holds_the_deck_and_the_arrow_of_a_force():
    strap = {"on": 0, "force": [0, 0, -30], "at": [1, 1, 2]}
    drawing = drawing_of(blocks=[CUBE], deck=[6, 4], forces=[strap])
    low, high = np.multiply(drawing["bounds"], 2) + drawing["origin"]
    assert (*low[:2], *high[:2]) == (0, 0, 6, 4)
    assert high[2] > 2
    assert (drawing["pushes"][0]["at"], drawing["pushes"][0]["mass"]) == ([0, 0, 0.5], 30)


def test_a_ball_is_painted_round():
    image = BoxView().paint_moment(drawing := drawing_of(blocks=[BALL]), (0, drawing["start"]), 300)
    red, _, blue = np.array(image, int)[:275].transpose(2, 0, 1)
    rows, columns = np.nonzero(red > blue + 20)
    height, width = np.ptp(rows) + 1, np.ptp(columns) + 1
    assert height == pytest.approx(width, rel=0.02)
    assert len(rows) / (height * width) == pytest.approx(math.pi / 4, rel=0.03)


def test_a_ball_is_round_in_the_terminal():
    widths = [len(line[:36].strip()) for line in lines_of(blocks=[BALL]) if "(" in line]
    assert (len(widths), max(widths)) == (18, 36)  # A character is twice as high as it is wide.
    assert widths == widths[::-1]
    assert sum(widths) / (18 * 36) == pytest.approx(math.pi / 4, rel=0.03)


def test_a_sloping_plank_is_in_one_piece_in_the_terminal():
    plank = {"size": [10, 1, 0.05], "position": [0, 0, 3], "rotation": [0, -30, 0], "fixed": True}
    rows = [line[:36] for line in lines_of(blocks=[plank, BALL | {"position": [0, 9, 1]}])]
    spans = [(len(row) - len(row.lstrip()), len(row.rstrip())) for row in rows[:6]]
    assert all(lower[0] < upper[0] <= lower[1] + 1 for upper, lower in pairwise(spans))


def test_the_terminal_shows_a_deck_a_container_and_forces():
    hand = {"on": 0, "force": [1, 0, 0], "at": [0, 1, 1]}
    block, deck, thrust, *rest = lines_of(blocks=[CUBE], deck=[4, 4], forces=[hand])[2:]
    assert block.startswith(f"-->[{'#' * 13}] ")
    assert deck.startswith(f"   {' deck '.center(30, '=')} ")
    assert thrust[:36].strip() == "<"  # Friction pushes back.
    assert rest[0].split() == ["-->", "x", "-->", "y"]
    assert "the ground pushes sideways, with up to 1" in rest[-1]
    assert lines_of(blocks=[CUBE], container=[4, 4, 4])[0].startswith(f"|{' ' * 34}|")
