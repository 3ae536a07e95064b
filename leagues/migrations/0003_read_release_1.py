"""Fill the new columns from what the first release stored."""

from typing import Any

from django.db import migrations
from django.db.models import F, Max, Q

_REVERTIBLE = ["games", "date", "forfeit", "points", "handicap", "rules"]


def fill(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("leagues", model).objects.using(editor.connection.alias)

    rows("Change").update(version=1)
    rows("Change").filter(before__has_any_keys=_REVERTIBLE, season__isnull=False).update(is_revertible=True)
    rows("Report").update(edition=F("revision"))
    rows("Season").filter(is_archived=True).update(holds_mail=True)

    # Withdrawing emptied a team's roster and took it out of each match that was neither closed nor begun.
    begun = Q(games__total__isnull=False) | Q(games__rolls__isnull=False) | Q(games__status="absent")
    decided = Q(match__is_closed=True) | Q(match__week__is_closed=True) | Q(forfeit=True)
    for team in rows("Team").filter(roster=None, sides__isnull=False).distinct():
        sides = rows("Side").filter(team__season=team.season_id)
        used = sides.filter(begun | decided | Q(points_override__isnull=False)).values("match")
        if team.sides.exclude(match__in=used).exists():
            continue
        last = team.sides.aggregate(last=Max("match__week__number"))["last"]
        is_logged = rows("Change").filter(season=team.season_id, summary=f"Withdrew the team {team.name}")
        # The team may have been renamed since, or have come in a season file.
        others_go_on = sides.filter(match__week__number__gt=last, team__roster__isnull=False)
        if is_logged.exists() or others_go_on.exists():
            rows("Team").filter(pk=team.pk).update(withdrawn_week=last + 1)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_write_path")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
