from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from leagues.core.queries.access import directed_tournaments, manages, readable_tournaments, reads
from leagues.lanes.queries.sheets import SheetRef, SheetState, find_sheet, load_sheet
from leagues.models import League, Link, Sheet
from leagues.web.devices import device_of

_BOTH_SIDES = frozenset({1, 2})
_LINKS = Link.objects.values_list(
    "kind", "side__number", "team", "side__match__is_closed", "side__match__week__is_closed"
)


class SheetAccess(NamedTuple):
    """What a visitor may do with a sheet.

    `sides` are the numbers of those that may be scored. An owner may also revoke links.
    """

    ref: SheetRef
    sides: frozenset[int]
    is_owner: bool = False

    def load(self, also_game: int | None = None) -> SheetState:
        try:
            return load_sheet(self.ref, also_game=also_game)
        except Sheet.DoesNotExist:
            raise Http404 from None


def get_sheet(request: HttpRequest, key: str, *, side: int | None = None) -> SheetAccess:
    """What this visitor may do with a sheet. With `side`, they must be allowed to score that one."""
    try:
        ref = find_sheet(key)
    except Sheet.DoesNotExist:
        raise Http404 from None
    access = _access(request, ref)
    if side is not None and side not in access.sides:
        # Its links went with it, if it was deleted.
        get_object_or_404(Sheet, pk=ref.id)
        raise PermissionDenied("This browser can watch this sheet, but needs a scoring link to change it.")
    return access


def reads_tournament(request: HttpRequest, ref: SheetRef) -> bool:
    return readable_tournaments(request.user, device_of(request)).filter(pk=ref.tournament_id or 0).exists()


def _access(request: HttpRequest, ref: SheetRef) -> SheetAccess:
    device = device_of(request)
    held = _links_held(ref, device) if device else []
    sides = frozenset(number for kind, number in held if kind != Link.Kind.WATCH)
    is_owner = any(kind == Link.Kind.OWNER for kind, _ in held)
    by_link = SheetAccess(ref, sides, is_owner)
    if is_owner or (held and not request.user.is_authenticated):
        return by_link

    if ref.tournament_id:
        if directed_tournaments(request.user).filter(pk=ref.tournament_id).exists():
            return SheetAccess(ref, frozenset({1}), is_owner=True)
        can_watch = bool(held) or reads_tournament(request, ref)
    elif ref.season_id is None:
        if request.user.is_superuser:
            return SheetAccess(ref, frozenset({1}), is_owner=True)
        can_watch = bool(held) or Sheet.objects.filter(pk=ref.id, is_on_board=True).exists()
    else:
        league = League.objects.filter(seasons=ref.season_id).first()
        if league and manages(request.user, league):
            return SheetAccess(ref, _BOTH_SIDES, is_owner=True)
        can_watch = bool(held) or (league is not None and reads(request.user, device, league))
    if not can_watch:
        raise Http404
    return by_link


def _links_held(ref: SheetRef, device: str) -> list[tuple[str, int]]:
    """Each one's kind and side. A lane's link ends when its match closes, and a team's when its week does."""
    links = _LINKS.filter(sheet=ref.id, grants__device=device)
    return [
        (kind, side)
        for kind, side, team, is_match_closed, is_week_closed in links
        if not (is_match_closed or (team and is_week_closed))
    ]
