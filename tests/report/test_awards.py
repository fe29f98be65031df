"""The best deck, and the awards as a text for the chat."""

from podrank.report.awards import awards_text
from podrank.report.selection import Selection
from podrank.sections import export
from tests.logs import random_log, rated
from tests.web.pages import Site, texts

LOG = (
    "Date,Winner,Winner Deck,Loser,Loser Deck|2025-05-01,A,Elves,B,Rats|2025-05-01,A,Elves,B,Rats"
    "|2026-01-05,B,Rats,A,Elves|2026-01-12,B,Rats,A,Elves"
)


def deck_awards(report):
    rows = export.ratings(report)["records"]
    return [(row["record"], row["deck"], row["player"], round(row["value"], 1)) for row in rows if row["deck"]]


def test_each_year_has_its_own_best_deck():
    # Two wins between equals are worth 16 and then 14.5.
    report = rated(LOG)
    assert deck_awards(report.select(Selection(season="2025"))) == [("best deck", "Elves", "A", 1530.5)]
    assert deck_awards(report.select(Selection(season="2026"))) == [("best deck", "Rats", "B", 1530.5)]
    assert "Best deck1530.5 Elves 2 wins in 2, played most by A" in texts(Site(report).page("?season=2025"), ".award")


def test_wins_alone_take_the_award_only_where_no_deck_is_ranked():
    winners = "Winner,Winner Deck,Loser|" + "A,Bats,B|" * 5 + "B,Owls,A"
    assert deck_awards(rated(winners)) == [("most wins by a deck", "Bats", "A", 5)]
    assert [deck for _, deck, *_ in deck_awards(rated(LOG, "Log tab=Games, Old", Old=winners))] == ["Rats"]
    assert deck_awards(rated("1st,2nd|A,B|A,B")) == []


def test_a_years_awards_are_copied_with_their_link():
    site = Site(rated(LOG))
    for address in ("?season=2025", "records?season=2025"):
        page = site.page(address)
        assert page.select_one("#awards").text.splitlines() == [
            "Awards · Friday pod, 2025: 2 games",
            "• Longest win streak: A (2 wins)",
            "• Best night: A (+30.5)",
            "• Most improved: A (+30.5)",
            "• Most games: A and B (2)",
            "• Highest peak: A (1530.5)",
            "• Best deck: Elves (1530.5)",
            "• Champion, 2025: A (1530.5)",
            "",
            "http://localhost/p/t/records?season=2025",
        ]
        assert len(page.select("[data-copy=awards]")) == len(page.select("script")) == 1
    assert "http" not in Site(rated(LOG), is_public=False).page("records").select_one("#awards").text


def test_nothing_typed_is_markup_in_a_chat():
    report = rated("Season,Title,1st,1st deck,2nd,2nd deck" + "|*S*,#Go,@everyone,_Elves_,B,Rats" * 2)
    text = awards_text(report.select(Selection(season="*S*", title="#Go")))
    assert "Elves" in text and not set("*#@_") & set(text)


def test_many_seasons_are_cut_to_fit_a_chat_and_say_so():
    report = rated(random_log(200, days=3000), "Seasons=month")
    *lines, more, _, link = awards_text(report, "https://example.org/p/t/records").splitlines()
    assert len("\n".join([*lines, more, "", link])) <= 2000 and link.endswith("/records")
    labels = {row["label"] for row in export.ratings(report)["records"]}
    assert len(lines) - 1 + int(more.split()[1]) == len(labels)
