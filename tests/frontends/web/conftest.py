import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.frontends.web.pages import LAPTOP, MARK_MESSAGES
from tests.frontends.web.tables import PATIENCE

# The shell is the same engine without the browser's own windows, and takes half the time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def chromium():
    found = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not found:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=[*_QUIET, "--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address in a browser of its own. Any script error, policy breach or outside request fails the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.", "data:", "file:")):
            faults.append(request.url)

    def visit(url, size=LAPTOP, motion="reduce"):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(chromium.new_context(viewport=viewport, reduced_motion=motion, has_touch=min(size) < 500))
        contexts[-1].add_init_script(MARK_MESSAGES)
        contexts[-1].clock.install()
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", note_request)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
