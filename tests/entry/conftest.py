from contextlib import ExitStack

import pytest

from tests.entry.phones import LOG, NINE_PM, SECRET, Phone, mark
from tests.entry.thumb import Thumb
from tests.running import call


@pytest.fixture
def sheet(google):
    return google.create({"Games": LOG})


@pytest.fixture
def phone(instance, sheet):
    return Phone.linked(instance, sheet)


@pytest.fixture
def at_nine(instance):
    instance.now = NINE_PM


@pytest.fixture
def phone_at(browser):
    trouble = []

    def opened(address, beside=None, size=(320, 600)):
        """With `beside`, it is another tab of that phone."""
        options = {"viewport": {"width": size[0], "height": size[1]}, "has_touch": True, "is_mobile": size[0] < 500}
        page = (beside.page.context if beside else stack.enter_context(browser.new_context(**options))).new_page()
        page.on("console", lambda message: "Failed to load resource" in message.text or trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on("request", lambda each: each.url.startswith("http://127.0.0.1") or trouble.append(each.url))
        page.goto(address)
        return Thumb(page)

    with ExitStack() as stack:
        yield opened
    assert trouble == []


@pytest.fixture
def start(deployed, phone_at):
    def started(log=LOG, **tabs):
        sheet = deployed.create({"Games": log, **tabs})
        mark(sheet)
        call(deployed.function_url, sheet)
        return sheet, phone_at(call(deployed.function_url, sheet, "/entry-link", secret=SECRET).json()["url"])

    return started
