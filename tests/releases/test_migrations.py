"""What the first release did not store is worked out from what it did."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Team
from leagues.setup.services.teams import remove_team
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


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

    loader = MigrationExecutor(connection).loader
    [fill] = loader.get_migration("leagues", "0003_read_release_1").operations
    fill.code(loader.project_state(("leagues", "0002_write_path")).apps, connection.schema_editor())
    withdrawn = Team.objects.exclude(withdrawn_week=None).order_by("season")
    assert list(withdrawn.values_list("season", "number", "withdrawn_week")) == [
        (renamed.pk, 1, 3),
        (logged.pk, 1, 3),
    ]
