"""The three games in real Chromium, through the real server, each played to its end."""

import json

import pytest

import physics_lab
from physics_lab.scenario.loader import locate
from tests.physics_lab.pointing import (
    button,
    downloaded,
    drag_from,
    enter,
    field,
    has_touch,
    pixel,
    press,
    scrolls_from,
    unlabelled,
)

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

# The swap lines up three 0s beside the blocker, for 30 points.
LEVEL = """
    kind: match3
    board: ["3452", "x523", "0010", "4564"]
    refill: "6101"
    moves: 2
    goal: {collect: {0: 3}, blockers: true}
"""
# Straight up, the shot makes three reds, and the green that hangs from them drops.
SHOT = "{kind: bubble, rows: 8, columns: 5, board: [..RR., ...G], colours: RR}"
# The middle of level 0 is thin, and so loose. The lone block of level 1 carries the rest.
REAL = """
    kind: jenga
    preset: real
    layers: 111/010/111/111
    heights: [[15, 14.7, 15], [null, 15, null], [15, 14.7, 15], [15, 15, 15]]
"""
NO_POP = "kind: bubble\nrows: 3\ncolumns: 5\nboard: [RGRGR, BYBY]\ncolours: PPOO\n"


def idle(page):
    expect(page.locator(".game[aria-busy=false] .scoreboard dl")).to_be_attached()


def reopen(page, file):
    with page.expect_response("**/api/position"):
        page.locator("input[type=file]").set_input_files(file)
    idle(page)


def opened(browse, server, tab, file, **options):
    low = [{"name": "tower options", "value": '{"layers": 2}'}]  # Quicker to lay.
    stored = {"origins": [{"origin": f"http://127.0.0.1:{server.port}", "localStorage": low}]}
    options = {"webgl": False, "reduced_motion": "reduce", "storage_state": stored} | options
    page = browse(f"{server.address}#{tab.lower().replace('-', '')}", **options)
    idle(page)
    reopen(page, file)
    return page


def keys(page, *names):
    for name in names:
        page.get_by_role("application").press(name)


def moved(page, act):
    with page.expect_response("**/api/turn"):
        act()
    idle(page)


def saved(page, name, folder):
    return locate([downloaded(page, name, folder)], question=False)[0].case


def message(page):
    return page.locator(".message")


def outcome(page):
    return page.locator(".message .outcome")


def all_in_sight(page):
    for part in (page.locator(".scoreboard"), page.get_by_role("application"), message(page)):
        expect(part).to_be_in_viewport(ratio=1)
    assert unlabelled(page) == []


def test_match3_is_played_to_a_win(browse, server, device, write, tmp_path):
    page = opened(browse, server, "Match-3", write("level.yaml", LEVEL), **device)
    press(page, 0, 0), press(page, 0, 1)
    expect(message(page)).to_contain_text("makes no match")
    idle(page)

    (x, y), (right, _) = pixel(page, 2, 2), pixel(page, 2, 3)
    drag_from(page, x, y, right - x, 0)()
    expect(outcome(page)).to_have_text("You won: the goal is met.")
    all_in_sight(page)
    page.reload()
    expect(outcome(page)).to_contain_text("You won")
    expect(page.locator(".cards > h2")).to_have_text("The last move: (2, 2) with (2, 3)")
    assert saved(page, "Save last move", tmp_path).expect.score == 30

    keys(page, "u")
    expect(outcome(page)).to_have_count(0)
    idle(page)
    if has_touch(page):
        scrolls_from(page, *pixel(page, 3, 0))
        return
    keys(page, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "ArrowRight")
    expect(outcome(page)).to_contain_text("You won")


def test_bubble_is_played_to_a_win(browse, server, device, write, tmp_path):
    page = opened(browse, server, "Bubble", write("level.yaml", SHOT), **device)
    keys(page, "PageUp", "ArrowRight")
    expect(page.locator(".landings")).to_contain_text("At 99°")
    assert saved(page, "Save position", tmp_path).shot.angle == 99
    enter(page, "Angle", 200)
    button(page, "Shoot").click()
    expect(message(page)).to_contain_text("Not played. The angle must be a number from 1 to 179")
    if has_touch(page):
        scrolls_from(page, *pixel(page, 0.5, 5))

    press(page, 2.3, 1.5)
    expect(outcome(page)).to_have_text("You won. The board is clear.")
    expect(page.locator(".cards")).to_contain_text("Pymunk")
    all_in_sight(page)

    button(page, "Undo").click()
    expect(outcome(page)).to_have_count(0)
    idle(page)
    keys(page, "h")
    expect(message(page)).to_contain_text("montecarlo would play")
    keys(page, "Enter")
    expect(outcome(page)).to_contain_text("You won")


