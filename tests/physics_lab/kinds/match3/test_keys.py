import random

import pytest

from benchmarks.judging import result_of
from physics_lab import InputError, make_case
from physics_lab.kinds.match3.generate import generate


def end_of(**keys):
    return result_of(make_case("match3", **keys), simulate=False).exact["board"]


@pytest.mark.parametrize(
    ("keys", "end"),
    [
        ({"board": "GBY/RRR", "refill": "YPB"}, "YPB/GBY"),
        (
            {"board": "gby/rrr", "refill": "ypb"},
            "ypb/gby",
        ),  # With no specials, r and b are colours.
        ({"board": "H V B/R R R", "refill": "B,V,H", "specials": True}, "BVH/HVB"),
        ({"board": "GxB/Y.G/RRR", "refill": "YY"}, "YxY/G.B/Y_G"),
        ({"board": "RRhRBr", "refill": "GYGYB", "specials": True}, "GYGYB"),
        ({"board": "XXXZ", "refill": "YZY", "letters": "XYZ"}, "YZYZ"),
        ({"board": "1X3/425/000", "refill": "45"}, "4x5/1_3/425"),
        ({"board": "RR", "refill": "01", "specials": True, "swap": [0, 0, 0, 1]}, "01"),
    ],
)
def test_letters_are_read_and_given_back_as_typed(keys, end):
    assert "/".join(end_of(**keys)) == end


@pytest.mark.parametrize(
    ("keys", "letters"),
    [
        ({"board": "RRR/GBY"}, "BGRY"),
        ({"board": "AAA/BDB"}, "ABCD"),
        ({"board": "AAA/BDB", "gems": 6}, "ABCDEF"),
        ({"board": "RRR/GBG", "gems": 5}, "BGRYP"),
        ({"board": "RRR/GBG", "gems": "RGBO"}, "RGBO"),
    ],
)
def test_the_colours_in_play(keys, letters):
    case = make_case("match3", **keys)
    assert (case.letters, case.gems) == (letters, len(letters))
    assert case.changed(board=[letters[0] * 3]).letters == letters


@pytest.mark.parametrize("specials", ["bomb", ["Bombs"], {"bomb": True, "rainbow": False}])
def test_one_special_gem_can_be_named_in_several_ways(specials):
    assert make_case("match3", board="000", specials=specials).specials == ("bomb",)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"board": "rrr/gby", "specials": True}, "'b' could be a colour or a special gem"),
        ({"board": "RRR/GXB"}, "a small x is a blocker"),
        ({"board": "RRR/GgB"}, "differ only as capitals"),
        ({"board": "RRR/G1B"}, "not both"),
        ({"board": "RRR/GYB", "refill": "012"}, "not both|same way"),
        ({"board": "RRR/GYB", "letters": "RGB"}, "'Y', which is not a gem"),
        ({"board": "RRR/GYB", "gems": 3}, "4 colours"),
        ({"board": "AAA/BCD/EFG/HHI"}, "3 to 7"),
        ({"board": "x./.x"}, "no cell"),
        ({"board": "000/???"}, "still to be dealt"),
        ({"board": "0.1", "swap": [0, 0, 0, 1]}, r"\(0, 1\) is a hole"),
        ({"rows": 8}, "board has 1 rows"),
        ({"specials": ["laser"]}, "unknown special gem 'laser'"),
        ({"refill_order": "column"}, "Did you mean 'columns'"),
        ({"points": 10}, "expected 'standard'"),
        ({"points": {"gems": 10}}, "Did you mean 'gem'"),
        ({"moves": -1}, "0 or more"),
        ({"jelly": "1"}, "the jelly needs"),
        ({"jelly": "1a"}, "a digit for the layers"),
        ({"board": "0.1/123", "swap": None, "jelly": "11./..."}, "jelly in the hole"),
        ({"board": "0.+1/123", "swap": None}, "follows a gem"),
        ({"board": "01+0/123", "swap": [0, 0, 0, 1]}, "is locked"),
        ({"stars": [200, 100]}, "higher score"),
        ({"goal": {"jelly": True}}, "under the key 'jelly'"),
        ({"goal": {"jelly": -2}}, "a number from 1"),
        ({"goal": {"bombs": 1}}, "under 'specials'"),
        ({"collected": {"jely": 1}}, "jelly"),
        ({"clearing": "lowest"}, "lowest-run"),
        ({"goal": {}}, "asks for nothing"),
        ({"goal": {"blockers": True}}, "the board has none"),
        ({"goal": {"collect": {"R": 1}}}, "not in play"),
        ({"goal": {"collect": {0: -1}}}, "1 or more"),
    ],
)
def test_bad_keys_name_their_cause(keys, message):
    with pytest.raises(InputError, match=message):
        make_case("match3", **{"board": "000"} | keys)


def test_a_swap_is_held_against_the_goal():
    case = make_case("match3", board="0001x", refill="123", goal={"score": 50, "blockers": True})
    assert result_of(case).notes == ["The goal still needs 20 points, 1 blocker."]


def test_the_engine_says_that_it_made_no_slide():
    result = result_of(make_case("match3", board="1x3/425/000", diagonal=True))
    assert result.simulation["not_simulated"] == ["diagonal slides"]
    assert "no diagonal slides" in result.message


def test_pymunk_agrees_on_shaped_boards():
    rng = random.Random(5)
    cases = [generate(rng, "shaped", edge=False) for _ in range(25)]
    assert all(case.is_shaped for case in cases)
    assert [result_of(case).status for case in cases] == ["pass"] * 25
