"""What the rest of the site may and may not do to a season that has sold entries."""

import datetime
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.core.queries.pots import night_of_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.writing import Scope, changing
from leagues.errors import Refused
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Change, Player, Pot, Season
from leagues.nights.services.reverting import revert
from leagues.people.services.erasing import erase_player
from leagues.people.services.privacy import mark_private
from leagues.pots.services.dealing import close_sales
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.services.protecting import protect_pots, tell_of_juniors
from leagues.rules.terms import Terms
from leagues.setup.services import schedule
from leagues.setup.services.players import merge_players
from leagues.setup.services.rosters import remove_bowler
from leagues.setup.services.rule_changes import change_rules, change_terms
from leagues.setup.services.seasons import delete_season
from tests.factories import RegistrationFactory, UserFactory
from tests.pots import buy, offer, terms
from tests.seasons import generated_season
from tests.writes import acting, preview_of


@pytest.fixture
def season(db):
    """Nothing is bowled, so only its side action protects it."""
    season = generated_season(teams=2, size=1, weeks=3, bowled=0)
    offer(season, terms(), terms("high", 200, ("90%",)))
    return season


@pytest.fixture
def substitute(season):
    return season.registrations.filter(team=None).first()


@pytest.fixture
def administrator(db):
    return acting(UserFactory(administrator=True))


def entries(season, week=2):
    return {pot.terms.key: dict(pot.facts.entries) for pot in night_of_pots(season, week).pots}


def revert_last(action, actor=COMMAND_LINE):
    revert(change=Change.objects.filter(action=action).latest("pk"), actor=actor)


def set_up(season, **columns):
    with changing(Scope(season=season.pk), actor=COMMAND_LINE, action="set up"):
        Season.objects.filter(pk=season.pk).update(**columns)
    season.refresh_from_db()


@pytest.mark.database
def test_a_week_with_entries_is_moved_but_never_removed_and_nor_is_its_season(season, bowlers):
    buy(season, 2, bowlers[:1], high=1)
    sold, week = entries(season), season.weeks.get(number=2)
    with pytest.raises(Refused, match="Week 2 has entries in High, so it cannot be removed"):
        schedule.remove_week(week=week, actor=COMMAND_LINE)
    with pytest.raises(Refused, match="can only be archived"):
        delete_season(season=season, actor=COMMAND_LINE)
    plan = schedule.SchedulePlan(first_date=week.date + datetime.timedelta(14), weeks=5)
    schedule.generate_schedule(season=season, plan=plan, actor=COMMAND_LINE)
    schedule.call_off_night(week=week, actor=COMMAND_LINE)
    assert (entries(season), season.weeks.count()) == (sold, 5)
    schedule.remove_week(week=season.weeks.get(number=1), actor=COMMAND_LINE)
    assert entries(season, week=1) == sold


def test_an_entrant_is_not_removed_from_the_season(season, substitute):
    buy(season, 2, [substitute.player_id], high=1)
    with pytest.raises(Refused, match=f"{substitute.player} is entered in High in week 2, so must stay"):
        remove_bowler(registration=substitute, actor=COMMAND_LINE)


def test_an_entrant_stays_when_their_joining_is_taken_back(season):
    with changing(Scope(season=season.pk), actor=COMMAND_LINE, action="join"):
        entrant, other = RegistrationFactory.create_batch(2, season=season, team=None)
    buy(season, 2, [entrant.player_id], high=1)
    revert_last("join")
    assert list(season.registrations.filter(pk__in=[entrant.pk, other.pk])) == [entrant]


def test_a_merge_takes_the_entries_and_its_revert_gives_them_back(season, bowlers, substitute, administrator):
    keep = RegistrationFactory(season=season, team=None).player
    buy(season, 2, [substitute.player_id], high=1)
    merge_players(keep=keep, duplicates=[substitute.player], actor=administrator)
    buy(season, 2, bowlers[:1], high=1)
    assert entries(season) == {"high": {keep.pk: 1, bowlers[0]: 1}}
    revert_last("merge", administrator)
    assert entries(season) == {"high": {substitute.player_id: 1, bowlers[0]: 1}}
    buy(season, 2, [keep.pk], high=1)
    with pytest.raises(Refused, match="They both have entries in High in week 2"):
        merge_players(keep=keep, duplicates=[substitute.player], actor=administrator)