def test_a_press_during_a_replay_only_skips_it_and_another_tab_loses_no_move(
    browse, server, size, write
):
    level = write("level.yaml", "{kind: bubble, board: [RGRGR], colours: BYBYBY}")
    page = opened(browse, server, "Bubble", level, **size, reduced_motion="no-preference")
    left = page.locator(".scoreboard div", has_text="Moves left").locator("b")
    page.clock.install(time=0)
    page.clock.pause_at(600)  # So that no replay ends by itself.
    press(page, 7, 3)
    expect(page.locator(".layer")).to_have_count(2)
    press(page, 7, 3)
    expect(page.locator(".layer")).to_have_count(1)
    press(page, 7, 3)
    page.clock.resume()
    idle(page)
    expect(left).to_have_text("5")

    page.route("**/api/turn", lambda route: None, times=1)
    with page.expect_request("**/api/turn"):
        press(page, 9, 3)
    for tab in ("Build", "Bubble"):
        page.get_by_role("link", name=tab).click()
    expect(left).to_have_text("4")
    button(page, "Undo").click()
    expect(left).to_have_text("5")
    expect(page.locator(".cards > h2")).to_contain_text("The last move: B at")


def test_real_jenga_is_tapped_felt_and_pulled(browse, server, device, write):
    page = opened(browse, server, "Jenga", write("tower.yaml", REAL), **device)
    field(page, "Against").select_option(label="Against a person")
    idle(page)
    moved(page, lambda: press(page, 0))
    expect(button(page, "block 0 of level 0: resisted")).to_have_text("●")
    moved(page, lambda: press(page, 1))
    expect(message(page)).to_contain_text("It gives.")
    all_in_sight(page)
    page.get_by_label("Show the loads").check()
    # The seven blocks above are shared by the two sides.
    expect(button(page, "block 1 of level 0: gave, carries 0")).to_have_text("0")
    expect(button(page, "block 2 of level 0: carries 3.5")).to_have_text("3.5")

    moved(page, lambda: press(page, 1))
    expect(message(page)).to_contain_text("It comes out")
    page.reload()
    expect(page.locator(".scoreboard")).to_contain_text("Layers5To movePlayer 2")
    expect(page.locator(".cards > h2")).to_contain_text("by Player 1: block 1 of level 0")
    expect(message(page)).to_contain_text("It comes out")
    expect(page.get_by_role("row", name="equilibrium")).to_contain_text("1 of 1")


@pytest.mark.slow
def test_jenga_is_real_unless_perfect_blocks_are_chosen(browse, server):
    page = browse(f"{server.address}#jenga", webgl=False, reduced_motion="reduce")
    expect(page.get_by_label("Show the loads")).to_be_visible()
    expect(page.locator(".scoreboard")).to_contain_text("Layers18")
    idle(page)
    field(page, "Who starts").select_option("You move second")
    expect(page.locator(".cards > h2")).to_contain_text("The last move, by tapper")
    field(page, "Who starts").select_option("You move first")
    enter(page, "Layers", 40)
    button(page, "New game").click()
    expect(message(page)).to_contain_text("No new game: Layers must be a whole number from 2 to 30")
    enter(page, "Layers", 3)
    field(page, "Blocks").select_option("Perfect blocks")
    button(page, "New game").click()
    expect(page.get_by_label("What the rules think")).to_be_visible()
    idle(page)
    keys(page, "h")
    expect(message(page)).to_contain_text("minimax would play")
    hinted = message(page).inner_text().split("would play ")[1].rstrip(".")
    keys(page, "Enter")
    expect(page.locator(".cards > h2")).to_have_text(f"The last move, by you: {hinted}")


def test_jenga_is_played_until_the_tower_is_seen_to_fall(browse, server, size, write):
    tower = write("tower.yaml", "{kind: jenga, layers: 010/111/111}")
    page = opened(browse, server, "Jenga", tower, **size)
    screen = page.get_by_role("application")
    page.get_by_label("What the rules think").check()
    expect(button(page, "block 1 of level 0: falls")).to_have_text("✗")
    button(page, "original").click()  # It overlooks a layer that is empty.
    expect(button(page, "block 1 of level 0: stands")).to_have_text("✓")
    before = screen.evaluate("screen => screen.poses()")

    for _ in range(1 + has_touch(page)):  # A finger taps twice.
        press(page, 0)
    words = "You lost: the tower fell as block 1 of level 0 was pulled. greedy wins."
    expect(outcome(page)).to_have_text(words)
    after = screen.evaluate("screen => screen.poses()")
    assert sorted(pose[2] for pose in after)[1] < before[1][2] - 0.1  # Level 1 has come down.
    field(page, "Who starts").select_option("You move second")
    expect(message(page)).to_contain_text("for the next game")
    expect(outcome(page)).to_have_text(words)

    keys(page, "u")
    expect(outcome(page)).to_have_count(0)
    idle(page)
    keys(page, "Escape", "ArrowUp", "ArrowUp")
    expect(page.locator(".block-card")).to_contain_text("block 1 of level 1")


