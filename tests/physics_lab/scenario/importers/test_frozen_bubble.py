import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics_lab import InputError
from physics_lab.scenario.importers.frozen_bubble import read_frozen_bubble
from rules.bubble import exact

EMPTY = "-   -   -   -   -   -   -   -\n  -   -   -   -   -   -   -\n"
LEVEL = "0   1   2   3   4   5   6   7\n  0   -   -   3   -   -   7\n" + EMPTY * 4
TWO = f"{LEVEL}\n{EMPTY * 5}"


@pytest.mark.parametrize(
    "content",
    [
        TWO,
        TWO.replace("\n", " \r\n").encode("utf-16"),
        TWO.replace("   ", "\t"),
        TWO.replace("\n\n", "\n \n\n# the second\n").rstrip(),
        TWO.replace("-", "–"),
    ],
)
def test_each_level_becomes_a_board_eight_wide(write, content):
    first, second = read_frozen_bubble(write("levels", content), {}).cases

    top = {(0, column): str(column) for column in range(8)}
    assert first.position.bubbles == top | {(1, 0): "0", (1, 3): "3", (1, 6): "7"}
    assert (first.columns, first.name, second.position.bubbles) == (8, "levels level 1", {})


def test_a_level_has_the_games_ceiling_and_launcher(write):
    # In bin/frozen-bubble the root drops once its count of shots exceeds 8, and angles stop at 0.1.
    (case,) = read_frozen_bubble(write("levels", LEVEL), {}).cases
    assert case.ceiling == 9
    assert case.aim == pytest.approx((math.degrees(0.1), 180 - math.degrees(0.1)), abs=0.001)


@pytest.mark.slow
def test_the_imported_file_suits_both_run_and_hint(lab, write):
    lab("import", "frozen-bubble", write("levels", LEVEL), "-o", "out.yaml", status=0)

    (case,) = json.loads(lab("run", "out.yaml", "--json", status=0).stdout)["cases"]
    (hint,) = json.loads(lab("hint", "out.yaml", "--player", "greedy", "--json").stdout)["cases"]
    assert case["simulation"]["cell"] == [2, 3]  # Under the bubble at (1, 3); the tie goes left.
    assert hint["value"] > 0  # A third 7 pops the two in the corner.


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n", ":1: has no levels"),
        (LEVEL.replace("5", "8"), ":1: level 1, row 0: '8' is not a bubble"),
        (LEVEL.replace("  0   -", "0 0 -"), ":2: level 1, row 1 has 8 tokens, not 7"),
        (LEVEL + LEVEL, ":11: level 1 has 20 rows"),
        (f"{LEVEL}\n{EMPTY}", ":13: level 2 has 2 rows"),
        pytest.param(f"{LEVEL}\n" * 4000, "limit of 1 MB", id="many"),
    ],
)
def test_a_bad_level_is_refused_with_its_line(write, text, words):
    with pytest.raises(InputError, match=words):
        read_frozen_bubble(write("levels", text.encode()), {})


@given(
    st.integers(0, len(TWO)),
    st.integers(0, 4),
    st.binary(max_size=4) | st.text("07-\n #", max_size=3).map(str.encode),
)
def test_a_damaged_file_gives_levels_or_a_message(survives, at, lost, put):
    survives(read_frozen_bubble, TWO.encode()[:at] + put + TWO.encode()[at + lost :])


def test_a_bank_shot_lands_where_it_does_in_the_game(write):
    # It climbs 346 pixels, and so goes 290 sideways: 112 to the right wall, and 178 back, to 46
    # from the left one. That is nearer to the second cell than to the third.
    (case,) = read_frozen_bubble(write("levels", EMPTY * 5), {}).cases
    assert (case.row_height, case.launcher) == (0.875, (4, 11.3125))
    assert exact(case.position, 50).cell == (0, 1)
