"""What the first release did not store is worked out from what it did."""

from datetime import time, timedelta
from typing import NamedTuple

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Change, Delivery, Season, Team
from leagues.models.audit import LOG_VERSION
from leagues.money.services.ledger import reverse
from leagues.nights.services.reverting import revert
from leagues.reports.services.deliveries import queue_unsent
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import publish_report
from leagues.setup.services.players import rename_player
from leagues.setup.services.schedule import call_off_night
from leagues.setup.services.seasons import start_next_season, update_season
from leagues.setup.services.teams import remove_team
from tests.books import enter_line, start_books
from tests.factories import FIRST_NIGHT, doubles_season
from tests.reporting import bowled_season
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db(transaction=True)


class Fill(NamedTuple):
    """A migration that changes only data, to be run again."""

    name: str
    after: str


def mail_that_had_failed_is_tried_again(smtp):
    season = bowled_season("failed@example.org", "sent@example.org")
    publish_report(season)
    queue_unsent(season)
    for status in ("failed", "sent"):
        Delivery.objects.filter(recipient__email__startswith=status).update(status=status)
    assert send_due(by=None) == (0, [])

    yield Fill("0005_retry_failed_mail", after="0004_mail_and_allowances")
    send_due(by=None)
    assert smtp.log == [("failed@example.org", "week 1 standings")]


def teams_that_had_withdrawn_are_recognised():
    renamed, logged, stayed = (generated_season(weeks=4, bowled=2) for _ in range(3))
    for season in (renamed, logged):
        remove_team(team=season.teams.first(), actor=COMMAND_LINE)
    renamed.changes.all().delete()
    logged.changes.update(summary=f"Withdrew the team {logged.teams.first()}")
    logged.weeks.filter(number__gt=2).delete()
    # A team that is between rosters is still in the schedule.
    stayed.teams.first().roster.update(team=None)
    teams = Team.objects.filter(season__in=(renamed, logged, stayed))
    teams.update(withdrawn_week=None)

    yield Fill("0003_read_release_1", after="0002_write_path")
    withdrawn = teams.exclude(withdrawn_week=None).order_by("season")
    assert list(withdrawn.values_list("season", "number", "withdrawn_week")) == [
        (renamed.pk, 1, 3),
        (logged.pk, 1, 3),
    ]


def stored_books_get_their_decimals_and_weeks_and_lose_no_reversal():
    season, forints = start_books(doubles_season(weeks=2)), start_books(doubles_season(), currency="HUF")
    ann, ben = season.registrations.filter(team__number=1).values_list("player", flat=True)
    for days in (0, 3, 7):
        enter_line(season, "payment", 2000, ann, date=FIRST_NIGHT + timedelta(days))
    reverse(season=season, number=1, reason="Miscounted", actor=COMMAND_LINE)
    call_off_night(week=season.weeks.last(), actor=COMMAND_LINE)
    season.ledger.filter(reverses=1).update(player=ben)
    season.ledger.update(week=None)
    Season.objects.update(decimals=None)

    yield Fill("0011_read_earlier_books", after="0010_one_account")
    assert list(season.ledger.values_list("week", "player")) == [(1, ann), (None, ann), (2, ann), (1, ann)]
    assert [Season.objects.get(pk=each.pk).decimals for each in (season, forints)] == [2, 0]


def an_earlier_line_reverts_with_its_siblings_and_reads_backwards():
    first = doubles_season()
    second = start_next_season(season=first, name="Next", with_substitutes=False, actor=COMMAND_LINE)
    ann = first.registrations.get(player__name="Ann").player
    update_season(season=first, name="Old", start_time=time(19), actor=COMMAND_LINE)
    rename_player(player=ann, name="Anne", actor=COMMAND_LINE)
    name, renamed, edited = first.name, *first.changes.all()[:2]

    yield None  # The upgrade itself fills these in.
    # Another case's migration took every line for one of release 1.0.0.
    Change.objects.filter(competition__in=(first.pk, second.pk)).update(version=LOG_VERSION)

    for line in (renamed, edited):
        revert(change=Change.objects.get(pk=line.pk), actor=COMMAND_LINE)
    assert [line.summary for line in first.changes.all()[:2]] == [
        f"Reverted. Season Old → {name}; Start time: 19:00 → none",
        "Reverted. Bowler Anne → Ann",
    ]
    assert second.changes.get(action="rename").reverted_at
    assert doubles_season().pk > second.pk


def test_what_earlier_releases_stored(smtp):
    """Each case stores its rows, yields, and then checks them. They share one slow trip back and forth."""
    cases = [
        teams_that_had_withdrawn_are_recognised(),
        stored_books_get_their_decimals_and_weeks_and_lose_no_reversal(),
        an_earlier_line_reverts_with_its_siblings_and_reads_backwards(),
        mail_that_had_failed_is_tried_again(smtp),
    ]
    fills = [next(case) for case in cases]
    loader = MigrationExecutor(connection).loader
    MigrationExecutor(connection).migrate([("leagues", "0014_remember_for_leagues")])
    try:
        for fill in filter(None, fills):
            [operation] = loader.get_migration("leagues", fill.name).operations
            operation.code(loader.project_state(("leagues", fill.after)).apps, connection.schema_editor())
    finally:
        MigrationExecutor(connection).migrate(loader.graph.leaf_nodes("leagues"))
    for case in cases:
        with pytest.raises(StopIteration):
            next(case)