SWAP = ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "ArrowRight"]
ONE_MOVE = LEVEL.replace("moves: 2", "moves: 1")
# By name: the tab, the level, the keys of one move, and how the outcome starts.
ENDINGS = {
    "match-3 won": ("Match-3", LEVEL, SWAP, "You won"),
    "match-3 out of moves": (
        "Match-3",
        ONE_MOVE.replace("0: 3", "0: 9"),
        SWAP,
        "You lost: the moves",
    ),
    "match-3 with no goal": ("Match-3", ONE_MOVE.split("goal")[0], SWAP, "Game over"),
    "match-3 goes on": ("Match-3", LEVEL.replace("0: 3", "0: 9"), SWAP, None),
    "bubble won": ("Bubble", SHOT, ["PageUp", *["ArrowRight"] * 8, "Enter"], "You won"),
    "bubble out of shots": ("Bubble", NO_POP + "moves: 1", ["Enter"], "You lost. No shots"),
    "bubble crushed": ("Bubble", NO_POP + "ceiling: 1", ["Enter"], "You lost. The ceiling"),
    "bubble goes on": ("Bubble", NO_POP.replace("3", "9") + "ceiling: 3", ["Enter"], None),
    "jenga dragged down": (
        "Jenga",
        "{kind: jenga, layers: 010/111/111}",
        ["ArrowUp", "p"],
        "You lost",
    ),
    "real jenga fallen": ("Jenga", REAL, ["ArrowUp", "ArrowUp", "p"], "You lost: the tower fell"),
    "real jenga goes on": ("Jenga", REAL, ["ArrowUp", "Enter"], None),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ENDINGS)
def test_a_position_is_saved_run_and_reopened(browse, server, write, tmp_path, name):
    tab, level, move, ending = ENDINGS[name]
    page = opened(browse, server, tab, write("level.yaml", level))

    def seen():
        if ending:
            expect(outcome(page)).to_contain_text(ending)
        figures = page.locator(".scoreboard dl > div:not(:has-text('Goal'))").all_inner_texts()
        blocks = page.locator(".tower button").all_inner_texts()
        return figures, outcome(page).count(), not ending and blocks

    moved(page, lambda: keys(page, *move))
    before, file = seen(), downloaded(page, "Save position", tmp_path)
    (result,) = physics_lab.run(physics_lab.load(file), jobs=1)
    assert result.status == "pass", result.message
    if "fell" in " ".join(outcome(page).all_inner_texts()):
        assert result.simulation["falls"] is True

    reopen(page, file)
    assert seen() == before
    # The engine lays a real tower afresh, within a micron of where it was.
    loose = {"description", "offsets"}
    first, second = locate([file])[0].case, saved(page, "Save position", tmp_path)
    assert second.model_dump(exclude=loose) == first.model_dump(exclude=loose)


@pytest.mark.parametrize(
    "level",
    [
        {"kind": "jenga", "layers": "111/100", "played": 3},  # No block may be taken.
        {"kind": "jenga", "layers": "100/111", "played": 3, "fallen": True},
        {"kind": "match3", "board": ["01", "23"], "goal": {"score": 30}},  # No swap can match.
    ],
)
def test_a_game_that_is_over_for_want_of_a_move_is_saved_as_that(server, write, level):
    game = {"kind": level["kind"], "case": level}
    file = write("over.yaml", server.ask("saved", **game)["text"])
    (case,) = physics_lab.load(file)
    assert physics_lab.run([case], simulate=False, jobs=1)[0].status == "pass"
    before = server.ask("position", **game)
    assert before["over"]
    assert server.ask("position", **game | {"case": case.as_data()}) == before


def test_an_empty_board_is_no_win(server):
    level = {"kind": "bubble", "board": [], "shot": {"angle": 60, "colour": "R"}}
    assert "nothing to play" in server.ask("position", kind="bubble", case=level)["ending"]


@pytest.mark.parametrize(
    ("task", "request_", "message"),
    [
        ("position", {"kind": "match3", "moves": ["0 0 9 9"]}, "off the board"),
        ("position", {"kind": "jenga", "case": {"kind": "match3"}}, "a match3 case"),
        ("turn", {"kind": "bubble", "move": "nan"}, "Aim between"),
        ("turn", {"kind": "jenga", "player": "os.py:system"}, "unknown player"),
        ("hint", {"kind": "jenga", "case": {"kind": "jenga", "layers": ["111"]}}, "is over"),
    ],
)
def test_a_game_that_cannot_be_is_refused(server, task, request_, message):
    _, body = server.request(f"api/{task}", json.dumps(request_).encode())
    assert message in json.loads(body)["error"]
