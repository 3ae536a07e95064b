"""What the first release did not store is worked out from what it did."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Delivery, Team
from leagues.reports.services.deliveries import queue_unsent
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import publish_report
from leagues.setup.services.teams import remove_team
from tests.reporting import bowled_season
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


def run_migration(name, *, after):
    loader = MigrationExecutor(connection).loader
    [fill] = loader.get_migration("leagues", name).operations
    fill.code(loader.project_state(("leagues", after)).apps, connection.schema_editor())


def test_mail_that_had_failed_is_tried_again(smtp):
    season = bowled_season("failed@example.org", "sent@example.org")
    publish_report(season)
    queue_unsent(season)
    for status in ("failed", "sent"):
        Delivery.objects.filter(recipient__email__startswith=status).update(status=status)
    assert send_due(by=None) == (0, [])

    run_migration("0005_retry_failed_mail", after="0004_mail_and_allowances")
    send_due(by=None)
    assert smtp.log == [("failed@example.org", "week 1 standings")]


def test_teams_that_had_withdrawn_are_recognised():
    renamed, logged, stayed = (generated_season(weeks=4, bowled=2) for _ in range(3))
    for season in (renamed, logged):
        remove_team(team=season.teams.first(), actor=COMMAND_LINE)
    renamed.changes.all().delete()
    logged.changes.update(summary=f"Withdrew the team {logged.teams.first()}")
    logged.weeks.filter(number__gt=2).delete()
    # A team that is between rosters is still in the schedule.
    stayed.teams.first().roster.update(team=None)
    Team.objects.update(withdrawn_week=None)

    run_migration("0003_read_release_1", after="0002_write_path")
    withdrawn = Team.objects.exclude(withdrawn_week=None).order_by("season")
    assert list(withdrawn.values_list("season", "number", "withdrawn_week")) == [
        (renamed.pk, 1, 3),
        (logged.pk, 1, 3),
    ]
