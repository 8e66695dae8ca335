import shutil

import pytest

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
]
NO_WEBGL = """
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if (path := next(found, None)) is None:
        pytest.skip("there is no Chromium on the PATH")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def browse(browser):
    """Open an address in Chromium. A console error, or a request to elsewhere, fails the test."""
    contexts, problems = [], []

    def open_page(address, webgl=True, excused="\0", **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1000, "height": 700}} | options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        own = (address.partition("#")[0], "data:", "blob:")

        def logged(message):
            if message.type == "error" and excused not in message.text:
                problems.append(message.text)

        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page.on("console", logged)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: (problems.append("a dialog"), dialog.dismiss()))
        if not webgl:
            page.add_init_script(NO_WEBGL)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
