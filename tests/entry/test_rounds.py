"""The stored round: its versions, its tables' results and its byes."""

import json

import pytest

from stand_ins.sheets import Dropped
from tests.entry.phones import NIGHT, Phone, entered_rows, game, round_of
from tests.running import Instance

pytestmark = pytest.mark.usefixtures("at_nine")


def result(table, *names, **more):
    return game(*names, **{"round": "r1", "table": table, **more})


def refusal(reply):
    return reply.status_code, reply.json["error"]["code"]


def byes(phone):
    games = phone.get("night.json").json["games"]
    return [each["players"][0]["player"] for each in games if each["words"].endswith("had a bye")]


def on_another_instance(instance, phone):
    other = Instance()
    other.now = instance.now
    return Phone(other.app, phone.path)


def test_it_is_stored_in_the_metadata_and_counts_as_none_from_five_in_the_morning(instance, sheet, phone):
    assert phone.get("round").text.strip() == "null"
    first = round_of("AB", "CD", out="E", title="Golf")
    assert phone.put_round(first).json == on_another_instance(instance, phone).get("round").json == first
    (stored,) = (item for item in sheet.metadata if item["metadataKey"] == "podrank.round")
    assert (stored["metadataId"], json.loads(stored["metadataValue"]), entered_rows(sheet)) == (1706996000, first, [])
    instance.now += 8 * 3600 - 1
    assert phone.get("round").json == first
    instance.now += 1
    late = phone.put_round(first | {"version": 2})
    assert (phone.get("round").json, refusal(late), late.json["error"]["round"]) == (None, (409, "round_changed"), None)
    assert phone.put_round(round_of("AB", id="r2", date="2026-01-10")).status_code == 200 and not entered_rows(sheet)


def test_each_version_follows_the_one_before_and_the_same_body_again_writes_nothing(google, phone):
    first, second = round_of("AB", "CD"), round_of("AC", "BD", version=2)
    assert refusal(phone.put_round(second)) == (409, "round_changed")
    assert [phone.put_round(each).status_code for each in (first, second)] == [200, 200]
    google.calls.clear()
    assert phone.put_round(second).status_code == 200
    for stale in (first, round_of("AD", "BC", version=2), round_of("AB", id="r2"), second | {"version": 4}):
        reply = phone.put_round(stale)
        assert (refusal(reply), reply.json["error"]["round"]) == ((409, "round_changed"), second)
    assert google.writes == []


def test_of_two_instances_that_change_one_version_one_is_refused(google, instance, sheet, phone):
    phone.put_round(round_of("AB", "CD"))
    theirs = round_of("AC", "BD", version=2)

    def race(call):
        if call.is_write:
            google.before = lambda call: None
            assert on_another_instance(instance, phone).put_round(theirs).status_code == 200

    google.before = race
    assert phone.put_round(round_of("AD", "BC", version=2)).json["error"]["round"] == theirs
    assert [item["metadataKey"] for item in sheet.metadata].count("podrank.round") == 1


