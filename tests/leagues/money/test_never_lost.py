from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Refused
from leagues.exchange.services.import_undo import undo_import
from leagues.management.season_commands import Operator
from leagues.money.books_export import treasury_json
from leagues.money.services.ledger import reverse
from leagues.nights.services.match_changes import postpone_week, set_date, set_forfeit
from leagues.nights.services.recaps import BowlerChange
from leagues.nights.services.reverting import revert
from leagues.rules.money.facts import PlacePrize, PrizeList, Special
from leagues.setup.services import players, rosters, schedule, seasons, teams
from tests.books import RATE, balances, books_now, document_of, enter_line, start_books, store
from tests.factories import FIRST_NIGHT, RegistrationFactory, doubles_season
from tests.leagues.exchange.importing import imported
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.writes import acting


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
    players.merge_players(keep=double, duplicates=[player_named("Ben")], actor=acting(secretary))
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


def asked(secretary):
    return replace(acting(secretary), agrees_to_all=False)


def owing_for(season, week):
    books = books_now(season, week)
    return [books.accounts[fee.player].bowler.name for fee in books.fees if fee.week == week][:2]


def test_a_substitute_who_turns_out_to_be_the_regular_keeps_the_regulars_share(season, secretary):
    match, shares = match_of(season), books_now(season).prizes
    change = BowlerChange(match.sides.first().pk, 2, [1, 2, 3], rosters.NewSubstitute("Benny", 170))
    enter(match, [], bowler_change=change)
    benny = registration(season, "Benny")
    rosters.identify_substitute(registration=benny, player=player_named("Ben"), actor=acting(secretary))
    assert books_now(season).prizes == shares


def test_an_opponents_pre_bowl_does_not_fix_who_owes_but_a_night_put_off_does(season):
    RegistrationFactory(season=season, player__name="Eve")
    postpone_week(week=season.weeks.get(number=2), actor=COMMAND_LINE)
    match = match_of(season, 3)
    set_date(match_id=match.pk, date=FIRST_NIGHT + timedelta(2), postponed=False, actor=COMMAND_LINE)
    enter(match, dict.fromkeys(range(6, 12), "150"))
    replace_ben(season)
    set_forfeit(side_id=match.sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    assert (owing_for(season, 2), owing_for(season, 3)) == (["Ann", "Ben"], ["Ann", "Eve"])


@pytest.mark.parametrize(
    "drop",
    [
        lambda season, actor: teams.remove_team(team=season.teams.first(), actor=actor),
        lambda season, actor: schedule.remove_week(week=season.weeks.get(number=2), actor=actor),
    ],
    ids=["a team", "a week"],
)
def test_dropping_a_night_whose_fees_are_due_is_previewed(season, secretary, drop):
    enter(match_of(season, 3))
    with pytest.raises(Unconfirmed) as unconfirmed:
        drop(season, asked(secretary))
    assert "Ann, balance: -$60.00 → -$40.00" in map(str, unconfirmed.value.preview.consequences[season])


def test_the_last_week_is_settled_once_its_prizes_are_paid_out(season, secretary):
    for week in (2, 3):
        enter(match_of(season, week))
    enter(match_of(season, 3), {0: "50"}, actor=asked(secretary))
    enter_line(season, "payout", 100, player_named("Ann").pk)
    with pytest.raises(Unconfirmed):
        enter(match_of(season, 3), {0: "250"}, actor=asked(secretary))


def test_a_replacing_file_keeps_who_owed_and_says_that_it_changes_the_fees(season):
    RegistrationFactory(season=season, player__name="Eve")
    set_forfeit(side_id=match_of(season, 2).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    document, operator = document_of(season), Operator(reason="Edited")
    document["teams"][0]["roster"][1] = registration(season, "Eve").code
    document["money"]["fee"]["lineage"] = "13"
    store(document, operator.actor)
    assert [owing_for(season, week)[1] for week in (1, 2, 3)] == ["Ben", "Ben", "Eve"]
    assert "fees or prize list differ" in operator.lines()[0]
    assert "  Ben, balance: -$20.00 → -$21.00" in operator.lines()


def test_removing_a_regular_does_not_charge_the_next_on_the_roster(db):
    season = start_books(doubles_season())
    values = {"team": season.teams.first()}
    rosters.add_bowler(season=season, player=None, name="Eve", values=values, actor=COMMAND_LINE)
    set_forfeit(side_id=match_of(season).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    rosters.remove_bowler(registration=registration(season, "Ben"), actor=COMMAND_LINE)
    assert balances(season)["Eve"] == balances(store(document_of(season) | {"slug": "copy"}))["Eve"] == 0


def test_a_change_of_fee_moves_with_its_week(season):
    start_books(season, RATE._replace(week=3, prize=900))
    schedule.add_week(
        season=season, date=FIRST_NIGHT + timedelta(9), is_position_round=False, actor=COMMAND_LINE
    )
    assert [rate.week for rate in books_now(season).money.rates] == [1, 4]
    schedule.remove_week(week=season.weeks.get(number=2), actor=COMMAND_LINE)
    assert [rate.week for rate in books_now(season).money.rates] == [1, 3]


def undone_while_merged(season, secretary):
    keep, double = player_named("Ann"), RegistrationFactory(season=season, player__name="Annie").player
    enter_line(season, "payment", 2000, double.pk)
    players.merge_players(keep=keep, duplicates=[double], actor=acting(secretary))
    reverse(season=season, number=1, reason="Miscounted", actor=COMMAND_LINE)
    revert(change=season.changes.first(), actor=COMMAND_LINE)


def test_a_payment_that_is_undone_during_a_merge_is_undone_for_its_own_bowler(season, secretary):
    undone_while_merged(season, secretary)
    assert [balances(season)[name] for name in ("Ann", "Annie")] == [-2000, 0]
    assert balances(store(document_of(season) | {"slug": "copy"})) == balances(season)


def test_an_earlier_releases_export_with_a_reversal_on_the_wrong_bowler_is_mended(season, secretary):
    undone_while_merged(season, secretary)
    document = document_of(season) | {"slug": "copy"}
    document["money"]["ledger"][1]["bowler"] = registration(season, "Ann").code
    with pytest.raises(Refused, match="must repeat line 1’s"):
        store(document)
    document.pop("exported_by", None)
    assert [balances(store(document))[name] for name in ("Ann", "Annie")] == [-2000, 0]
