"""See what a write would do before it is made."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.core.queries.revisions import season_revision
from leagues.core.services.locks import lock_open_season
from leagues.models import Change, Season
from leagues.rules.compare import Comparison, compare
from leagues.rules.season import replay


class Preview(NamedTuple):
    """What a write would change. `summary` is the line that the log would get."""

    summary: str
    consequences: Comparison


def preview(*, season: Season, write: Callable[[], Change | None]) -> Preview | None:
    """Make a write, note its effect and roll it back. None if it changes nothing; a refusal is passed on."""
    revision = season_revision(season)
    current = season_result(season)
    # Only reading is done under the lock, so that balls being bowled do not wait for a replay.
    with transaction.atomic():
        newer = None if lock_open_season(season.pk).revision == revision else load_facts(season)
        change = write()
        facts = load_facts(season) if change else None
        transaction.set_rollback(True)
    if change is None or facts is None:
        return None
    return Preview(change.summary, compare(replay(newer) if newer else current, replay(facts)))
