"""A mouse or a finger on a page in Chromium, and what a user then sees."""

SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True},
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def field(page, name):
    return page.get_by_label(name, exact=True)


def enter(page, name, value):
    field(page, name).fill(str(value))
    field(page, name).press("Enter")


def has_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def pixel(page, *place):
    """Return where something on the board is in the window, given in the board's own terms."""
    return page.get_by_role("application").evaluate(
        """(screen, place) => {
            if (screen.getBoundingClientRect().top < 0) scrollTo(0, 0);
            const [{ x, y }, at] = [screen.getBoundingClientRect(), screen.pixelOf(...place)];
            return [x + at[0], y + at[1]];
        }""",
        place,
    )


def press_at(page, x, y):
    (page.touchscreen.tap if has_touch(page) else page.mouse.click)(x, y)


def press(page, *place):
    press_at(page, *pixel(page, *place))


def drag_from(page, x, y, dx, dy, steps=3):
    """Return a function that lets go."""
    if not has_touch(page):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy, steps=steps)
        return page.mouse.up
    session = page.context.new_cdp_session(page)

    def touch(kind, *shares):
        points = [{"x": x + share * dx, "y": y + share * dy} for share in shares]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0)
    for step in range(steps):
        touch("touchMove", (step + 1) / steps)
    return lambda: touch("touchEnd")


def scrolls_from(page, x, y):
    """Swipe up with a finger, and wait until the page has followed."""
    page.evaluate("scrollTo(0, 0)")
    drag_from(page, x, y, 0, -150, steps=6)()
    page.wait_for_function("() => scrollY > 20")


def downloaded(page, name, folder):
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def unlabelled(page):
    """List the controls that have no name, or that stick out of the window's sides."""
    return page.evaluate(
        """() => [...document.querySelectorAll("button, input, select, textarea, a")]
            .filter((each) => each.checkVisibility())
            .filter((each) => {
                const own = each.matches("button, a") && each.textContent.trim();
                const { right } = each.getBoundingClientRect();
                const cut = !each.closest(".strip") && right > innerWidth;
                return cut || !(own || each.ariaLabel || each.title || each.labels?.length);
            })
            .map((each) => each.outerHTML.slice(0, 100))"""
    )
