"""A user's game: what it is asked, and which of its differences are faults."""

import itertools
import random
from dataclasses import replace
from pathlib import Path

import pytest

import physics_lab
from benchmarks.faulty_rules import match3 as faulty
from benchmarks.match3_bugs import BUGS
from benchmarks.match3_games import SOUND, Game
from benchmarks.match3_verdicts import cases, corrupted, faults, first_finding, verdict, verdicts
from physics_lab import make_case
from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.match3.diagnosis import diagnose
from physics_lab.kinds.registry import kind_named, space_of
from rules.match3 import has_match
from tests.rules.match3.plain_model import Model

KIND, SPACE = kind_named("match3"), space_of("match3")
OWN = KIND.own_rules
FAULTS = Path(__file__).resolve().parents[3] / "faults" / "match3"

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
        ({"board": "6541/1232/2313/3121"}, {}, "order of refills"),
        ({"board": "6451/1232/2313/3121"}, {}, "not checked"),
        ({"board": "6641/1232/2313/3121"}, {}, "not checked"),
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
        ({"waves": ["1231/2312/4563/3121"]}, {}, "gem floats"),
        ({"board": "1231/2312/4563/3121", "depth": 1}, {}, "gem floats"),
        ({"board": "1231/2312/4563/3121"}, {"refill_order": "rows"}, "gem floats"),
        ({"board": "1231/2312/4563/3121"}, {}, "not checked"),
        ({"board": "1561/2232/_313/3121"}, {}, "gem floats"),
        ({"board": [[4, None, -1, 1], *END.split("/")[1:]]}, {}, "cell left empty"),
        ({"waves": [["___1", "1232", "2313", "3121"]]}, {}, "cell left empty"),
        ({"waves": ["4561/2232/1313/3121"]}, {}, "gem passes another"),
        ({"board": "4561/2232/1313/3121", "depth": 1}, {}, "gem passes another"),
        ({"board": "4561/2232/1313/3121"}, {"refill_order": "rows"}, "gem passes another"),
        ({"board": "4561/2232/1313/3121"}, {}, "not checked"),
        ({"waves": ["4560/1231/2312/3121"]}, {}, "gem vanishes"),
        ({"board": "4560/1231/2312/3121", "depth": 1}, {}, "gem vanishes"),
        ({"board": "4560/1231/2312/3121"}, {"refill_order": "rows"}, "gem vanishes"),
        ({"board": "4560/1231/2312/3121"}, {}, "not checked"),
        ({"board": "2131/2312/0103/3021"}, {"swap": [0, 0, 0, 1]}, "idle swap kept"),
        ({"board": "4561/1232"}, {}, "wrong board"),
        ({"board": END.replace("5", "NaN")}, {}, "wrong board"),
        ({"board": END, "depth": 2}, {}, "wrong depth"),
        ({"depth": 2}, {}, "not checked"),
        ({"depth": 2}, {"refill_order": "rows"}, "wrong depth"),
        ({"depth": 0}, {}, "legal swap undone"),
        ({"board": END, "waves": []}, {}, "match left standing"),
        ({"board": "4561/1232/2313/3122", "waves": [END]}, {}, "gem vanishes"),
        (
            {"board": END, "jelly": "..../..../.1.1/...."},
            {"jelly": "..../..../1211/...."},
            "agrees",
        ),
        (
            {"board": END, "jelly": "..../..../...1/...."},
            {"jelly": "..../..../1211/...."},
            "wrong jelly",
        ),
        ({"waves": [END, END]}, {}, "wrong waves"),
        ({"board": END, "dead": True}, {}, "wrong about a dead board"),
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


def test_a_final_board_that_no_named_order_gives_is_neither_blamed_nor_passed():
    keys = {"board": "12345612/00000000", "swap": None, "refill": "21436521"}
    unknown = found({"board": "21436521/12345613"}, **keys)
    assert (unknown.name, "Give `waves`" in unknown.why) == ("not checked", True)
    assert found({"waves": ["21436521/12345613"]}, **keys).name == "gem vanishes"


def test_a_reshuffle_is_a_convention_only_on_a_dead_board():
    keys, dead = {"board": "133/320/201", "swap": [0, 0, 1, 0], "refill": "012"}, "012/120/201"
    assert found({"board": "100/012/221"}, **keys).name == "reshuffle"
    assert found({"waves": [dead, "100/012/221"]}, **keys).name == "reshuffle"
    assert found({"board": "111/002/220"}, **keys).name == "match left standing"
    assert (
        found({"waves": [dead], "board": "120/201/012"}, **keys).name == "wrong about a dead board"
    )
    alive = found({"waves": [END], "board": "0010/3233/1421/5612"})
    assert (alive.name, "it reshuffles" in alive.why) == ("wrong about a dead board", True)
    assert found({"board": "100/012/221"}, reshuffle=True, **keys).name == "agrees"
    assert (
        found({"waves": [dead, "100/012/221"]}, reshuffle=False, **keys).name == "wrong reshuffle"
    )
    assert verdict(lambda *_: dead.split("/"), case(reshuffle=True, **keys)) == "wrong reshuffle"


