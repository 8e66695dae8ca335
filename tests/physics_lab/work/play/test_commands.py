"""`play`, `hint` and `levels`."""

import json
from pathlib import Path

import pytest

from benchmarks.judging import result_of
from physics_lab import load
from physics_lab.core.intervals import mean_interval


def all_pass(path):
    return {result_of(case).status for case in load(path)} == {"pass"}


@pytest.mark.parametrize(
    ("game", "length"),
    [
        ("jenga --layers 3", 3),
        ("bubble --moves 4 --ceiling 2", 4),
        ("bubble --rules original --depth 1 --columns 6 --colours 2", 3),
        ("match3 --moves 3 --specials --gems 5", 2),
        ("match-3 --rules original --moves 2", 2),
    ],
)
def test_a_recorded_game_passes_as_scenarios(command, game, length):
    (played,) = command(f"play {game} --record game.yaml --json")["games"]
    assert {len(move) for move in played["moves"]} == {length}
    cases = load("game.yaml")
    assert len(cases) == len(played["moves"])
    assert all_pass("game.yaml")
    if "jenga" not in game:
        said = [
            each.get("rules", {}).get("original", each) for each in (c.expected() for c in cases)
        ]
        assert sum(each["score"] for each in said) == played["score"]


def test_recording_to_a_folder_overwrites_nothing(command, write):
    mine = write("games/jenga-seed-0.yaml", "# mine")
    command("play jenga --layers 2 --games 2 --jobs 1 --record games")
    assert mine.read_text() == "# mine"
    assert len(list(mine.parent.iterdir())) == 3


def test_many_games_give_rates_with_intervals(command):
    line = "play jenga --layers 4 --player minimax --player random --games 10 --jobs 1"
    # Wilson's lower bound for 10 of 10 is 10 / (10 + 1.96²).
    assert "seat 0, minimax, wins 100.0% (72.2% to 100.0%)" in command(line)


def test_games_are_the_same_with_any_number_of_workers(command, lab):
    line = "play jenga --layers 5 --games 4 --seed 9 --json --jobs"
    assert command(f"{line} 1") == json.loads(lab(*line.split(), 2, status=0).stdout)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (11, 2.228), (31, 2.042)])
def test_the_interval_of_a_mean_is_students(count, t):
    # One 1 among 0s has a mean of 1 / n, and the same standard error.
    interval = mean_interval([1] + [0] * (count - 1))
    assert interval == pytest.approx(((1 - t) / count, (1 + t) / count), rel=1e-3)


def test_the_referee_shows_the_first_move_at_which_physics_parts(command):
    line = "play jenga --rules original --layers 3 --player human --referee simulation -j 1 --json"
    (game,) = command(line, "1 1\n1 0\n0 1\n", status=1)["games"]
    assert game["moves"] == [[1, 1], [1, 0], [0, 1]]
    ruling = game["referee"]
    assert ruling["parts_at_move"] == 2
    assert ruling["case"]["rules"]["original"]["stands"] is True
    assert ruling["case"]["simulation"]["stands"] is False


def test_a_person_can_err_ask_undo_and_win(command):
    typed = "banana\n5 5\n0 0 0\nundo\nhint\n0 1 1\n"
    shown = command("play jenga --layers 2 --player human --player greedy", typed)
    for part in ("not a move", "no block 5 of level 5", "would play block 1 of level 0"):
        assert part in shown
    assert "Seat 0 (human) wins. 2 moves" in shown


def test_a_person_aims_by_angle_or_by_cell(command, write):
    write("level.yaml", "{kind: bubble, board: ['......RR.G'], colours: GR}")
    typed = "0\n0 6\n9 9\n60\n0 5\n"
    (game,) = command("play bubble --player human --from level.yaml --json", typed)["games"]
    assert [move[:3] for move in game["moves"]] == [[0, 11, "G"], [0, 5, "R"]]
    assert (game["moves"][0][3], game["score"], game["winner"]) == (60, 30, None)


def test_a_person_swaps_gems_and_may_leave(command, write):
    write("board.yaml", "{kind: match3, board: 0102/1023/2345, refill: 456}")
    shown = command("play match3 --player human --from board.yaml", "2 0 2 1\n0 0 2 2\n1 1 0 1\n")
    for part in ("makes no match", "not neighbours", "Stopped. 1 move, score 30."):
        assert part in shown


