import json
from decimal import Decimal

import pytest

from leagues.core.services.actors import COMMAND_LINE, Actor
from leagues.errors import Refused
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.services.season_files import import_season
from leagues.management.season_commands import Operator
from leagues.models import Season
from leagues.money.books_export import treasury_json
from leagues.money.services.ledger import reverse
from leagues.nights.services.match_changes import set_forfeit
from leagues.nights.services.reverting import revert
from leagues.rules.money.facts import PlacePrize, PrizeList, Special
from leagues.setup.services import players, rosters, seasons, teams
from tests.books import RATE, balances, books_now, enter_line, start_books
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.exchange.importing import imported
from tests.leagues.nights.paper import enter, match_of, player_named


def registration(season, name):
    return season.registrations.get(player__name=name)


def replace_ben(season):
    for name, team in {"Ben": None, "Eve": season.teams.first()}.items():
        bowler = registration(season, name)
        rosters.update_bowler(registration=bowler, name=name, values={"team": team}, actor=COMMAND_LINE)


@pytest.fixture
def busy(season):
    """Pin Pals forfeit week 2, and then Eve replaces Ben. The fee goes up, and a payment is reversed."""
    RegistrationFactory(season=season, player__name="Eve")
    set_forfeit(side_id=match_of(season, 2).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    enter(match_of(season, 2), ["150"] * 6)
    replace_ben(season)
    prizes = PrizeList([PlacePrize(500), PlacePrize(percent=Decimal(5))], [Special("high_game", [300, 100])])
    start_books(
        season, RATE._replace(week=3, prize=900, absent_fee=None, substitutes_pay=True), prizes=prizes
    )
    enter(match_of(season, 3))
    for name in ("Ben", "Eve"):
        enter_line(season, "payment", 2000, player_named(name).pk, note="Cash")
    reverse(season=season, number=2, reason="Not hers", actor=COMMAND_LINE)
    return season


def document_of(season, **options):
    return json.loads(export_season(Season.objects.get(pk=season.pk), **options))


def store(document, actor=COMMAND_LINE):
    return import_season(file=read_season_file(json.dumps(document).encode()), replace=True, actor=actor)


def test_a_change_of_roster_leaves_past_weeks_alone(busy):
    assert balances(busy) == {"Ann": -6150, "Ben": -2000, "Cat": -6150, "Dev": -6150, "Eve": -2150}


def test_rosters_are_remembered_before_the_books_are_started(db):
    season = doubles_season(weeks=2)
    RegistrationFactory(season=season, player__name="Eve")
    set_forfeit(side_id=match_of(season).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    replace_ben(season)
    books = books_now(start_books(season), week=2)
    assert [[fee.week for fee in books.accounts[player_named(name).pk].fees] for name in ("Ben", "Eve")] == [
        [1],
        [2],
    ]


def test_an_export_imports_to_the_same_books(busy):
    document = document_of(busy)
    copy = store(document | {"slug": "copy"})
    assert treasury_json(books_now(copy)) == treasury_json(books_now(busy))
    assert books_now(copy).money == books_now(busy).money
    assert document_of(copy)["money"] == document["money"]


@pytest.mark.parametrize("has_rosters", [True, False])
def test_a_file_with_no_money_leaves_the_books_as_they_were(busy, has_rosters):
    before, document = treasury_json(books_now(busy)), document_of(busy, is_public=True)
    for side in (side for week in document["weeks"] for side in week["matches"][0]["sides"]):
        side.pop("roster" if not has_rosters else "", None)
    assert "money" not in document
    store(document)
    assert treasury_json(books_now(busy)) == before
    revert(change=busy.changes.first(), actor=COMMAND_LINE)
    assert treasury_json(books_now(busy)) == before


def test_a_replacing_file_can_add_to_the_ledger_but_not_cut_or_change_it(busy):
    document, operator = document_of(busy), Operator(reason="Older copy")
    enter_line(busy, "income", 100)
    store(document, operator.actor)
    assert "Check: The stored ledger has 1 line more than the file’s. It is kept whole." in operator.lines()
    document = document_of(busy)
    document["money"]["ledger"].append({"date": "2026-10-01", "kind": "expense", "amount": 2.5})
    store(document)
    assert list(busy.ledger.values_list("amount", flat=True)) == [2000, 2000, -2000, 100, 250]
    document["money"]["ledger"][0]["amount"] = "19.00"
    with pytest.raises(Refused, match=r"money.ledger\[0\]: this is not line 1 of the stored ledger"):
        store(document)


@pytest.mark.parametrize(
    ("money", "fault"),
    [
        ({"currency": "XYZ"}, "money.currency: must be a currency’s code"),
        ({"fee": {"prize": "1.005"}}, "money.fee.prize: 1.005 has too many decimals"),
        ({"fee": {"prise": "1"}}, "money.fee.prise: unknown key (did you mean prize?)"),
        ({"absent_fee": True}, "money.absent_fee: must be an amount"),
        ({"fee_changes": [{"week": 3, "fee": {}}] * 2}, "money.fee_changes[1].week: must be later"),
        ({"prizes": {"places": ["120%"]}}, "money.prizes.places[0]: A percentage is from 0% to 100%"),
        ({"prizes": {"specials": [{"award": "low", "amounts": []}]}}, "specials[0].award: must be one of"),
        ({"ledger": [{"bowler": "nobody"}]}, 'money.ledger[0].bowler: no bowler "nobody"'),
        ({"ledger": [{}]}, "money.ledger[0]: a line of payment names a bowler"),
        (
            {"ledger": [{"kind": "income", "amount": "-5"}]},
            "money.ledger[0].amount: An amount cannot be below",
        ),
        (
            {"ledger": [{"kind": "income", "reverses": 1}]},
            "line 1 is not an earlier line that can be reversed",
        ),
        ([], "money: must be an object"),
    ],
)
def test_a_fault_in_a_files_money_is_named_with_its_place(season, money, fault):
    if "ledger" in money:
        money = {"ledger": [{"date": "2026-09-08", "kind": "payment", "amount": "5"} | money["ledger"][0]]}
    with pytest.raises(Refused) as refusal:
        store(document_of(season) | {"money": money})
    assert fault in str(refusal.value)


def test_a_merge_joins_two_accounts_and_its_revert_parts_them(busy, secretary):
    rosters.add_bowler(season=busy, player=None, name="Benny", values={"team": None}, actor=COMMAND_LINE)
    double = player_named("Benny")
    enter_line(busy, "payment", 700, double.pk)
    before, lines = balances(busy), list(busy.ledger.values())
    players.merge_players(keep=double, duplicates=[player_named("Ben")], actor=Actor.of(secretary))
    assert balances(busy)["Benny"] == before["Ben"] + 700
    assert treasury_json(books_now(store(document_of(busy) | {"slug": "copy"}))) == treasury_json(
        books_now(busy)
    )
    revert(change=busy.changes.first(), actor=COMMAND_LINE)
    assert (balances(busy), list(busy.ledger.values())) == (before, lines)


def test_a_team_that_withdraws_keeps_its_balances_and_its_prize(season):
    set_forfeit(side_id=match_of(season, 2).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    enter_line(season, "income", 3)
    before = treasury_json(books_now(season))
    teams.remove_team(team=season.teams.first(), actor=COMMAND_LINE)
    assert treasury_json(books_now(season)) == before


def test_nobody_with_a_line_can_leave_the_season(season):
    rosters.add_bowler(season=season, player=None, name="Eve", values={"team": None}, actor=COMMAND_LINE)
    enter_line(season, "payment", 700, player_named("Eve").pk)
    document = document_of(season, is_public=True)
    document["bowlers"].pop()
    for remove in (
        lambda: rosters.remove_bowler(registration=registration(season, "Eve"), actor=COMMAND_LINE),
        lambda: store(document),
    ):
        with pytest.raises(Refused, match="Eve has lines in the ledger, so must stay in the season"):
            remove()
    revert(change=season.changes.get(action="roster"), actor=COMMAND_LINE)
    assert balances(season)["Eve"] == 700


def test_a_season_with_a_line_cannot_be_deleted(db):
    season = start_books(doubles_season())
    enter_line(season, "income", 700)
    with pytest.raises(Refused, match="has lines in its ledger"):
        seasons.delete_season(season=season, actor=COMMAND_LINE)


def test_undoing_an_import_keeps_a_newcomer_who_has_paid(season):
    rows = "".join(f"2026-09-15,Pin Pals,{name},150,150,150\n" for name in ("Ann", "Zed Newman"))
    imported(f"Date,Team,Bowler,Game 1,Game 2,Game 3\n{rows}", season)
    enter_line(season, "payment", 700, player_named("Zed Newman").pk)
    undo_import(batch=season.imports.get(), actor=COMMAND_LINE)
    assert balances(season)["Zed Newman"] == 700
