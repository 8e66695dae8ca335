import os

import numpy as np
import pytest
from PIL import Image

from benchmarks.judging import broken, judgement
from physics_lab import make_case
from physics_lab.show.boxes.picture import cuboid
from physics_lab.show.paint.sheet import Sheet
from physics_lab.show.paint.solids import Camera, paint_solids
from physics_lab.show.pictures.figure import Figure
from physics_lab.show.words import rule_of_interest

CASES = [
    make_case("jenga", name="塔\n" * 200, layers="111/000/111"),
    make_case("bubble", board=["RR", "B"], shot={"angle": 107, "colour": "R"}),
    make_case("match3", board=["01b2", "3r4", "5h66"], swap=[[1, 1], [1, 0]], specials=True),
]


def orange_height(image):
    """Return the mean row of the orange pixels in the engine's half of a picture."""
    red, green, blue = np.array(image.convert("RGB"), int)[:, image.width // 2 :].transpose(2, 0, 1)
    return np.nonzero((red > green + 60) & (green > blue + 20))[0].mean()


def test_a_gif_shows_the_fall_with_no_display(lab, write, tmp_path):
    write("a.yaml", "kind: stack\nblocks: [{size: [1, 1, 1], position: [0, 0, 2]}]")
    headless = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    lab("compare", "a.yaml", "--image", "fall.GIF", env=headless, status=0)
    with Image.open(tmp_path / "fall.GIF") as image:
        heights = []
        for frame in (0, 4, 8):
            image.seek(frame)
            heights.append(orange_height(image))
    # From rest, twice the time is four times the way.
    assert (heights[2] - heights[0]) / (heights[1] - heights[0]) == pytest.approx(4, rel=0.1)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.kind)
def test_each_kind_paints_with_a_recording_without_one_and_after_an_error(case):
    recorded = Figure(judgement(case, record=True))
    first, last = np.array(next(recorded.frames())[1]), np.array(recorded.still())
    changed = np.nonzero((first != last).any(axis=(0, 2)))[0]
    assert changed.min() > last.shape[1] / 2  # The engine's half moves, and the rule's does not.
    for result in (judgement(case, simulate=False), broken(case, "x" * 5000)):
        still = Figure(result).still()
        assert still.width == last.shape[1]
        assert still.height < 600


@pytest.mark.parametrize(
    ("name", "kind"), [("a.png", "PNG"), ("a.jpg", "JPEG"), ("a.webp", "WEBP")]
)
def test_the_name_chooses_the_format(tmp_path, name, kind):
    Figure(judgement(CASES[2], simulate=False)).save(tmp_path / name)
    with Image.open(tmp_path / name) as image:
        assert image.format == kind


def test_another_name_is_refused_before_the_work(lab):
    done = lab("compare", "111/100/111", "--image", "a.mp4", status=2)
    assert "End it in .gif" in done.stderr
    assert done.stdout == ""


def test_of_several_cases_the_failure_is_shown_and_named(lab, write, tmp_path):
    cases = "[{name: fine, layers: 1}, {name: amiss, layers: 2, expect: {stands: false}}]"
    write("a.yaml", f"kind: jenga\ncases: {cases}")
    done = lab("compare", "a.yaml", "--no-sim", "--image", "a.png", "--html", "a.html", status=1)
    assert "Showing 'amiss', of 2 cases" in done.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"a.yaml", "a.png", "a.html"}


def test_of_several_wrong_rules_the_one_that_was_named_is_shown():
    cube = {"size": [2, 2, 2], "position": [0, 0, 1]}
    slides = make_case("stack", blocks=[cube], tilt=40)  # Only `equilibrium` knows of the tilt.
    assert rule_of_interest(judgement(slides, simulate=False)) == "original"
    assert rule_of_interest(judgement(slides, ["area"], simulate=False)) == "area"


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_the_nearer_box_hides_the_further_in_either_order(order):
    sheet, camera = Sheet(100), Camera([[-2, -2, -2], [2, 2, 2]], 0, 100)
    near = (*cuboid([(-1, -2, -1), (1, 0, 1)]), "#ff0000")
    far = (*cuboid([(-1, 0, -1), (1, 2, 1)]), "#0000ff")
    paint_solids(sheet, camera, [(near, far)[n] for n in order])
    red, _, blue = sheet.finished().getpixel((50, 46))
    assert red > 150
    assert blue == 0