# Each has the game's waves, worked out on paper, its convention, and a key for and against.
TWO_RUNS = {"board": "343/001/110", "swap": [1, 2, 2, 2]}
FOUR = {"board": "1313/0020/1303", "swap": [1, 2, 2, 2], "specials": True}
FIRES = {"board": "123/456/00h0", "swap": None, "specials": True}
CONVENTIONS = [
    (TWO_RUNS, ["234/343/000", "342/234/343"], "order of clearing", "clearing", "lowest-run"),
    (FOUR, ["4324/10h13/1323"], "place or kind of special gems", "special_place", "middle"),
    (FOUR, ["4214/130v3/1323"], "direction of lightning", "lightning_direction", "across"),
    (FIRES, ["012/133/446"], "blast of special gems", "lightning_blast", "cross"),
]


@pytest.mark.parametrize(("keys", "waves", "name", "key", "value"), CONVENTIONS)
def test_each_convention_has_a_key_that_pins_it(keys, waves, name, key, value):
    reply, asked = {"waves": waves}, case(**keys)
    assert found(reply, **keys).name == name
    assert found(reply, **keys | {key: value}).name == "agrees"
    assert found(reply, **keys | {key: getattr(asked, key)}).name in KIND.faults
    assert f"{key}: {value}" in OWN.settings(asked, OWN.read(asked, reply))


@pytest.mark.parametrize(
    ("keys", "waves"),
    [
        (FOUR, ["4324/12h13/1323"]),  # Of another colour.
        (FOUR, ["4224/1313/1323"]),  # None at all.
        ({"specials": True}, ["4261/1332/20h13/3121"]),  # For a run of three.
        ({"board": "1234/0000", "swap": None}, ["5654/1230"]),  # Only three of four.
        # An L loses an arm, while another column clears.
        ({"board": "4564/0231/0321/0001", "swap": None}, ["1215/4566/0235/0324"]),
    ],
)
def test_no_convention_excuses_a_wrong_wave(keys, waves):
    assert found({"waves": waves}, **keys).name in KIND.faults


def test_a_final_board_that_two_orders_of_clearing_share_says_nothing_of_the_depth():
    keys = {"board": "1234/0001/2345/6662", "swap": None, "refill": "456456"}
    assert found({"board": "4564/4561/1235/2342", "depth": 1}, **keys).name == "agrees"
    assert found({"board": "4564/4561/1235/2342", "depth": 2}, **keys).name == "not checked"


def test_a_blast_of_an_unknown_shape_is_checked_only_with_its_cells():
    keys = {"board": "123/456/00b0", "swap": None, "specials": True}
    cleared = [[1, 0], [1, 2], [2, 0], [2, 1], [2, 2], [0, 1]]
    far = {"board": "12345/45612/0b0034"}  # Only the 2 at the far right is blasted.
    assert found({"waves": ["56141/12315/45634"]}, **keys | far).name == "not checked"
    assert found({"waves": ["012/230/153"]}, **keys | {"bomb_blast": "none"}).name in KIND.faults
    wave = {"board": "012/230/143", "cleared": cleared}
    assert found({"waves": [wave]}, **keys).name in KIND.faults  # The 5 has become a 4.
    wave["board"] = "012/230/153"
    assert found({"waves": [wave]}, **keys).name == "blast of special gems"


def test_a_board_that_starts_with_a_floating_gem_is_not_the_games_fault():
    keys = {"board": "123/4_5/000", "swap": None}
    assert found({"waves": [{"cleared": [[2, 0], [2, 1], [2, 2]]}]}, **keys).name == "agrees"


def test_which_gem_slides_is_a_convention_but_a_gem_must_not_float():
    keys = {"board": "345/1x3/425/000", "swap": None, "refill": "012", "diagonal": True}
    assert found({"waves": ["041/3x2/153/425"]}, **keys).name == "order of slides"
    assert found({"waves": ["041/3x2/163/425"]}, **keys).name in KIND.faults  # The 5 is lost.
    assert found({"board": "041/3x2/_53/425"}, **keys).name == "gem floats"


