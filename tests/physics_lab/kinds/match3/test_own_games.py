"""A user's game: what it is asked, and which of its differences are faults."""

import itertools
import random
from dataclasses import replace

import pytest

import physics_lab
from benchmarks.faulty_rules import match3 as faulty
from benchmarks.match3_verdicts import LIKE, SLIPS, SOUND, Game, faults, verdicts
from physics_lab import make_case
from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.match3.diagnosis import diagnose
from physics_lab.kinds.registry import kind_named, space_of
from rules.match3 import has_match

KIND, SPACE = kind_named("match3"), space_of("match3")
OWN = KIND.own_rules

# The 0s clear, and each column falls by one. Nothing else can match, in any order of 456.
START, SWAP = "1231/2312/0103/3021", [[2, 1], [3, 1]]
END = "4561/1232/2313/3121"


def case(**keys):
    return make_case("match3", **{"board": START, "swap": SWAP, "refill": "456"} | keys)


def found(reply, **keys):
    return diagnose(case(**keys), OWN.read(case(**keys), reply))


def test_a_request_has_its_defaults_and_a_long_refill_in_the_cases_letters():
    request = OWN.request(make_case("match3", board="RRR/GBY", refill="YB"))
    assert request["refill"][:2] == "YB"
    assert (len(request["refill"]) >= 1000, set(request["refill"])) == (True, set("RGBY"))
    assert request.items() >= {"rows": 2, "columns": 3, "gems": 4, "squares": False}.items()
    assert (request["board"], request["swap"]) == (["RRR", "GBY"], None)


@pytest.mark.parametrize(
    ("reply", "keys", "name"),
    [
        ({"board": END, "score": 30, "depth": 1, "waves": [{"score": 30}]}, {}, "agrees"),
        ({"waves": [{"cleared": [[2, 2], [2, 0], [2, 1]]}]}, {}, "agrees"),
        ({"waves": [{"board": "6641/1232/2313/3121"}]}, {}, "agrees"),
        ({"board": "6451/1232/2313/3121"}, {}, "order of refills"),
        ({"board": "6641/1232/2313/3121"}, {}, "choice of new gems"),
        ({"board": END, "waves": [["___1", "1232", "2313", "3121"]]}, {}, "choice of new gems"),
        ({"board": END, "score": 100}, {}, "points for a match"),
        ({"board": END, "score": 100}, {"points": {"run": 100}}, "agrees"),
        ({"board": END, "score": 100}, {"points": "standard"}, "wrong score"),
        ({"waves": [{"score": 100}]}, {"points": "standard"}, "wrong score"),
        ({"board": "6451/1232/2313/3121"}, {"refill_order": "rows"}, "wrong order of refills"),
        ({"board": "6541/1232/2313/3121"}, {"refill_order": "backwards"}, "agrees"),
        ({"board": START}, {}, "legal swap undone"),
        ({"board": "1231/2312/0003/3121"}, {}, "match left standing"),
        ({"waves": [{"cleared": [[2, 0], [2, 1]]}]}, {}, "match left standing"),
        ({"waves": [{"cleared": [[2, 0], [2, 1], [2, 2], [2, 3]]}]}, {}, "gem vanishes"),
        ({"board": "1231/2312/4563/3121"}, {}, "gem floats"),
        ({"board": "1561/2232/_313/3121"}, {}, "gem floats"),
        ({"board": [[4, None, -1, 1], *END.split("/")[1:]]}, {}, "cell left empty"),
        ({"waves": [["___1", "1232", "2313", "3121"]]}, {}, "cell left empty"),
        ({"board": "4561/2232/1313/3121"}, {}, "gem passes another"),
        ({"board": "4560/1231/2312/3121"}, {}, "gem vanishes"),
        ({"board": "2131/2312/0103/3021"}, {"swap": [0, 0, 0, 1]}, "idle swap kept"),
        ({"board": "4561/1232"}, {}, "wrong board"),
        ({"board": END.replace("5", "NaN")}, {}, "wrong board"),
        ({"board": END, "depth": 2}, {}, "wrong depth"),
        ({"depth": 2}, {}, "wrong depth"),
        ({"waves": [END, END]}, {}, "wrong waves"),
        ({"dead": True}, {}, "wrong about a dead board"),
    ],
)
def test_faults_and_conventions_are_told_apart(reply, keys, name):
    assert found(reply, **keys).name == name


def test_the_first_wave_that_differs_is_named_by_the_games_own_new_gems():
    def rule(board, swap, refill):
        return {"waves": [{"board": "6661/1232/2313/3121"}, {"board": "4501/1232/2313/1321"}]}

    (result,) = physics_lab.run([case()], rules=[rule], simulate=False, jobs=1)
    (said,) = (answer for name, answer in result.rules.items() if "rule" in name)
    assert (result.status, "In wave 2" in result.message) == ("fail", True)
    assert said["not_checked"] == ["board", "score", "depth", "dead"]


