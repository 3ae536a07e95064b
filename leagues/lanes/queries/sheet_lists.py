"""Which sheets a browser has been to, and which are live in the centre."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from leagues.core.queries.privacy import privacy_of
from leagues.lanes.queries.tournament_lanes import HAS_ENDED
from leagues.models import Entry, Game, Grant, Sheet
from leagues.rules.masks import NameMask, short_name

_RECENT = 8
_BOARD_MINUTES = 60
_BOARD_SHEETS = 96


class RecentSheet(NamedTuple):
    sheet: Sheet
    title: str
    scores: str


def recent_sheets(device: str) -> list[RecentSheet]:
    """It may only have watched them, so private bowlers' names are short."""
    held = Grant.objects.filter(device=device).values("link__sheet")
    sheets = Sheet.objects.filter(pk__in=held).exclude(match__is_closed=True).exclude(active_at=None)
    sheets = sheets.exclude(HAS_ENDED).select_related("lane__event__tournament")
    latest = list(sheets.order_by("-active_at")[:_RECENT])
    games = (
        Game.objects.filter(side__sheet__in=latest)
        .in_lineups()
        .select_related("player", "side__team", "season")
    )
    by_sheet: dict[int, list[Game]] = {sheet.pk: [] for sheet in latest}
    for game in games.order_by("side__number", "number", "position"):
        assert game.side is not None
        by_sheet[game.side.sheet_id].append(game)
    leagues = {game.season.league_id for own in by_sheet.values() for game in own if game.season}
    mask = privacy_of(*leagues).mask
    return [_summarise(sheet, by_sheet[sheet.pk], mask) for sheet in latest if by_sheet[sheet.pk]]


def _summarise(sheet: Sheet, games: list[Game], mask: NameMask) -> RecentSheet:
    if games[0].season_id:
        teams = dict.fromkeys(str(game.side) for game in games)
        return RecentSheet(sheet, mask.text(" v ".join(teams)), "League match")
    if games[0].entry_id:
        lane = sheet.lane
        where = "finals" if lane.stage_id else f"from lane {lane.number}"
        return RecentSheet(sheet, lane.event.tournament.name, f"{lane.event}, {where}")
    last = [game for game in games if game.number == games[-1].number and game.status == Game.Status.BOWLED]
    finished = all(game.total is not None for game in last)
    scores = ", ".join(str(game.total) for game in last) if finished else "In progress"
    players = [game.player for game in last if game.player]
    return RecentSheet(
        sheet, ", ".join(short_name(each.name) if each.is_private else each.name for each in players), scores
    )


def board_sheets() -> list[tuple[str, str]]:
    """The key and revision of each sheet on the centre board: matches and tournaments, then casual games."""
    public = Q(match__week__season__league__is_public=True, match__is_closed=False)
    public |= Q(lane__event__tournament__is_public=True) & ~HAS_ENDED
    return list(
        Sheet.objects.filter(active_at__gte=timezone.now() - timedelta(minutes=_BOARD_MINUTES))
        .filter(Q(is_on_board=True) | public & Exists(Entry.objects.filter(side__sheet=OuterRef("pk"))))
        .order_by("is_on_board", "match__lane", "lane__event", "lane__number", "pk")
        .values_list("key", "revision")[:_BOARD_SHEETS]
    )
