"""Someone with a phone, on the entry page."""

from playwright.sync_api import expect

from tests.entry.phones import entered_rows

SAVED = "✓ Saved"


class Thumb:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        """Once the page is ready for it: a tap on what is inert would be lost."""
        for name in names:
            expect(self.page.locator("[inert]")).to_have_count(0)
            self.page.locator("header, footer, .buttons, .switch, .spread, dialog").get_by_role(
                "button", name=name, exact=True
            ).first.tap()

    def add(self, text):
        self.page.locator("dialog input").fill(text)
        self.tap("Add")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def sees_no(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)

    def saves(self, label="Save game"):
        self.tap(label)
        expect(self.page.locator("#draft")).to_have_count(0)
        self.sees(SAVED)

    def tap_twice(self, control):
        """Two touches on one spot, whatever is there by the second."""
        expect(self.page.locator(".shield, [inert]")).to_have_count(0)
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def option(self, name, option):
        self.button(f"More for {name}").first.tap()
        self.tap(option)

    def score(self, **scores):
        for name, score in scores.items():
            self.page.get_by_label(f"Score of {name}", exact=True).fill(str(score))

    def gets_news(self):
        with self.page.expect_response("**/evening.json"):
            self.page.evaluate("dispatchEvent(new Event('online'))")

    def places(self, within="#draft"):
        return self.page.locator(f"{within} .place").all_inner_texts()

    def spots(self):
        return {each.inner_text(): each.bounding_box() for each in self.page.locator("#names button").all()}

    def tables(self):
        expect(self.page.locator("button.table").first).to_be_visible()
        return [table.locator(".turns bdi").all_inner_texts() for table in self.page.locator("button.table").all()]


def stored(sheet, *headers):
    return [tuple(row.get(header, "") for header in headers) for row in entered_rows(sheet)]


def lose_the_answer(route):
    route.fetch()
    route.abort()
