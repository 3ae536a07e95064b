"""A sheet is on show, so only those who score it see a private bowler's whole name."""

from leagues.core.queries.caches import Cache
from leagues.core.queries.privacy import OPEN, Privacy, privacy_of
from leagues.lanes.queries.sheets import SheetState
from leagues.models import Season

_kept = Cache[Privacy]()


def sheet_privacy(state: SheetState) -> Privacy:
    def read() -> Privacy:
        leagues = Season.objects.filter(pk=state.ref.season_id or 0).values_list("league", flat=True)
        return privacy_of(*leagues)

    return _kept.get(state.ref.id, state.setup_revision, read) if state.ref.season_id else OPEN
