"""The system's Chromium, cut off from the network."""

import contextlib
import shutil
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
EXECUTABLE = next(filter(None, map(shutil.which, NAMES)), None)
PATIENCE = 180_000  # milliseconds; only a failing test waits this long


@contextlib.contextmanager
def launched():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=EXECUTABLE, timeout=PATIENCE)
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def offline_page(browser, size=(1280, 720), server=None):
    """A page that can reach only files and `server`. Asking for anything else fails the test.

    With no server the page is all ours, so a script error or a missing file fails it too.
    """
    faults = []

    def is_outside(address):
        parts = urlsplit(address)
        return parts.scheme not in ("file", "data", "blob") and parts.netloc != server

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    viewport = {"width": size[0], "height": size[1]}
    with contextlib.closing(browser.new_context(viewport=viewport)) as context:
        context.set_default_timeout(PATIENCE)
        context.route(is_outside, refuse)
        page = context.new_page()
        if server is None:
            page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
            page.on("requestfailed", lambda request: faults.append(f"missing: {request.url}"))
        yield page
    assert not faults, faults
