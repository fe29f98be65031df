"""Adding and undoing games in a Sheet."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from podrank.model import limits
from podrank.model.cells import to_serial
from podrank.web.entry.pace import GAMES_AN_HOUR
from stand_ins.sheets import FAILURES, Dropped
from tests.entry.phones import LOG, Phone, entered_rows, game
from tests.logs import AWKWARD_NAMES, ROOT, rated, ratings_of, rows_of
from tests.running import Instance, records, sheet_ratings, status_line

TWO_WEEKS = 14 * 24 * 3600


def at(instance, *moment):
    instance.now = datetime(*moment, tzinfo=UTC).timestamp()


def is_append(call):
    return call.is_write and b"appendCells" in call.body


def test_a_game_is_appended_and_rated_in_the_same_request(instance, sheet, phone):
    at(instance, 2026, 1, 7, 3, 30, 15)  # still the 6th in Denver
    typed = sheet["Games"].clone()
    sides = [{"players": ["Ines"], "place": 1, "deck": "Frogs", "seat": 2}, {"players": ["Otto", "Pia"], "place": 2}]
    reply = phone.save({"id": "a", "title": "Golf", "zap": False, "sides": sides})
    assert (reply.status_code, reply.json["words"], reply.json["rated"]) == (201, "Ines beat Otto + Pia", True)
    when, day = to_serial(datetime(2026, 1, 6, 20, 30, 15)), to_serial(datetime(2026, 1, 6))
    assert sheet["Entered games"].values()[1:] == [
        ["a", 1, when, day, "Golf", "Ines", "", 1, "Frogs", 2],
        ["a", 2, when, day, "Golf", "Otto", 2, 2],
        ["a", 3, when, day, "Golf", "Pia", 2, 2],
    ]
    before, after = ratings_of(rated(LOG)), ratings_of(rated([*LOG, ["2026-01-06", "Ines", "Otto + Pia"]]))
    assert sheet_ratings(sheet) == pytest.approx(after, abs=0.051)
    told = {each["player"]: each["change"] for each in reply.json["players"]}
    assert told == pytest.approx({name: after[name] - before[name] for name in ("Ines", "Otto", "Pia")})
    assert sheet["Games"] == typed


@pytest.mark.parametrize(
    ("places", "more", "words"),
    [
        ([1, 1, 1], {}, "A, B and Guest drew"),
        ([1, 2, 3], {"zap": True}, "A beat B and Guest"),
        ([2, 1, 1], {"date": "2025-03-04"}, "B and Guest beat A"),
        ([1], {}, "A had a bye"),
    ],
)
def test_draws_zaps_ties_and_byes(phone, places, more, words):
    sides = [{"players": [name], "place": place} for name, place in zip(["A", "B", "Guest"], places, strict=False)]
    reply = phone.save({"id": "a", "sides": sides, **more}).json
    assert reply["words"] == words
    assert reply["date"] == more.get("date", reply["evening"]["today"])


@pytest.mark.parametrize("game_id", ["007", "1e5", "=A1", "a/b+c==", "TRUE", "Game ID"])
def test_names_and_ids_stay_text_and_come_back_exactly(sheet, phone, game_id):
    names = [*AWKWARD_NAMES, "007", "3-1", "'t Hart", "Ann & Ben", "A = B", "@all", "+44"]
    body = game(*names, id=game_id, title="1/2")
    assert [each["player"] for each in phone.save(body).json["players"]] == names
    assert [(row["Game ID"], row["Player"], row["Title"]) for row in entered_rows(sheet)] == [
        (game_id, name, "1/2") for name in names
    ]
    assert (phone.save(body).status_code, phone.undo(game_id).json["void"]) == (200, True)


def test_the_largest_game_fits_in_a_request(phone):
    sides = [{"players": [chr(0x1F600 + n) * 100], "place": n + 1, "deck": "🐸" * 100} for n in range(limits.SIDES)]
    assert phone.save({"id": "a", "sides": sides}).status_code == 201


def two(first=None, **more):
    return {
        "id": "a",
        "sides": [{"players": ["A"], "place": 1, **(first or {})}, {"players": ["B"], "place": 2}],
        **more,
    }


MARKS = ["Draw", "bye", "TRUE", "-", "#REF!", "???", "n/a", "0", "", " \u200b", "x" * 101, 7, None]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        *[(two({"players": [name]}), "sides.0.players.0") for name in MARKS],
        *[(two({"place": place}), "sides.0.place") for place in (0, 2, "1", True, 1.5, None, 10**30)],
        *[(two(date=day), "date") for day in ("5/1/2026", "2026-02-30", "2999-01-01", "1026-01-05", 20260105, [])],
        *[(two(id=game_id), "id") for game_id in (None, "", 7, " a", "#N/A", "x" * 101, "\ud800")],
        *[(two(sides=sides), "sides") for sides in (None, [], "A", [{}] * 25)],
        (two({"players": ["b"]}), "sides.1.players.0"),
        (two({"players": ["A", "a"]}), "sides.0.players.1"),
        (two({"players": "A"}), "sides.0.players"),
        (two({"deck": "#N/A"}), "sides.0.deck"),
        (two({"seat": 3}), "sides.0.seat"),
        *[(two({"score": score}), "sides.0.score") for score in ("3", True, 1e12, 0.0001, float("nan"), 10**400)],
        *[(two({"decks": decks}), "sides.0.decks") for decks in ("Frogs", [], ["Frogs", "Elves"])],
        (two({"decks": ["#N/A"]}), "sides.0.decks.0"),
        (two({"points": 3}), "sides.0.points"),
        (two(together="drawn"), "together"),
        (two(together="won"), "together"),
        (two(table=1), "round"),
        (two(round="r", table=0), "table"),
        (two(replaces=7), "replaces"),
        (two(title="none"), "title"),
        (two(zap="yes"), "zap"),
        (two(sides=[{"players": [name], "place": 1} for name in "AB"], zap=True), "zap"),
        (two(sides=[{"players": [name], "place": 1, "seat": 1} for name in "AB"]), "sides.1.seat"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_bad_input_is_named_by_its_field_and_writes_nothing(google, phone, body, field):
    reply = phone.save(body)
    assert (reply.status_code, list(reply.json["error"]["fields"]), google.writes) == (400, [field], [])


@pytest.mark.parametrize("data", [b"", b"[", b"[1]", b'{"sides": [7]}', b"[" * 50_000])
def test_a_body_that_is_no_game(google, phone, data):
    assert (phone.client.post(phone.path + "games", data=data).status_code, google.writes) == (400, [])


def test_the_logs_own_players_and_limits_decide(google, instance, monkeypatch):
    players, settings = [["Player", "Aliases"], ["Ines", "Nes"], ["Draw"]], [["Max sides", "4"]]
    phone = Phone.linked(instance, google.create({"Games": LOG, "Players": players, "Settings": settings}))
    assert phone.save(game("Ines", "nes")).json["error"]["fields"] == {
        "sides.1.players.0": '"nes" is in this game twice.'
    }
    assert '"Max sides" is 4' in phone.save(game(*"ABCDE")).json["error"]["fields"]["sides.4.players.0"]
    monkeypatch.setattr(limits, "PLAYERS", 5)
    assert (phone.save(game("A", "B")).json["error"]["code"], google.writes) == ("over_limit", [])
    assert phone.save(game("Draw", "nes", "Guest", "Guest")).json["words"].startswith("1st Draw, 2nd Ines")


def test_an_id_that_is_there_adds_nothing_and_says_if_the_game_differs(sheet, phone):
    body = game("Ines", "Otto")
    replies = [phone.save(each) for each in (body, body, game("Otto", "Ines", id=body["id"]))]
    assert [(reply.status_code, reply.json["as_sent"]) for reply in replies] == [(201, True), (200, True), (200, False)]
    assert (replies[2].json["words"], len(entered_rows(sheet))) == ("Ines beat Otto", 2)


def test_the_same_result_within_a_minute_asks_even_on_another_instance(instance, sheet, phone):
    other, first = Instance(), game("Ines", "Otto")
    second = Phone(other.app, phone.path)
    phone.save(first)
    other.now = instance.now + 50
    reply = second.save(game("ines", "OTTO"))
    assert (reply.status_code, reply.json["error"]["game"]["id"], len(entered_rows(sheet))) == (409, first["id"], 2)
    for different in (game("Otto", "Ines"), game("Ines", "Otto", title="Go"), game("Ines", "Otto", date="2026-01-01")):
        assert second.save(different).status_code == 201
    again = game("Ines", "Otto", again=True)
    assert second.save(again).status_code == 201
    other.now += 12
    second.undo(again["id"])
    assert second.save(game("Ines", "Otto")).status_code == 201


def test_undo_appends_a_void_row_once_and_only_for_14_days(instance, sheet, phone):
    instance.recalculate(sheet)
    before, old, new = sheet_ratings(sheet), game("Udo", "Ines"), game("Udo", "Otto")
    phone.save(new)
    instance.now += TWO_WEEKS - 1
    assert [phone.undo(new["id"]).status_code for _ in range(2)] == [200, 200]
    assert [(row["Player"], row["Void"]) for row in entered_rows(sheet)] == [("Udo", ""), ("Otto", ""), ("", True)]
    assert (sheet_ratings(sheet), phone.save(new).json["void"]) == (before, True)
    phone.save(old)
    instance.now += TWO_WEEKS + 1
    assert [phone.undo(each).json["error"]["code"] for each in (old["id"], "other")] == ["too_late", "no_such_game"]


@pytest.mark.parametrize("moment", [(2026, 3, 8, 8, 59, 40), (2026, 11, 1, 7, 59, 40)], ids=["forward", "back"])
def test_the_same_result_is_noticed_across_a_change_of_the_clocks(instance, phone, moment):
    at(instance, *moment)
    phone.save(game("A", "B"))
    instance.now += 40
    assert phone.save(game("A", "B")).status_code == 409


@pytest.mark.slow
def test_60_games_an_hour_across_instances(instance, sheet, phone):
    for number in range(GAMES_AN_HOUR):
        assert phone.save(game("A", "B", id=f"n{number}", again=True)).status_code == 201
        instance.now += 30
    other = Instance()
    second, other.now = Phone(other.app, phone.path), instance.now + 1
    assert second.undo("n59").status_code == second.save(game("A", "B", id="n7")).status_code == 200
    refused = second.save(game("C", "D"))
    assert (refused.status_code, "in 30 minutes" in refused.text, len(entered_rows(sheet))) == (429, True, 121)
    other.now += 30 * 60
    assert [second.save(game("C", name)).status_code for name in "DE"] == [201, 429]


@pytest.mark.parametrize("has_landed", [True, False])
def test_a_write_with_no_answer_is_looked_for_before_it_is_sent_again(google, sheet, phone, has_landed):
    def drop_the_first(call):
        if is_append(call) and sum(map(is_append, google.calls)) == 1:
            raise Dropped

    setattr(google, "after" if has_landed else "before", drop_the_first)
    assert phone.save(game("A", "B")).status_code == 201
    assert (len(entered_rows(sheet)), sum(map(is_append, google.calls))) == (2, 1 if has_landed else 2)


def test_a_write_that_cannot_be_looked_for_is_not_sent_again_or_called_refused(google, sheet, phone):
    def drop_and_go_over_quota(call):
        if is_append(call):
            google.fail(FAILURES["quota"])
            raise Dropped

    google.after, body = drop_and_go_over_quota, game("A", "B")
    assert phone.save(body).status_code == 503
    google.fail(None, times=0)
    assert (phone.save(body).status_code, len(entered_rows(sheet))) == (200, 2)


@pytest.mark.parametrize("failure", ["outage", "quota", "protected", "not shared"])
def test_a_write_that_fails_is_not_called_saved_and_can_be_sent_again(google, sheet, phone, failure):
    body = game("A", "B")
    google.fail(FAILURES[failure], writes_only=True)
    reply = phone.save(body)
    assert (reply.status_code > 400, list(reply.json), entered_rows(sheet)) == (True, ["error"], [])
    google.fail(None, times=0)
    assert phone.save(body).status_code == 201


def test_a_game_is_saved_though_the_recalculation_fails_and_sending_it_again_rates_it(google, sheet, phone):
    google.after = lambda call: is_append(call) and google.fail(FAILURES["outage"])
    body = game("A", "B")
    reply = phone.save(body)
    assert (reply.status_code, reply.json["rated"], reply.json["players"][0]["change"]) == (201, False, None)
    assert [each["id"] for each in phone.get("evening.json").json["games"]] == [body["id"]]
    google.fail(None, times=0)
    assert (phone.save(body).json["rated"], "A" in sheet_ratings(sheet), len(entered_rows(sheet))) == (True, True, 2)


def test_two_instances_make_the_tab_once_and_leave_the_users_own_alone(google, sheet, phone):
    theirs = sheet.add("Entered games", [["Ours"], ["keep out"]]).clone()

    def race(call):
        if is_append(call):
            google.before = lambda call: None
            assert Phone(Instance().app, phone.path).save(game("C", "D")).status_code == 201

    google.before = race
    assert phone.save(game("A", "B")).status_code == 201
    assert [tab.title for tab in sheet.tabs if "Entered" in tab.title] == ["Entered games", "Entered games (Podrank)"]
    assert [row["Player"] for row in entered_rows(sheet, "Entered games (Podrank)")] == list("CDAB")
    assert sheet["Entered games"] == theirs


def test_the_users_may_rename_rearrange_correct_and_empty_the_tab(sheet, phone):
    phone.save(game("A", "B"))
    tab = sheet["Entered games"]
    tab.title, tab.column_count = "Phone", 13
    tab.cells = [["mine", *row] for row in tab.cells]
    tab.type(2, 6, "Al")
    tab.row_count = 20
    tab.validations.append((range(1, 20), range(12, 13), {"condition": {"type": "BOOLEAN"}}))
    assert phone.save(game("C", "D")).status_code == 201
    assert ({"Al", "B", "C", "D"} < set(sheet_ratings(sheet)), tab.values()[20][6]) == (True, "C")
    tab.type(1, 6, "Who")
    assert "Put them back" in phone.save(game("E", "F")).json["error"]["message"]
    tab.cells, tab.validations = [], []
    assert phone.save(game("E", "F")).status_code == 201
    assert [row["Player"] for row in entered_rows(sheet, "Phone")] == ["E", "F"]


QUESTION = [["Alpha", "Beta"], ["Ines", "Otto"], ["Otto", "Pia"], ["Pia", "Ines"]]


@pytest.mark.parametrize(
    "tabs",
    [
        {"Games": QUESTION},
        {"Results": QUESTION},
        {"Games": LOG, "Settings": [["K factor", "lots"]]},
        {"Games": LOG, "Players": [["Player", "Aliases"], ["Ines", "X"], ["Otto", "X"]]},
        {"Spring": LOG, "Fall": LOG},
    ],
    ids=["question", "question in another tab", "setting", "players", "two logs"],
)
def test_a_log_that_cannot_be_rated_takes_games_and_keeps_its_question(google, instance, tabs):
    sheet = google.create(tabs)
    assert instance.post("/recalculate", sheet).status_code == 422
    asked, phone = status_line(sheet), Phone.linked(instance, sheet)
    reply = phone.save(game("A", "B", id="a"))
    assert (reply.status_code, reply.json["rated"], status_line(sheet)) == (201, False, asked)
    assert not any(word in reply.text + phone.get().text for word in ("Alpha", "lots", "Spring"))
    assert phone.post("tables", {"names": ["A", "B", "C"]}).status_code == 200
    assert (phone.save(game("A", "B")).status_code, phone.undo("a").json["void"]) == (409, True)


def test_a_game_does_not_change_which_tab_is_rated(google, instance):
    sheet = google.create({"Results": LOG[:1]})
    phone = Phone.linked(instance, sheet)
    phone.save(game("A", "B"))
    sheet["Results"].append(*LOG[1])
    sheet.add("Private", [LOG[0], ["2026-01-05", "X", "Y"]])
    phone.save(game("B", "A"))
    assert set(sheet_ratings(sheet)) == {"A", "B", *LOG[1][1:]}


def test_every_game_may_come_from_the_page_until_a_log_is_typed(google, instance):
    sheet = google.create({"Sheet1": []})
    phone = Phone.linked(instance, sheet)
    assert phone.get().status_code == 200
    assert phone.save(game("A", "B")).json["rated"]
    sheet.add("Games", LOG)
    assert instance.recalculate(sheet)["games"] == 2


@pytest.mark.parametrize("settings", [[], [["K factor", "lots"]]])
def test_a_quiz_ladder_has_no_entry_page(google, instance, settings):
    sheet = google.create({"Games": rows_of(ROOT / "examples" / "quiz.csv"), "Settings": settings})
    phone = Phone.linked(instance, sheet)
    for reply in (phone.get(), phone.save(game("A", "B")), phone.post("tables", {"names": ["A", "B"]})):
        assert "quiz ladder, which has no entry page" in reply.text
    assert google.writes == []


def test_a_saved_game_is_told_in_the_ratings_that_standings_shows(google, instance):
    at(instance, 2027, 1, 7, 20)
    sheet = google.create({"Games": LOG, "Settings": [["Standings show", "latest season"]]})
    reply = Phone.linked(instance, sheet).save(game("Udo", "Ines"))
    told = {each["player"]: each["rating"] for each in reply.json["players"]}
    assert told == pytest.approx(sheet_ratings(sheet)) and len(told) == 2


def set_clock(instance, sheet, *moment):
    instance.now = datetime(*moment, tzinfo=ZoneInfo(sheet.zone)).timestamp()


@pytest.mark.parametrize("dated", [{}, {"date": "2026-01-09"}, {"date": "2026-01-10"}])
def test_a_game_saved_after_midnight_is_the_last_of_that_night(instance, sheet, phone, dated):
    set_clock(instance, sheet, 2026, 1, 9, 21, 0)
    phone.save(game("Ines", "Otto"))
    set_clock(instance, sheet, 2026, 1, 10, 0, 10)
    late = game("Pia", "Ines", **dated)
    reply = phone.save(late).json
    assert (reply["date"], reply["evening"]["today"]) == ("2026-01-09", "2026-01-09")
    assert [row["Player"] for row in records(sheet["History"])[-4:]] == ["Ines", "Otto", "Pia", "Ines"]
    assert "Change is for 9 Jan 2026" in status_line(sheet)
    tables = phone.post("tables", {"names": ["Ines", "Otto", "Pia", "Udo"], "size": 2}).json["tables"]
    assert sorted(map(sorted, tables)) == [["Ines", "Udo"], ["Otto", "Pia"]]
    set_clock(instance, sheet, 2026, 1, 10, 9, 0)
    assert phone.save(late).json["as_sent"]


@pytest.mark.parametrize("pattern", ["%m/%d/%Y", "%d/%m/%Y"])
@pytest.mark.parametrize("day", [6, 31])
def test_undo_works_after_the_dates_were_saved_in_another_spelling(instance, sheet, phone, pattern, day):
    set_clock(instance, sheet, 2026, 1, day, 21, 0)
    phone.save(body := game("Ines", "Otto"))
    text = date(2026, 1, day).strftime(pattern)
    for row in sheet["Entered games"].cells[1:]:
        row[2:4] = [f"{text} 21:00", text]
    assert phone.undo(body["id"]).json["void"]


@pytest.mark.parametrize("is_restarted", [False, True])
def test_the_warning_stays_until_polling_has_put_standings_right(google, instance, sheet, phone, is_restarted):
    instance.recalculate(sheet)
    google.after = lambda call: is_append(call) and google.fail(FAILURES["outage"], writes_only=True)
    assert not phone.save(game("A", "B")).json["rated"]
    if is_restarted:
        instance = Instance()
        phone = Phone(instance.app, phone.path)

    def poll():
        instance.now += 61
        return phone.get("evening.json?in_background").json["rated"], "A" in sheet_ratings(sheet)

    assert [poll(), poll()] == [(False, False)] * 2
    google.fail(None, times=0)
    assert poll() == (True, True)
    google.calls.clear()
    assert poll() == (True, True) and not google.calls


def test_games_that_are_never_rated_leave_one_mark_between_them(google, sheet, phone):
    def refuse_all_but_appends(call):
        if call.is_write and not is_append(call):
            raise FAILURES["protected"]

    google.before = refuse_all_but_appends
    assert [phone.save(game(name, "B")).json["rated"] for name in "CDE"] == [False] * 3
    assert [item["metadataValue"] for item in sheet.metadata if item["metadataKey"] == "podrank.unrated"] == ["entered"]