@pytest.mark.parametrize(
    ("reply", "keys", "setting"),
    [
        ({"board": "6541/1232/2313/3121"}, {}, "refill_order: backwards"),
        ({"board": END, "score": 45}, {}, "points: {gem: 15}"),
        (
            {"waves": ["563/654/220"]},
            {"board": "113/124/210", "swap": [1, 1, 2, 1]},
            "squares: true",
        ),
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
    with_waves = verdicts(game, game.keys, 20, seed=3)
    assert (with_waves.total(), faults(with_waves)) == (20, 0)
    assert with_waves["not checked"] <= 1
    assert not faults(verdicts(replace(game, tells=()), game.keys, 5, seed=4))


def test_a_sound_game_with_the_pieces_of_levels_draws_no_alarm():
    def game(board, swap, refill):
        model = Model(
            board, refill, ["lightning", "bomb"], diagonal=True, order="columns", jelly=layers
        )
        waves = [
            {"cleared": each[0], "score": each[2], "board": each[3]} for each in model.play(swap)
        ]
        jelly = [[model.jelly[r, c] for c in range(model.width)] for r in range(model.height)]
        return {"board": model.rows(), "waves": waves, "jelly": jelly}

    rng = random.Random(5)
    for _ in range(30):
        level = SPACE.generate(rng, "levels", False)
        level = level.changed(diagonal=True, specials=["lightning", "bomb"], points="standard")
        layers = [row.replace(".", "0") for row in level.jelly]
        assert verdict(game, level) == "agrees", level


@pytest.mark.parametrize("tells", [("waves",), ()])
def test_no_corrupted_final_board_agrees(tells):
    game = Game(fills=lambda x, y: (y, x), tells=tells)
    assert verdicts(corrupted(game), game.keys, 30, seed=1)["agrees"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)
def test_each_bug_of_the_benchmark_is_found(bug):
    assert first_finding(bug, seed=1)[1] in KIND.faults


def first_fault(rule, like):
    def is_wrong(each):
        return verdict(rule, each) in KIND.faults

    return next(filter(is_wrong, itertools.islice(cases(like, 3), 1000))), is_wrong


@pytest.mark.parametrize(
    "name", ["no_cascade", "clears_only_three", "rows_before_columns", "no_gravity"]
)
def test_no_convention_excuses_the_faulty_rules(name):
    rule = getattr(faulty, name)
    wrong, _ = first_fault(rule, {})
    assert OWN.ask(rule, wrong).board != KIND.exact.answer(wrong).board


def test_a_function_that_draws_the_gems_of_one_wave_is_checked_without_waves():
    def rule(board, swap, refill):
        return ["1231", "2312", "".join(itertools.islice(refill, 3)) + "3", "3121"]

    assert verdict(rule, case()) == "gem floats"


def test_a_fixed_board_shrinks_by_becoming_plainer():
    like = {"rows": 6, "columns": 7, "gems": "RGBYP"}
    wrong, is_wrong = first_fault(lambda board, swap, refill: board, like)
    while better := next(filter(is_wrong, SPACE.smaller(wrong)), None):
        wrong = better
    assert (wrong.shape, wrong.letters, has_match(wrong.start)) == ((6, 7), "RGBYP", False)
    assert set(wrong.swap) < set(wrong.marked)
    assert SPACE.size(wrong) == 4  # The swap, and two more of the run.


@pytest.mark.parametrize(
    "like", [{}, {"gems": 3}, {"board": [".01.3", "1x2+01", "30123"], "squares": True}]
)
def test_some_generated_boards_have_one_move_left_and_some_none(like):
    rng = random.Random(1)
    made = [SPACE.generate_like(rng, "last-move", False, like) for _ in range(20)]
    assert {len(Model(each.start, "", squares=each.squares).legal_swaps()) for each in made} == {
        0,
        1,
    }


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


@pytest.mark.parametrize(
    ("file", "rule", "convention"),
    [
        ("one-match-at-a-time", "lowest_first", "order of clearing"),
        ("special-in-the-middle", "special_in_middle", "place or kind of special gems"),
        ("other-stripe", "other_stripe", "direction of lightning"),
    ],
)
def test_a_harmless_variation_passes_with_its_convention(file, rule, convention):
    name = f"{FAULTS}/tiny_match3.py:{rule}"
    (result,) = physics_lab.run(physics_lab.load(FAULTS / f"{file}.yaml"), rules=[name], jobs=1)
    assert (result.status, f"convention ({convention})" in result.message) == ("pass", True)


def test_each_of_two_bugs_has_an_example_under_its_own_name():
    found = physics_lab.sweep(
        "match3", f"{FAULTS}/two_bugs.py:game", like=FAULTS / "with-points.yaml", cases=30, jobs=1
    )
    examples = {each.fault: each for each in found.counterexamples}
    assert examples.keys() == {"wrong score", "wrong about a dead board"}
    assert "it scores 0" in examples["wrong score"].why
    assert "calls the board dead" in examples["wrong about a dead board"].why
