import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.jenga import resting
from rules.jenga.layer import loose_by_layers, loose_in_layer
from rules.jenga.uneven import IN_PLACE, REAL_BLOCK, Tower


def tower(*rows):
    layers = tuple("".join("01"[h is not None] for h in row) for row in rows)
    heights = tuple(h for row in rows for h in row if h is not None)
    return Tower(layers, heights, (IN_PLACE,) * len(heights), REAL_BLOCK)


@pytest.mark.parametrize(
    ("layer", "loads"),
    [
        ((15, 15, 15), [2, 2, 2]),
        ((15, 14.999, 15), [3, 0, 3]),
        ((15, 15.001, 15), [0, 6, 0]),
        # The top lies on edges at -37.25 and 12.75, and the lever rule shares it.
        ((15, None, 15.3), [6 * 12.75 / 50, 6 * 37.25 / 50]),
    ],
)
def test_a_thousandth_of_a_millimetre_decides_what_carries_six_blocks(layer, loads):
    found = resting.at_rest(tower(layer, (15, 15, 15), (15, 15, 15))).loads
    assert found[: len(loads)] == pytest.approx(loads, abs=0.01)


@pytest.mark.parametrize(
    ("heights", "loose"),
    [
        ((15, 15.1, 15), [0, 2]),
        ((15.2, 15, 14.9), [1]),
        ((15.2, 15.1, 14.8), [2]),
        ((15, 15, 15), []),
        ((14.9, 15, None), [0]),
        ((15.1, 15, None), []),
        ((14.9, None, 15), []),
    ],
)
def test_the_layer_rule_follows_its_table(heights, loose):
    assert loose_in_layer(heights) == loose


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([0.01, 0.1, 0.5]))
def test_in_a_full_tower_one_layer_at_a_time_is_enough(seed, spread):
    real = Tower.drawn(["111"] * 10, spread, seed, REAL_BLOCK)
    rest = resting.at_rest(real)

    assert resting.loose(real, rest) == loose_by_layers(real)
    assert rest.loads[:3].sum() == pytest.approx(27)


def test_four_blocks_in_nine_are_loose():
    # The middle block is the thickest in a third of the layers, which frees two. Otherwise one.
    real = Tower.drawn(["111"] * 3001, 0.1, 0, REAL_BLOCK)
    assert len(loose_by_layers(real)) / 9000 == pytest.approx(4 / 9, abs=0.01)


def test_a_tower_on_one_side_block_has_no_rest():
    assert resting.at_rest(tower((15, 15, 15), (15, None, None), (15, 15, 15))) is None


def test_little_room_is_too_close_to_call():
    close, clear = (tower((15, thin, 15), (15, 15, 15)) for thin in (14.995, 14.98))
    assert resting.too_close(close, resting.at_rest(close)) == [0]
    assert resting.too_close(clear, resting.at_rest(clear)) == []
