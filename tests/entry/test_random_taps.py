"""Random taps on the entry page, with double taps, reloads, lost connections and a clock that moves.

Whenever Save is pressed, the page's text is noted. The tab must end with those games, once each.
"""

import random
from collections import Counter, defaultdict
from datetime import datetime
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest

from podrank.model.cells import from_serial
from podrank.model.nights import night_at
from tests.entry.phones import NINE_PM, Phone, entered_rows
from tests.logs import rows_of

LOG = rows_of("Date,Title,1st,2nd,3rd,4th,1st deck,2nd deck|2026-01-05,Go,Ines,Otto,Pia,Udo,Frogs,Elves")
ORIGIN = "http://127.0.0.1:8999"  # nothing listens there: every request is handed to the function in this process
STEPS = 260
# Each of these gives a game up on purpose, so the tab would rightly lack it.
GIVING_UP = ["Stop trying", "Discard", "Keep that one", "The same game", "Share the recap", "Share the screen’s link"]

NOTE_EACH_PRESS = """addEventListener('click', ({target}) => {
  const button = target.closest('button, summary');
  if (!button) return;
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const sides = all(document, '#draft .sides > li').map((row) => ({
    names: all(row, '.player bdi').map((name) => name.textContent),
    decks: all(row, 'select').map((menu) => menu.value),
    place: row.querySelector('.place')?.textContent ?? '',
    score: row.querySelector('.score')?.value ?? '',
  }));
  const chosen = all(document, '#draft [aria-pressed=true]').map((each) => each.textContent);
  const more = document.querySelector('#draft summary b')?.textContent ?? '';
  const label = button.matches('.table') ? 'a table' : button.textContent;
  const press = {label, repeats: 'repeats' in button.dataset, sides, chosen, more};
  sessionStorage.presses = JSON.stringify([...JSON.parse(sessionStorage.presses ?? '[]'), press]);
}, true)"""
COUNT_REQUESTS = """const plainFetch = fetch;
window.requests = 0;
window.fetch = async (...given) => {
  requests += 1;
  try {
    const reply = await plainFetch(...given), data = await reply.json();
    return {ok: reply.ok, json: async () => data};
  } finally {
    requests -= 1;
  }
}"""
TAKE_THE_PRESSES = (
    "() => { const all = sessionStorage.presses; delete sessionStorage.presses; return JSON.parse(all ?? '[]') }"
)
CONTROLS = """(skipped) => [...document.querySelectorAll('button, summary, select, .score')].flatMap((each, index) => {
  const isLive = !each.disabled && !each.closest('[inert], dialog') && each.getClientRects().length;
  const opensTheDialog = each.matches('button') && /^\\+ (Name|Latecomer)$|…$/.test(each.textContent);
  if (!isLive || opensTheDialog || skipped.includes(each.textContent)) return [];
  const weight = each.matches('#actions .main') ? 14 : each.matches('.score') ? (each.value ? 2 : 25) :
    each.matches('.latest button, .earlier *, button.table') ? 9 : each.matches('#names *, .main, #views *') ? 4 : 1;
  return [{index, weight, tag: each.tagName}];
})"""


