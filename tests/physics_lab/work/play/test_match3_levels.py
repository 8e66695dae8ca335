import json
from pathlib import Path

import pytest

FAULTS = Path(__file__).resolve().parents[3] / "faults"

LEVEL = """
    kind: match3
    board: [".????.", "??????", "?x??x?", "??????", "??????"]
    gems: RGBYP
    moves: 12
    diagonal: true
    specials: [bomb]
    goal: {collect: {R: 6}, blockers: true}
"""


def test_each_game_from_a_file_has_its_own_refills(command):
    line = f"play match3 --from {FAULTS}/match3-level.yaml --moves 15 --games 50 --jobs 1 --json"
    played = command(line)
    assert played["summary"]["score"]["mean"] == pytest.approx(5700, rel=0.1)
    assert len({game["score"] for game in played["games"]}) > 45


def test_a_dead_start_is_reshuffled_and_played_but_has_no_hint(command):
    (game,) = command(f"play match3 --from {FAULTS}/match3-dead.yaml --json")["games"]
    assert len(game["moves"]) == 20
    assert "no move" in command(f"hint {FAULTS}/match3-dead.yaml")


@pytest.mark.parametrize(("name", "end"), [("hole", "456/1.3/425"), ("square", "563/654/220")])
def test_holes_and_squares_end_as_on_paper(command, name, end):
    (case,) = command(f"run {FAULTS}/match3-{name}.yaml --json")["cases"]
    assert case["rules"]["standard"]["board"] == case["simulation"]["board"] == end.split("/")
    assert case["rules"]["original"]["comparison"] == "does not apply"


def test_a_board_that_no_shuffle_brings_to_life_ends_with_a_message(command, write):
    write("dead.yaml", "{kind: match3, board: [0.1, 2x3, 456]}")
    assert "no shuffle gives it one" in command("play match3 --from dead.yaml")


def test_a_level_is_won_in_its_own_letters_and_its_record_replays(command, write):
    write("level.yaml", LEVEL)
    shown = command("play match3 --from level.yaml --moves 200 --record game.json")
    assert "goal: met" in shown
    first = json.loads(Path("game.json").read_text())
    assert "RGBYP" in str(first)
    assert "0 failed, 0 in error" in command("run game.json --jobs 1")


def test_a_person_sees_the_goal_and_cannot_swap_a_blocker(command, write):
    write("level.yaml", LEVEL)
    shown = command("play match3 --from level.yaml --player human", typed="2 0 2 1\nquit\n")
    for part in ("12 moves left", "6 of gem R, 2 blockers to go", "(2, 1) is a blocker"):
        assert part in shown


def test_a_hint_keeps_to_the_shape_and_to_squares(command):
    for name, move in (("hole", [[1, 0], [2, 0]]), ("square", [[1, 1], [2, 1]])):
        (hint,) = command(f"hint {FAULTS}/match3-{name}.yaml --player greedy --json")["cases"]
        assert hint["move"] == move


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            "gems: 5\ngoal:\n  collect: {6: 3}",
            "level.yaml:4: goal.collect.6: the colour '6' is not in",
        ),
        ("board: ['..', '..']", "level.yaml:2: board: the board has no cell"),
    ],
)
def test_a_bad_level_is_refused_with_its_line(command, write, keys, message):
    write("level.yaml", f"kind: match3\n{keys}")
    assert message in command("play match3 --from level.yaml", status=2)


def test_the_original_rules_refuse_a_shaped_board(command):
    line = f"play match3 --rules original --from {FAULTS}/match3-hole.yaml"
    assert "only full rectangles" in command(line, status=2)


def test_a_level_with_every_piece_is_played_recorded_and_graded(command, tmp_path):
    (tmp_path / "level.yaml").write_text(
        """
        kind: match3
        board: ["??$??", "?????", "?+???x+", "?????", ".???."]
        jelly: [....., ....., ....., 12..., .....]
        gems: RGBY
        specials: true
        diagonal: true
        moves: 6
        goal: {jelly: true, ingredients: 2, locks: true}
        stars: [1, 4000, 9000]
        """
    )
    graded = command("grade level.yaml --player ordinary --games 20 --jobs 1 --json")
    (player,) = graded["levels"][0]["players"]
    one, two, three = player["stars"]
    assert 1 > player["win_rate"] == one >= two >= three < one
    assert "star" in command("play match3 --from level.yaml --record game.yaml --jobs 1")
    assert "0 failed" in command("run game.yaml --jobs 1")
