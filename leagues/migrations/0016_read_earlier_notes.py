"""Give each earlier line of the log its write's id and its notes, which only its summary held."""

import hashlib
import re
from typing import Any

from django.db import migrations

_LINES_PER_QUERY = 1000


def _note(text: str) -> dict[str, Any]:
    if text.startswith("Took back: "):
        return {"text": text.removeprefix("Took back: "), "is_taken_back": True}
    if text.startswith("Withdrew the report for week"):
        return {"text": text, "outlasts_revert": True}
    if found := re.fullmatch(r"(.*: |Bowler |Season )(.*) → (.*)", text):
        return {"text": found[1], "was": found[2], "now": found[3]}
    return {"text": text}


def fill(apps: Any, editor: Any) -> None:
    log = apps.get_model("leagues", "Change").objects.using(editor.connection.alias)
    rows, last = log.only("at", "action", "summary", "scope").order_by("pk"), 0
    while lines := list(rows.filter(pk__gt=last)[:_LINES_PER_QUERY]):
        for line in lines:
            # A change to a person has a line in each of their seasons, all with one time and summary.
            write = (line.at, line.action, line.summary) if line.scope.get("players") else line.pk
            line.write_id = hashlib.sha256(repr(write).encode()).hexdigest()[:16]
            told = line.summary.removeprefix("Reverted. ") if line.action == "revert" else line.summary
            line.notes = [_note(text) for text in told.split("; ")]
        log.bulk_update(lines, ["write_id", "notes"])
        last = lines[-1].pk


class Migration(migrations.Migration):
    dependencies = [("leagues", "0015_competitions")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