class Evening:
    def __init__(self, seed, page, instance, sheet):
        self.rng, self.page, self.instance, self.sheet = random.Random(seed), page, instance, sheet
        self.client, self.connection = instance.app.test_client(), "good"
        self.shown, self.pressed = Counter(), Counter()
        instance.now = NINE_PM
        page.route("**/*", self.answer)
        page.add_init_script(NOTE_EACH_PRESS)
        page.add_init_script(COUNT_REQUESTS)
        page.clock.install(time=0)  # the phone's clock is wrong, too
        page.clock.pause_at(1)
        page.goto(ORIGIN + Phone.linked(instance, sheet).path)

    def answer(self, route):
        request = route.request
        is_news = request.resource_type == "fetch"
        if is_news and self.connection == "down":
            return route.abort()
        address = urlsplit(request.url)
        reply = self.client.open(
            address.path, query_string=address.query, method=request.method, data=request.post_data
        )
        if is_news and self.connection == "loses answers":
            return route.abort()
        route.fulfill(status=reply.status_code, content_type=reply.content_type, body=reply.data)

    def settle(self):
        """Waits for every answer, so that a seed always gives the same evening."""
        while self.page.evaluate("requests"):
            self.page.wait_for_timeout(5)

    def wait(self, seconds):
        self.settle()
        self.instance.now += seconds
        self.page.clock.fast_forward(1000 * seconds)
        self.settle()

    def note_the_presses(self):
        presses = self.page.evaluate(TAKE_THE_PRESSES)
        assert len(presses) <= 1 or presses[0]["repeats"], "a double tap pressed twice"
        for press in presses:
            self.pressed[press["label"]] += 1
            if press["label"].startswith("Save "):
                self.shown[self.game_in(press)] += 1

    def game_in(self, press):
        tonight = night_at(datetime.fromtimestamp(self.instance.now, ZoneInfo(self.sheet.zone)))
        day = next((part for part in press["more"].split(" · ") if part[:1].isdigit()), str(tonight))
        together = next((f"{word.lower()} together" for word in ("Won", "Lost") if word in press["chosen"]), "")
        special = "bye" if press["label"] == "Save the bye" or "Bye" in press["more"] else together
        seats = [
            (name, deck, special or side["place"], side["score"], len(side["names"]) > 1 or bool(together))
            for side in press["sides"]
            for name, deck in zip(side["names"], side["decks"], strict=True)
        ]
        return day, "Go" * ("Go" in press["chosen"]), "Table zap" in press["more"], tuple(sorted(seats))

    def touch(self, times):
        controls = self.page.evaluate(CONTROLS, GIVING_UP)
        if not controls:
            return
        (control,) = self.rng.choices(controls, [each["weight"] for each in controls])
        find = f"document.querySelectorAll('button, summary, select, .score')[{control['index']}]"
        if control["tag"] in ("SELECT", "INPUT"):
            value = self.rng.choice(["Frogs", "Elves", ""] if control["tag"] == "SELECT" else ["1", "2", "7.5", "-3"])
            typing = "for (const kind of ['input', 'change']) field.dispatchEvent(new Event(kind))"
            self.page.evaluate(
                f"value => {{ const field = {find}; if (field) {{ field.value = value; {typing} }} }}", value
            )
            return
        centre = "each.scrollIntoView({block: 'center'}); const box = each.getBoundingClientRect()"
        spot = self.page.evaluate(f"() => {{ const each = {find}; if (!each) return; {centre}; return box.toJSON() }}")
        for _ in range(times if spot else 0):
            self.page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
        self.note_the_presses()

    def step(self):
        chance = self.rng.random()
        if chance < 0.03:
            self.page.reload()
        elif chance < 0.08:
            self.connection = self.rng.choice(["good", "good", "down", "loses answers"])
        elif chance < 0.09:
            self.wait(self.rng.choice([900, 9 * 3600, 24 * 3600]))
        else:
            self.touch(times=2 if chance < 0.35 else 1)
        self.wait(1)

    def finish(self):
        """The connection returns, and each question is answered so that the game is added."""
        self.connection = "good"
        self.page.evaluate("history.replaceState({view: 'game'}, ''); sessionStorage.clear()")
        self.page.add_init_script("sessionStorage.clear()")
        self.page.reload()
        unfinished = self.page.locator(".unsent").filter(has_not_text="Begun, but not saved")
        for _ in range(200):
            if not unfinished.count():
                return
            answers = "[...document.querySelectorAll('.unsent button')]"
            self.page.evaluate(
                f"{answers}.find(each => /again|to mine|same game/.test(each.textContent) && "
                "!(each.textContent === 'The same game' && each.nextSibling))?.click()"
            )
            self.settle()
        raise AssertionError(unfinished.all_inner_texts())


def games_in(rows):
    """By id, in the form of `game_in`."""
    by_id = defaultdict(list)
    for row in (row for row in rows if row["Player"]):
        by_id[row["Game ID"]].append(row)
    return {
        game_id: (
            str(from_serial(own[0]["Date"]).date()),
            own[0]["Title"],
            bool(own[0]["Table Zap"]),
            tuple(
                sorted((r["Player"], r["Deck"], str(r["Place"]), str(r.get("Score", "")), bool(r["Team"])) for r in own)
            ),
        )
        for game_id, own in by_id.items()
        if not game_id.startswith("bye-")  # a round's byes are Podrank's own
    }


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_what_is_saved_is_what_the_page_showed_once(google, instance, browser, seed):
    sheet, errors = google.create({"Games": LOG}), []
    with browser.new_context(viewport={"width": 360, "height": 660}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        evening = Evening(seed, page, instance, sheet)
        for _ in range(STEPS):
            evening.step()
        evening.finish()
    rows = entered_rows(sheet)
    saved = Counter(games_in(rows).values())
    put_back = saved - evening.shown
    assert (errors, evening.shown - saved) == ([], Counter()) and evening.shown.total() >= 3
    assert put_back.keys() <= evening.shown.keys() | {game for game in put_back if game[3][0][2] == "bye"}
    assert put_back.total() <= evening.pressed["Put it back"]
    undos = {(row["Entered"], row["Game ID"]) for row in rows if row["Void"] and not row.get("Replaces")}
    times_undone = len({entered for entered, game_id in undos if not game_id.startswith("bye-")})
    assert times_undone <= sum(evening.pressed[label] for label in ("Undo", "Void", "Undo the correction"))
    assert seed or all(evening.pressed[label] for label in ("a table", "Undo", "Put it back", "Save the correction"))