def test_a_cascade_with_too_many_orders_to_try_is_not_called_right():
    keys = {"board": "12345612/00000000", "swap": None, "refill": "21436521"}
    assert found({"board": "21436521/12345613"}, **keys).name == "cascade not followed"
    assert found({"waves": ["21436521/12345613"]}, **keys).name == "gem vanishes"


def test_a_reshuffle_is_a_convention_only_on_a_dead_board():
    keys = {"board": "133/320/201", "swap": [0, 0, 1, 0], "refill": "012"}  # Ends as 012/120/201.
    assert found({"board": "100/012/221"}, **keys).name == "reshuffle"
    assert found({"board": "111/002/220"}, **keys).name == "match left standing"
    assert found({"board": "0010/3233/1421/5612"}).name in KIND.faults


def test_which_gem_slides_is_a_convention_but_a_gem_must_not_float():
    keys = {"board": "345/1x3/425/000", "swap": None, "refill": "012", "diagonal": True}
    assert found({"board": "041/3x2/153/425"}, **keys).name == "order of slides"
    assert found({"waves": ["041/3x2/153/425"]}, **keys).name == "order of slides"
    assert found({"waves": ["041/3x2/163/425"]}, **keys).name in KIND.faults  # The 5 is lost.
    assert found({"board": "041/3x2/_53/425"}, **keys).name == "gem floats"


@pytest.mark.parametrize(
    ("reply", "keys", "setting"),
    [
        ({"board": "6541/1232/2313/3121"}, {}, "refill_order: backwards"),
        ({"board": END, "score": 45}, {}, "points: {gem: 15}"),
        ({"board": "563/654/220"}, {"board": "113/124/210", "swap": [1, 1, 2, 1]}, "squares: true"),
    ],
)
def test_the_key_that_would_settle_a_difference_is_found(reply, keys, setting):
    asked = case(**{"refill": "5665"} | keys if keys else {})
    assert setting in OWN.settings(asked, OWN.read(asked, reply))


@pytest.mark.parametrize("reply", [{"board": 5}, {"score": "many"}, {"waves": [{"bord": []}]}])
def test_a_reply_that_makes_no_sense_is_an_error(reply):
    with pytest.raises(BadAnswer):
        OWN.read(case(), reply)


@pytest.mark.parametrize("game", SOUND.values(), ids=SOUND)
def test_a_sound_game_draws_no_alarm(game):
    with_waves = verdicts(replace(game, tells_waves=True), 15, seed=3)
    assert with_waves.total() == 15
    assert with_waves.keys() <= {"agrees", *OWN.conventions} - {"cascade not followed"}
    assert game.habit == "own gems" or not faults(verdicts(game, 25, seed=4))


def first_fault(rule, like):
    def is_wrong(each):
        return diagnose(each, OWN.ask(rule, each)).name in KIND.faults

    rng, families = random.Random(3), itertools.islice(itertools.cycle(SPACE.families), 1000)
    cases = (SPACE.generate_like(rng, family, False, like) for family in families)
    return next(filter(is_wrong, cases)), is_wrong


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_caught_from_the_last_board_alone(slip):
    assert first_fault(Game(slip=slip), LIKE)[0].shape == (8, 8)


@pytest.mark.parametrize(
    "name", ["no_cascade", "clears_only_three", "rows_before_columns", "no_gravity"]
)
def test_no_convention_excuses_the_faulty_rules(name):
    rule = getattr(faulty, name)
    wrong, _ = first_fault(rule, {})
    assert OWN.ask(rule, wrong).board != KIND.exact.answer(wrong).board


def test_a_fixed_board_shrinks_by_becoming_plainer():
    like = {"rows": 6, "columns": 7, "gems": "RGBYP"}
    wrong, is_wrong = first_fault(Game(slip="skips the last row", tells_waves=True), like)
    while better := next(filter(is_wrong, SPACE.smaller(wrong)), None):
        wrong = better
    assert (wrong.shape, wrong.letters, has_match(wrong.start)) == ((6, 7), "RGBYP", False)
    assert set(wrong.swap) < set(wrong.marked)
    assert SPACE.size(wrong) == 4  # The swap, and two more of the run.


def test_generated_boards_keep_to_the_shape_and_colours_of_a_level():
    like = {"board": [".012.", "12x01", "30123", "01230"], "squares": True}
    rng = random.Random(1)
    for family in (*SPACE.families, "shaped") * 3:
        made = SPACE.generate_like(rng, family, False, like)
        plain = [row.translate(dict.fromkeys(b"0123", "?")) for row in made.board]
        assert (plain, made.gems) == ([".???.", "??x??", "?????", "?????"], 4)
        assert not has_match(made.board, squares=True)


def test_a_files_own_swaps_are_all_its_pairs_of_gems():
    swaps = [keys["swap"] for keys in SPACE.moves(case(board="123/0.5/400", swap=[1, 0, 2, 0]))]
    assert (swaps[0], len(set(swaps))) == (((1, 0), (2, 0)), 8)
