import os
import signal

import pytest
from helpers import CHROMIUM
from hypothesis import HealthCheck, settings

# Or each of the thousands of processes that the tests start would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A background job starts with Ctrl-C ignored, and would pass that on to what the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture
def browser_page():
    from playwright.sync_api import sync_playwright

    trouble = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request",
            lambda r: (
                r.is_navigation_request() or r.url.startswith("data:") or trouble.append(r.url)
            ),
        )
        yield page
        browser.close()
    assert trouble == []
