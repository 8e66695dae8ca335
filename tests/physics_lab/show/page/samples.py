"""Cases and locators for the tests of the page."""

from physics_lab import make_case

HOSTILE = "</script><img src=x onerror=alert(1)>"

# In millimetres, far from the origin and listed top first, so that no conversion can cancel out.
TOPPLES = make_case(
    "stack",
    name="topples",
    blocks=[
        {"size": [200, 100, 100], "position": [5130, -700, 150], "yaw": 10, "com": [10, 0, 0]},
        {"size": [200, 100, 100], "position": [5000, -700, 50]},
    ],
)
STANDS = make_case("jenga", name="stands", layers="111/010/111")
# The third red pops the other two, and the blue that hung from them drops: 3 × 10 + 20.
BANK = make_case(
    "bubble",
    name="bank",
    board=[".........RR", ".........B"],
    shot={"angle": 60, "colour": "R"},
)
# Three 0s at 10, then three 1s at 15 doubled, then three 2s at 20 trebled.
CASCADE = make_case("match3", name="cascade", board=["000"], refill="111222345")
FAILS = make_case("jenga", name="fails", layers="111/100/111", expect={"stands": True})


def names(page):
    return page.locator(".cases tbody a")


def drawn(page):
    page.wait_for_selector(".caption:not(:empty)")
    return page.locator(".screen")
