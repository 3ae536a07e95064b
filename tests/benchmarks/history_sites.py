"""Two sites for the history benchmark: five leagues after two years, and the same leagues after twenty."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from random import Random
from uuid import uuid4

from django.conf import settings
from django.db import connection, connections, models, transaction
from django.utils import timezone

from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.generated.season import SeasonPlan, generate_people, generate_season
from leagues.exchange.services.season_files import import_season
from leagues.lanes.services.casual import start_sheet
from leagues.models import (
    Change,
    Competition,
    Game,
    League,
    Match,
    Player,
    Registration,
    Report,
    Roll,
    Season,
    Sheet,
    Side,
    Team,
    Week,
)
from leagues.reports.services.publishing import publish_report
from leagues.setup.services.seasons import set_archived

LEAGUES, TEAMS, WEEKS = 5, 24, 36
TIMES_THE_HISTORY = 10
_BOWLERS = TEAMS * 4 + 4
_YEAR = timedelta(weeks=52)
_COPIED = (
    Player,
    Competition,
    Season,
    Team,
    Registration,
    Week,
    Sheet,
    Match,
    Side,
    Game,
    Roll,
    Report,
    Change,
)


def build_usual_history():
    """Each league has a finished season, and one in its last week. The latest nights are ball by ball."""
    for league in range(1, LEAGUES + 1):
        people = [replace(person, uid=uuid4()) for person in generate_people(_BOWLERS, Random(league))]
        for years_ago in (1, 0):
            first_night = timezone.localdate() - timedelta(weeks=WEEKS - 1) - years_ago * _YEAR
            plan = SeasonPlan(
                league=f"League {league}",
                season=f"{first_night.year} season",
                slug=f"league-{league}-{first_night.year}",
                first_night=first_night,
                teams=TEAMS,
                weeks=WEEKS,
                bowled=WEEKS if years_ago else WEEKS - 1,
                pin_level=3,
                under_way=not years_ago,
                seed=2 * league + years_ago,
            )
            file = generate_season(plan, people, {person.uid: round(person.ability) for person in people})
            season = import_season(file=file, actor=COMMAND_LINE)
            _add_reports_and_log(season)
            set_archived(season=season, archived=bool(years_ago), actor=COMMAND_LINE)
    League.objects.update(is_public=True)  # So that a visitor's pages are timed too.
    with transaction.atomic():
        for _ in range(200):
            start_sheet(names=["Guest", "Another guest"], scoring="standard", actor=COMMAND_LINE)


def _add_reports_and_log(season):
    """A report for each week, and a line of the log for each match."""
    report = publish_report(season, week=WEEKS - 1)
    fields = {"season": season, "content": report.content, "snapshot": report.snapshot}
    Report.objects.bulk_create(
        Report(week=week.number, date=week.date, **fields)
        for week in season.weeks.filter(number__lt=report.week)
    )
    Change.objects.bulk_create(
        Change(
            competition=season,
            sheet_id=sheet,
            at=datetime.combine(night, time(22, tzinfo=UTC)),
            actor="secretary",
            action="score",
            summary="Entered the recap",
        )
        for sheet, night in Match.objects.filter(week__season=season).values_list("sheet", "week__date")
    )


def longer_history():
    """A connection to a copy of the database, in which every row has nine older, archived copies.

    Half the bowlers have been there all along, and the other half are new every two years.
    """
    path = settings.DATA_DIR / "longer.sqlite3"
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA synchronous=OFF")
        last_ids = {model: model.objects.aggregate(last=models.Max("pk"))["last"] for model in _COPIED}
        for age in range(1, TIMES_THE_HISTORY):
            for model in _COPIED:
                fields = model._meta.local_concrete_fields
                columns = ", ".join(f'"{field.column}"' for field in fields)
                values = ", ".join(_older(field, age, last_ids) for field in fields)
                table, newcomers = model._meta.db_table, "AND id % 2 = 0" * (model is Player)
                copy.execute(
                    f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} "
                    f"WHERE id <= {last_ids[model]} {newcomers}"
                )
        copy.commit()
    longer = connections.create_connection("default")
    longer.settings_dict = longer.settings_dict | {"NAME": path}
    return longer


def _older(field, age, last_ids):
    """The SQL for a field's value in an older copy of its row."""
    column = f'"{field.column}"'
    target = field.model if field.primary_key else field.related_model
    if target is Player:
        return f"CASE WHEN {column} % 2 THEN {column} ELSE {column} + {age * last_ids[Player]} END"
    if target in last_ids:
        return f"{column} + {age * last_ids[target]}"
    if isinstance(field, models.DateField):
        function = "datetime" if isinstance(field, models.DateTimeField) else "date"
        return f"{function}({column}, '-{2 * age * _YEAR.days} days')"
    if field.model in (Season, Competition) and field.name in ("slug", "is_archived"):
        return f"{column} || '-{age}'" if field.name == "slug" else "1"
    return f"lower(hex(randomblob({field.max_length // 2})))" if field.unique else column
