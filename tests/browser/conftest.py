import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.skips import skip_for_want_of

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")  # while it lives, Playwright owns this thread's event loop
def chromium():
    names = (
        os.environ.get("TOUCHLINE_TEST_CHROMIUM", "chromium"),
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        yield None
        return
    # A name other than localhost is no secure context, like a tablet on the ground's Wi-Fi.
    rules = "--host-resolver-rules=MAP touchline.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def device(chromium):
    """A browser profile in which a script error or a blocked resource fails the test."""
    if not chromium:
        skip_for_want_of("Chromium")
    context, errors = chromium.new_context(viewport={"width": 1280, "height": 800}), []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    context.on("dialog", lambda dialog: dialog.accept())
    yield context
    context.close()
    assert errors == []