@pytest.mark.parametrize(
    ("case", "options", "move", "value"),
    [
        ("kind: jenga, layers: 111/100/111", "--rules original --player greedy", [1, 0], 1.5),
        (
            "kind: jenga, layers: 111/100/111",
            "--rules original --player center_first",
            [0, 1],
            4 / 3,
        ),
        ("kind: jenga, layers: 111/100/111", "", None, None),
        ("kind: jenga, layers: 110/111/011", "--player minimax", [0, 0, 0], -1),
        ("kind: bubble, board: [.R, R], colors: [g, r]", "--rules original", [0, 0, "R"], 30),
        ("kind: bubble, board: [RG], colours: B", "--rules original", None, None),
        ("kind: match3, board: 001/230/456", "--player greedy", [[0, 2], [1, 2]], 30),
        ("kind: match3, board: 012/120/201", "--player mcts", None, None),
    ],
)
def test_hints(command, write, case, options, move, value):
    write("position.yaml", f"{{{case}}}")
    (hint,) = command(f"hint position.yaml {options} --json")["cases"]
    assert (hint["name"], hint["value"]) == ("position", pytest.approx(value))
    assert hint["move"] == move


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play chess", "unknown game"),
        ("play jenga --player mcts", "unknown player 'mcts'"),
        ("play jenga --rules original --player minimax", "original rules"),
        ("play jenga --rules house", "unknown rules"),
        ("play jenga --specials", "--specials does not apply"),
        ("play jenga --layers 101", "1 to 100"),
        ("play bubble --player greedy --player greedy", "one seat"),
        ("play bubble --rows 65", "1 to 64 rows"),
        ("play bubble --depth 21", "cannot deal 21 rows"),
        ("play bubble --from bare.yaml --rows 9", "--rows does not apply with --from"),
        ("play jenga --from bare.yaml", "gives a bubble case"),
        ("play match3 --rows 2", "3 to 32"),
        ("play match3 --colours 2", "3 to 7"),
        ("play match3 --seconds nan", "more than 0"),
        ("play match3 --rules original --specials", "never make special gems"),
        ("play match3 --record bare.yaml/x.yaml", "cannot be written"),
        ("hint bare.yaml", "bare.yaml:1: there is no colour"),
        ("hint bare.yaml --player human", "computer player"),
    ],
)
def test_bad_usage_names_its_cause(command, write, line, message):
    write("bare.yaml", "{kind: bubble, board: [R]}")
    assert message in command(line, status=2)


def test_levels_hang_replay_and_have_the_win_rate_that_they_state(command):
    from rules.bubble import floating

    (level,) = command("levels --count 1 --seed 4 --save levels --json")["levels"]
    cases = load(level["path"])
    assert Path(level["path"]).name == f"level-01-{level['grade']}.yaml"
    assert not floating(cases[0].position)
    results = [result_of(case) for case in cases]
    assert {result.status for result in results} == {"pass"}
    boards = [list(case.board) for case in cases[1:]]
    assert [result.simulation["board"] for result in results] == [*boards, []]
    assert cases[0].colours.startswith("".join(case.shot.colour for case in cases))
    again = command(f"play bubble --from {level['path']} --games 100 --jobs 1 --json")
    assert again["summary"]["wins"][0]["rate"] == cases[0].win_rate >= 0.7


def test_a_replay_has_every_move_in_order(command):
    from physics_lab.work.play.match import Match

    assert "Wrote game.html" in command("play match3 --moves 2 --html game.html --jobs 1")
    assert "<title>match3: greedy" in Path("game.html").read_text()
    cases = Match("match3", ("greedy",), str, settings={"moves": 2}, with_cases=True)(0).cases
    assert [case.name for case in cases] == ["match3 seed 0, move 1", "match3 seed 0, move 2"]
    assert list(cases[1].board) == cases[0].expected()["board"]


def test_a_bubble_level_is_played_by_its_own_keys(command, write):
    keys = "board: [RGRG], moves: 5, ceiling: 2, rows: 9, row_height: 0.875, palette: 6"
    write("level.yaml", f"{{kind: bubble, {keys}}}")
    games = command("play bubble --from level.yaml --games 30 --jobs 1 --json")["games"]
    assert {game["moves"][0][2] for game in games} == set("RGBYPO")
    assert max(len(game["moves"]) for game in games) == 5
    command("play bubble --from level.yaml --record game.yaml")
    cases = load("game.yaml")
    assert [case.rows for case in cases] == [9, 9, 8, 8, 7]
    assert {case.row_height for case in cases} == {0.875}


def test_the_ending_names_the_move_that_lost_or_what_was_left(command, write):
    shown = command("play jenga --layers 2 --player human", "0 1 1\n0 0\n")
    assert "Move 2 lost: human played block 0 of level 0" in shown
    write("level.yaml", "{kind: bubble, board: [RR], colours: GB}")
    assert "Lost. 2 moves, score 0. Still to go: 4 bubbles." in command(
        "play bubble --from level.yaml"
    )


def test_a_game_that_can_be_won_reports_wins_and_moves_before_the_score(command):
    shown = command("play bubble --depth 1 --colours 2 --games 3 --jobs 1")
    assert shown.index("wins") < shown.index("mean moves to win") < shown.index("mean score")
