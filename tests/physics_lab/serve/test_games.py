"""The three games in real Chromium, through the real server, each played to its end."""

import json

import pytest

import physics_lab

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


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def idle(page):
    expect(page.locator(".game[aria-busy=false] .scoreboard dl")).to_be_attached()


def opened(browse, server, tab, file, device):
    page = browse(f"{server.address}#{tab}", webgl=False, reduced_motion="reduce", **device)
    idle(page)
    with page.expect_response("**/api/position"):
        page.locator("input[type=file]").set_input_files(file)
    idle(page)
    return page


def press(page, *place):
    """Click or tap at a place on the board, in the game's own terms."""
    screen = page.get_by_role("application")
    x, y = screen.evaluate("(screen, place) => screen.pixelOf(...place)", place)
    touch = page.evaluate("navigator.maxTouchPoints")
    (screen.tap if touch else screen.click)(position={"x": x, "y": y})


def keys(page, *names):
    for name in names:
        page.get_by_role("application").press(name)


def saved(page, name, folder):
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(folder / "saved.yaml")
    return physics_lab.load(folder / "saved.yaml")[0]


def test_match3_is_played_to_a_win(browse, server, device, write, tmp_path):
    page = opened(browse, server, "match3", write("level.yaml", LEVEL), device)
    outcome = page.locator(".scoreboard .outcome")
    press(page, 0, 0), press(page, 0, 1)
    expect(page.locator(".game .theatre .notice")).to_contain_text("makes no match")
    idle(page)
    assert saved(page, "Save position", tmp_path).board == ("3452", "x523", "0010", "4564")

    press(page, 2, 2), press(page, 2, 3)
    expect(outcome).to_have_text("You won.")
    assert saved(page, "Save last move", tmp_path).expect.score == 30
    page.reload()
    expect(outcome).to_have_text("You won.")

    keys(page, "u")
    expect(outcome).to_have_text("")
    idle(page)
    keys(page, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "ArrowRight")
    expect(outcome).to_have_text("You won.")


def test_bubble_is_played_to_a_win(browse, server, device, write, tmp_path):
    page = opened(browse, server, "bubble", write("level.yaml", SHOT), device)
    outcome, landings = page.locator(".scoreboard .outcome"), page.locator(".landings")
    keys(page, "PageUp", "ArrowRight")
    expect(landings).to_contain_text("At 99°")
    expect(landings).to_contain_text("original")
    assert saved(page, "Save position", tmp_path).shot.angle == 99

    press(page, 2.3, 1.5)
    expect(outcome).to_have_text("You won.")
    expect(page.locator(".cards")).to_contain_text("Pymunk")

    button(page, "Undo").click()
    expect(outcome).to_have_text("")
    idle(page)
    keys(page, "h")
    expect(page.locator(".game .theatre .notice")).to_contain_text("montecarlo would play")
    keys(page, "Enter")
    expect(outcome).to_have_text("You won.")


def test_jenga_is_played_until_the_tower_is_seen_to_fall(browse, server, device, write):
    tower = write("tower.yaml", "{kind: jenga, layers: 010/111/111}")
    page = opened(browse, server, "jenga", tower, device)
    outcome, screen = page.locator(".scoreboard .outcome"), page.get_by_role("application")
    page.get_by_label("What the rules think").check()
    expect(button(page, "block 1 of level 0: falls")).to_have_text("✗")
    button(page, "original").click()  # It overlooks a layer that is empty.
    expect(button(page, "block 1 of level 0: stands")).to_have_text("✓")
    before = screen.evaluate("screen => screen.poses()")

    for _ in range(1 + page.evaluate("navigator.maxTouchPoints > 0")):  # A finger taps twice.
        press(page, 0)
    expect(outcome).to_have_text("The tower fell. greedy wins.")
    after = screen.evaluate("screen => screen.poses()")
    assert sorted(pose[2] for pose in after)[1] < before[1][2] - 0.1  # Level 1 has come down.

    keys(page, "u")
    expect(outcome).to_have_text("")
    idle(page)
    keys(page, "Escape", "ArrowUp", "ArrowUp")
    expect(page.locator(".block-card")).to_contain_text("block 1 of level 1")
    if not device.get("has_touch"):  # Once is enough, since a pull takes seconds.
        page.get_by_label("Who starts").select_option("You move second")
        expect(page.locator(".cards > h2")).to_contain_text("of level 1 to slot")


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