def test_a_night_keeps_the_games_that_a_sold_pot_needs(season, bowlers):
    buy(season, 2, bowlers[:1], brackets=1)
    with pytest.raises(Refused, match="Week 2, Brackets has entries, and there is no game 3"):
        change_terms(week=season.weeks.get(number=2), terms=Terms(games=2), actor=COMMAND_LINE)
    with pytest.raises(Refused, match="Week 2, Brackets has entries, and there is no game 3"):
        change_rules(season_id=season.pk, settings={"games_per_night": 2}, actor=COMMAND_LINE)


def test_a_shorter_night_asks_about_a_pot_of_all_its_games_and_drops_one_that_is_unsold(season, bowlers):
    buy(season, 2, bowlers, high=1)
    close_sales(LeagueNight(season, 2), actor=COMMAND_LINE)

    def shorten(actor):
        change_terms(week=season.weeks.get(number=2), terms=Terms(games=2), actor=actor)

    assert preview_of(shorten).doubts == [
        "Week 2, High was sold for all of the night’s games. It will count 2 games."
    ]
    shorten(COMMAND_LINE)
    assert list(entries(season)) == ["high"]


def test_the_currency_never_changes_under_stored_amounts(season, bowlers):
    set_up(season, pot_currency="JPY", pot_decimals=0)
    buy(season, 2, bowlers[:1], high=1)
    with pytest.raises(Refused, match="The side action has amounts in JPY"):
        revert_last("set up")


def test_usual_pots_do_not_come_back_in_another_currency(season):
    set_up(season, usual_pots=[])
    first = Change.objects.latest("pk")
    set_up(season, pot_currency="JPY", pot_decimals=0)
    with pytest.raises(Refused, match="changed again since"):
        revert(change=first, actor=COMMAND_LINE)


@pytest.mark.database
def test_replaced_pots_do_not_come_back_in_another_currency(season, bowlers):
    set_up(season, usual_pots=[terms().to_json()])
    unsold = read_season_file(export_season(season).encode())
    buy(season, 2, bowlers[:1], brackets=1)
    import_season(file=unsold, actor=COMMAND_LINE, replace=True)
    set_up(season, pot_currency="JPY", pot_decimals=0)
    with pytest.raises(Refused, match="currency has changed since"):
        revert_last("import season")


def test_marking_an_entrant_as_a_junior_says_so(season, bowlers, administrator):
    buy(season, 2, bowlers[:1], high=1)

    def mark(actor):
        mark_private(marks={player: {"is_junior": True} for player in bowlers}, actor=actor)

    told = []
    mark(replace(administrator, tell=told.append))
    [doubt] = told[0].doubts
    assert doubt.startswith(f"{Player.objects.get(pk=bowlers[0])} is entered in a pot for money in week 2 of")
    assert Player.objects.filter(is_junior=True).count() == 2


def test_an_erased_name_leaves_the_pots_the_log_and_an_earlier_file(season, substitute, administrator):
    player = substitute.player
    set_up(season, usual_pots=[terms("high", name=f"{player.name} Memorial").to_json()])
    buy(season, 2, [player.pk], high=1)
    earlier = read_season_file(export_season(season).encode())
    import_season(file=earlier, actor=COMMAND_LINE, replace=True)
    name = erase_player(player=player, actor=administrator)
    assert str(Pot.objects.get()) == f"{name} Memorial"
    assert player.name not in str(list(Change.objects.values())) + export_season(season)
    import_season(file=earlier, actor=COMMAND_LINE, replace=True)
    assert player.name not in export_season(season)
    assert entries(season) == {"high": {player.pk: 1}}


def test_the_steps_ask_nothing_of_the_database_without_side_action(season, substitute):
    set_up(season, pot_currency="", pot_decimals=None, usual_pots=[])
    with changing(Scope(season=season.pk), actor=COMMAND_LINE, action="roster") as write:
        substitute.delete()
        season.weeks.filter(number=2).update(games=1)
        changes = write.changes()
        with CaptureQueriesContext(connection) as queries:
            protect_pots(write, changes)
            tell_of_juniors(write, changes)
    assert (len(changes), len(queries)) == (2, 0)
