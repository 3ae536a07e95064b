"""A sheet is on show, so only those who score it see a private bowler's whole name."""

from leagues.core.queries.caches import Cache
from leagues.core.queries.privacy import Privacy, privacy_among, privacy_of, tournament_privacy
from leagues.lanes.queries.sheets import SheetState
from leagues.models import Player, Season

_kept = Cache[Privacy]()


def sheet_privacy(state: SheetState) -> Privacy:
    players = frozenset(line.record.player_id for side in state.sides.values() for line in side.all_lines)

    def read() -> Privacy:
        if state.ref.tournament_id:
            return tournament_privacy(state.ref.tournament_id)
        if state.ref.season_id is None:
            return privacy_among(Player.objects.filter(pk__in=players))
        return privacy_of(*Season.objects.filter(pk=state.ref.season_id).values_list("league", flat=True))

    return _kept.get(state.ref.id, (state.setup_revision, players), read)