def test_next_round_whose_answer_was_lost_adds_its_bye_once(google, phone):
    phone.put_round(round_of("AB", out="C"))

    def drop(call):
        if call.is_write:
            google.after = lambda call: None
            raise Dropped

    google.after = drop
    assert (phone.put_round(round_of("AC", out="B", id="r2", version=2)).status_code, byes(phone)) == (200, ["C"])


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (round_of("AB", "Ca"), "tables.1.1"),
        (round_of("AB", out="B"), "out.0"),
        (round_of(["A", "Bye"]), "tables.0.1"),
        (round_of(), "tables"),
        (round_of(*([f"P{n}", f"Q{n}"] for n in range(101))), "tables"),
        (round_of("AB", date=None), "date"),
        (round_of("AB", date="2026-01-12"), "date"),
        (round_of("AB", id=""), "id"),
        (round_of("AB", version="1"), "version"),
        (round_of("AB", by=["mix"]), "by"),
        (round_of("AB", note="x"), "note"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_round_is_named_by_its_field(google, phone, body, field):
    reply = phone.put_round(body)
    assert (reply.status_code, list(reply.json["error"]["fields"]), google.writes) == (400, [field], [])


def test_the_largest_round_fits_in_the_metadata_and_a_damaged_one_counts_as_none(instance, sheet, phone):
    assert phone.put_round(round_of(*([f"{n:03}{side * 97}" for side in "ab"] for n in range(100)))).status_code == 200
    (stored,) = (item for item in sheet.metadata if item["metadataKey"] == "podrank.round")
    assert len(stored["metadataValue"]) < 25_000
    stored["metadataValue"] = "{"
    assert on_another_instance(instance, phone).get("round").json is None
    assert phone.put_round(round_of("AB")).status_code == 200


def test_a_table_takes_one_result_however_much_later_the_second_comes(instance, sheet, phone):
    phone.put_round(round_of("AB", "CD", title="Golf"))
    assert phone.save(result(1, "A", "B", id="a")).json["title"] == "Golf"
    instance.now += 3 * 24 * 3600
    second = phone.save(result(1, "B", "A"))
    assert (refusal(second), second.json["error"]["game"]["id"]) == ((409, "table_done"), "a")
    assert phone.save(result(2, "C", "D", date=NIGHT)).status_code == 201
    assert phone.save(game("B", "A", id="b", replaces="a")).status_code == 201
    assert phone.save(result(1, "A", "B")).json["error"]["game"]["id"] == "b"
    assert phone.save(result(1, "B", "A", again=True)).status_code == 201
    assert [(row["Round ID"], row["Table"]) for row in entered_rows(sheet) if row["Line"] == 1] == [
        ("r1", n) for n in (1, 2, 1, 1)
    ]


def test_a_voided_result_reopens_its_table_and_cannot_be_put_back_over_another(phone):
    phone.put_round(round_of("AB"))
    phone.save(result(1, "A", "B", id="a"))
    assert phone.undo("a").json["evening"]["results"] == {}
    assert phone.save(result(1, "B", "A", id="b")).json["evening"]["results"] == {"1": {"id": "b", "words": "B beat A"}}
    assert refusal(phone.save({"id": "c", "replaces": "a"})) == (409, "table_done")
    assert list(phone.save(result(2, "C", "D")).json["error"]["fields"]) == ["table"]


def test_the_same_result_in_the_next_round_is_another_game(phone):
    phone.save(result(1, "A", "B"))
    assert phone.save(result(1, "A", "B", round="r2")).status_code == 201


def test_a_table_that_has_a_result_cannot_change_and_the_others_can(phone):
    phone.put_round(round_of("AB", "CD", "EF"))
    phone.save(result(2, "C", "D"))
    for tables in (("AC", "BD", "EF"), ("CD", "EF"), ("AB",)):
        assert refusal(phone.put_round(round_of(*tables, version=2))) == (409, "table_done")
    assert phone.put_round(round_of("", "CD", "EAF", version=2)).status_code == 200


def test_the_bye_comes_once_with_the_last_table_or_with_the_next_round(sheet, phone):
    phone.put_round(round_of("AB", "CD", out="E", title="Golf"))
    phone.save(result(1, "A", "B"))
    assert byes(phone) == []
    phone.save(result(2, "C", "D"))
    assert byes(phone) == ["E"] and entered_rows(sheet)[-1]["Title"] == "Golf"
    assert refusal(phone.save(game("E", round="r1", title="Golf"))) == (409, "same_result")
    phone.put_round(round_of("AC", "BE", out="D", id="r2", version=2))
    assert byes(phone) == ["E"]
    phone.put_round(round_of("AE", "CD", out=["Guest"], id="r3", version=3))
    phone.put_round(round_of("AB", id="r4", version=4))
    assert byes(phone) == ["D", "E"]


@pytest.mark.parametrize("is_last_table_in", [False, True])
def test_a_latecomer_who_pairs_with_the_bye_takes_it_away_until_they_leave(phone, is_last_table_in):
    phone.put_round(round_of("AB", out="C"))
    if is_last_table_in:
        phone.save(result(1, "A", "B"))
    phone.put_round(round_of("AB", "CL", version=2))
    if not is_last_table_in:
        phone.save(result(1, "A", "B"))
    assert byes(phone) == []
    phone.put_round(round_of("AB", "", out="C", version=3))
    assert byes(phone) == ["C"]


def test_the_next_round_is_planned_with_the_tables_that_are_out_and_the_bye_to_come(phone):
    phone.put_round(round_of("AB", "CD", out="E"))
    phone.save(result(1, "A", "B"))
    plan = phone.post("tables", {"names": list("ABCDE"), "size": 2, "by": "swiss"}).json
    assert (sorted(plan["tables"][0]), plan["out"][0] in "CD") == (["A", "E"], True)


def test_a_result_goes_to_the_table_where_its_players_now_sit(phone):
    phone.put_round(round_of("CD", "AB", "EF", "GH"))
    phone.save(result(1, "A", "B"))
    assert list(phone.save(result(1, "C", "E")).json["evening"]["results"]) == ["2"]
    assert list(phone.save(result(4, "G", "Substitute")).json["evening"]["results"]) == ["2", "4"]


def test_a_tables_game_that_was_just_entered_by_name_or_by_another_phone_asks(phone):
    phone.put_round(round_of("AB", "CD", title="Golf"))
    phone.save(game("A", "B"))
    assert refusal(phone.save(result(1, "A", "B"))) == (409, "same_result")
    phone.save(result(2, "C", "D"))
    assert [phone.save(result(2, "D", "C", another=True)).status_code for _ in range(2)] == [201, 409]


def test_a_bye_that_is_sent_with_no_round_is_not_added_again(phone):
    phone.put_round(round_of("AB", out="C"))
    phone.save(game("C"))
    phone.save(result(1, "A", "B"))
    assert byes(phone) == ["C"]


def test_someone_who_has_a_seat_in_a_round_gets_no_bye_in_it(phone):
    phone.put_round(round_of("AB", out="C"))
    assert "at table 1" in phone.save(game("B", round="r1")).json["error"]["fields"]["sides"]
    assert (phone.save(game("C", round="r1")).status_code, byes(phone)) == (201, ["C"])


def test_two_instances_that_each_add_columns_keep_them_all(google, instance, phone):
    phone.save(
        {"id": "s", "sides": [{"players": [name], "place": n, "score": 9 - n} for n, name in enumerate("CD", 1)]}
    )
    phone.put_round(round_of("AB", "CD"))

    def race(call):
        if call.is_write:
            google.before = lambda call: None
            assert on_another_instance(instance, phone).save(result(1, "A", "B")).status_code == 201

    google.before = race
    assert phone.save(game("D", "C", replaces="s")).status_code == 201
    instance.now += 1200
    assert refusal(phone.save(result(1, "B", "A"))) == (409, "table_done")


def test_a_game_whose_players_were_moved_apart_is_not_added_again_however_much_later(instance, phone):
    phone.put_round(round_of("AC", "BD"))
    assert phone.save(result(1, "A", "B")).status_code == 201
    instance.now += 1200
    assert refusal(phone.save(result(1, "A", "B"))) == (409, "same_result")


def test_a_bye_that_is_sent_with_no_round_has_the_rounds_title_and_its_points(phone):
    phone.put_round(round_of("AB", out="C", title="Golf", by="swiss"))
    phone.save(game("C"))
    assert phone.save(result(1, "A", "B")).json["evening"]["points"] == {"A": "3", "B": "0", "C": "3"}
