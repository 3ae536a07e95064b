import csv
import io
import json
import re
from decimal import Decimal

import openpyxl
import pypdf
import pytest
from django.core.management import CommandError
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import LedgerLine, Player
from leagues.rules.money.facts import PrizeList, Special
from leagues.setup.services.players import rename_player
from leagues.setup.services.teams import update_team
from tests.books import books_now, document_of, enter_line, start_books, store
from tests.factories import SeasonFactory
from tests.leagues.management.test_season_commands import run
from tests.leagues.nights.paper import enter, grid_fields, grid_url, match_of, player_named
from tests.site.tabs import Tab


def pdf_text(client, name, *arguments):
    pages = pypdf.PdfReader(io.BytesIO(client.get(reverse(name, args=arguments)).content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_slips_are_net_of_arrears_and_the_statement_balances(finished, treasurer):
    slips = pdf_text(treasurer, "money_printout_pdf", finished.slug, "slips")
    assert "Fees owed · Paid $40.00 of $60.00 -$20.00 To be paid out $15.00" in slips
    assert "The bowler owes -$50.00" in slips
    statement = pdf_text(treasurer, "money_printout_pdf", finished.slug, "financial-statement")
    assert "Cash in hand $100.00" in statement
    assert "Needed to settle up $100.00" in statement
    assert "$100.00 must be collected before everyone can be paid" in statement
    assert "Ben" not in statement


def test_envelopes_and_the_sheet_show_what_is_due(season, treasurer):
    for name in ("envelopes", "sheet"):
        assert "Ann $20.00 $20.00 $40.00" in pdf_text(treasurer, "night_printout_pdf", season.slug, 2, name)


def test_a_correction_after_the_payout_shows_who_was_mispaid(finished, treasurer, secretary):
    address = reverse("payout", args=[finished.slug])
    Tab(treasurer, address).submit("tapped")
    lines = list(finished.ledger.values())
    assert [line["amount"] for line in lines if line["kind"] == "payout"] == [3500, 1500]
    treasurer.force_login(secretary)
    match = match_of(finished)
    preview = Tab(treasurer, grid_url(match)).submit(**grid_fields(match, {4: "a", 3: "a", 5: "a"}))
    assert "Ben balance -$20.00 -$5.00" in preview.text
    assert "Ann prize, which has been paid out $35.00" in preview.text
    preview.apply()
    books, page = books_now(finished), Tab(treasurer, address)
    ann, ben = (books.due(player_named(name).pk) for name in ("Ann", "Ben"))
    assert ann < 0 < ben
    assert f"Ann was overpaid by {books.currency.show(-ann)}" in page.text
    assert f"Ben was underpaid by {books.currency.show(ben)}" in page.text
    assert list(finished.ledger.values()) == lines
    page.submit(f"{player_named('Ann').pk}:{-ann}")
    statement = Tab(treasurer, reverse("statement", args=[finished.slug, player_named("Ann").pk])).text
    assert ("Paid $60.00" in statement, "Settled $0.00" in statement) == (True, True)


def test_paying_out_more_than_the_cash_in_hand_is_asked_about(finished, treasurer):
    enter_line(finished, "lineage_paid", 9000)
    page = Tab(treasurer, reverse("payout", args=[finished.slug]))
    assert "Collect $100.00 before you can pay everyone. You hold $10.00" in page.text
    assert "more than the cash in hand, which is $10.00" in page.submit("tapped").text


def test_a_team_name_that_the_font_lacks_is_flagged_in_a_pdf(season, treasurer):
    update_team(team=season.teams.first(), values={"name": "กข"}, actor=COMMAND_LINE)
    text = pdf_text(treasurer, "night_printout_pdf", season.slug, 1, "envelopes")
    assert ("team 1 · ??" in text, "A ? stands for" in text) == (True, True)


def test_a_payout_from_an_old_page_or_too_early_is_asked_about(season, treasurer):
    enter_line(season, "payment", 2000, player_named("Ann").pk)
    page = Tab(treasurer, reverse("payout", args=[season.slug]))
    enter_line(season, "income", 800)
    asked = page.submit("tapped").text
    assert "The season is not decided" in asked
    assert "Ann is due $14.25 now, not $11.25" in asked
    assert not season.ledger.filter(kind="payout").exists()


def test_archiving_asks_while_the_books_are_unsettled(finished, client, secretary):
    client.force_login(secretary)
    page = Tab(client, reverse("finish_season", args=[finished.slug]))
    assert "There are 4 bowlers to settle with" in page.text
    assert "not settled with 4 bowlers" in page.submit("finish").text


def test_downloads_keep_text_as_text_and_amounts_as_numbers(season, treasurer):
    rename_player(player=player_named("Ann"), name="=1+1", actor=COMMAND_LINE)
    enter_line(season, "charge", 150, player_named("=1+1").pk, note="@SUM(A1)")

    def download(name, extension):
        return treasurer.get(reverse("money_download", args=[season.slug, name, extension])).content

    [line], (first, *_) = (
        list(csv.DictReader(io.StringIO(download(name, "csv").decode("utf-8-sig"))))
        for name in ("ledger", "balances")
    )
    assert (line["bowler"], line["note"], line["amount"], line["cash"]) == (
        "'=1+1",
        "'@SUM(A1)",
        "1.50",
        "0.00",
    )
    assert (first["name"], first["balance"]) == ("'=1+1", "-21.50")
    cells = openpyxl.load_workbook(io.BytesIO(download("balances", "xlsx"))).active[2]
    assert (cells[1].value, cells[1].data_type) == ("=1+1", "s")
    assert (cells[5].value, cells[5].number_format) == (-21.5, "0.00")


def test_treasury_prints_the_books_through_a_week(finished):
    enter_line(finished, "income", 900, date=finished.weeks.last().date)
    data = json.loads(run("treasury", finished.slug, "--format", "json"))
    assert [data[key] for key in ("fund", "lineage", "secretary")] == ["99.00", "144.00", "6.00"]
    assert [data["teams"][0][key] for key in ("place_money", "point_money")] == ["10.00", "66.75"]
    assert [data["bowlers"][1][key] for key in ("balance", "prize", "net")] == ["-20.00", "38.37", "18.37"]
    assert json.loads(run("treasury", finished.slug, "--week", "2", "--format", "json"))["fund"] == "60.00"
    assert ",Ben,Pin Pals,60.00,40.00,-20.00,38.37,18.37," in run(
        "treasury", finished.slug, "--format", "csv"
    )
    Player.objects.filter(name="Ann").update(name="Ann\x1b[2J")
    rename_player(player=player_named("Ben"), name="Benny", actor=COMMAND_LINE)
    text = run("treasury", finished.slug)
    assert ("12 × $7.50" in text, "\x1b" in text) == (True, False)
    with pytest.raises(CommandError, match="no week 9"):
        run("treasury", finished.slug, "--week", "9")
    with pytest.raises(CommandError, match="keeps no books"):
        run("treasury", SeasonFactory().slug)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda lines: lines.filter(number=1).delete(), "line 1, before it, is missing"),
        (lambda lines: lines.filter(number=2).update(amount=-1, reverses=1), "must repeat line 1’s"),
        (lambda lines: lines.filter(number=2).update(player=Player.objects.create()), "not in the season"),
    ],
)
def test_verify_finds_a_ledger_that_was_tampered_with(finished, capsys, damage, fault):
    assert "Checked the books of 1 season: they balance." in run("verify")
    damage(LedgerLine.objects.all())
    with pytest.raises(CommandError, match="1 has faults"):
        run("verify")
    assert fault in capsys.readouterr().err


