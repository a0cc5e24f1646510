"""A real browser for tests of pages. A test module imports both fixtures, `browser` and `visit`."""

import shutil
from functools import cache

import pytest

PHONE = 390
LAPTOP = 1366
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@cache  # pytest makes a fixture anew for each module that imports it, and Playwright may start only once
def _launched(config):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright").sync_playwright().start()
    config.add_cleanup(playwright.stop)
    chromium = playwright.chromium.launch(executable_path=program, args=OFFLINE)
    config.add_cleanup(chromium.close)
    return chromium


@pytest.fixture(scope="session")
def browser(pytestconfig):
    return _launched(pytestconfig)


@pytest.fixture
def visit(browser):
    """`visit(path, width, touch)` opens a file and returns Playwright's page. Other options go to its context.

    The test fails if the page raises or logs an error, opens a dialog, or asks for anything but a file.
    """
    contexts = []
    faults = []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    def dismiss(dialog):
        faults.append(f"opened a dialog: {dialog.message}")
        dialog.dismiss()

    def note_error(message):
        if message.type == "error":
            faults.append(f"logged: {message.text}")

    def open_file(path, width=LAPTOP, touch=False, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, has_touch=touch, **options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.route(lambda url: not url.startswith("file:"), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"raised: {error}"))
        page.on("console", note_error)
        page.on("dialog", dismiss)
        page.goto(path.resolve().as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert faults == []


def overflows(page):
    """Whether the page is wider than its window, so that it scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