def mispaid(text):
    return [
        {name: Decimal(amount) for name, amount in re.findall(rf"(\w+) was {way} by \$([\d.]*\d)", text)}
        for way in ("overpaid", "underpaid")
    ]


def test_a_correction_lists_those_whose_prize_met_their_debt_and_the_sides_are_equal(finished, page):
    page("payout").submit("tapped").submit(f"{player_named('Cat').pk}:5000")
    enter(match_of(finished), {0: "50"})
    over, under = mispaid(page("payout").text)
    assert (set(over), set(under)) == ({"Ann", "Ben"}, {"Cat", "Dev"})
    assert sum(over.values()) == sum(under.values())
    copy = store(document_of(finished) | {"slug": "copy"})
    assert books_now(copy).money == books_now(finished).money
    page("payout").submit(f"{player_named('Dev').pk}:{5000 - int(under['Dev'] * 100)}")
    assert set(mispaid(page("payout").text)[1]) == {"Cat"}


def test_a_payout_that_is_undone_and_made_afresh_leaves_nobody_mispaid(finished, page):
    page("payout").submit("tapped")
    enter(match_of(finished), {0: "50"})
    assert mispaid(page("payout").submit("undo").submit("undo").submit("tapped").text) == [{}, {}]


def test_an_expense_after_the_payout_lists_everyone_whose_prize_it_lowers(finished, page):
    page("payout").submit("tapped")
    enter_line(finished, "expense", 800)
    assert mispaid(page("payout").text) == [{"Ann": 3, "Ben": 3, "Cat": 1, "Dev": 1}, {}]


def test_a_special_that_nobody_wins_is_explained(finished, page, treasurer):
    specials = [Special("individual_points", [500]), Special("high_game", [100] * 5)]
    start_books(finished, prizes=PrizeList(specials=specials))
    why = "This league has no such award"
    assert why in page("prize_list").text
    assert "$85.00 left for point money" in page("prize_list").text
    for text in (
        page("payout").text,
        pdf_text(treasurer, "money_printout_pdf", finished.slug, "financial-statement"),
    ):
        assert (why in text, "Too few are on its award list" in text) == (True, True)
