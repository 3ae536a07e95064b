"""Standings, scores and the season file, as files."""

import io

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.queries.access import account_players, manages
from leagues.core.queries.caches import DiskCache
from leagues.core.queries.privacy import OPEN
from leagues.core.queries.replays import season_result
from leagues.exchange.score_export import WRITERS
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.standings_export import standings_csv, standings_json
from leagues.models import Game
from leagues.reports.formats.files import CONTENT_TYPES
from leagues.rules.masks import NameMask
from leagues.rules.season.replay import replay
from leagues.web.authorising import get_season, signed_in
from leagues.web.privacy import kept_private

_exports = DiskCache[bytes]()


@require_safe
def season_downloads(request: HttpRequest, slug: str) -> HttpResponse:
    return render(
        request, "exchange/downloads.html", {"season": get_season(request, slug), "tab": "standings"}
    )


@served("files")
@never_cache
def standings_download(request: HttpRequest, slug: str, extension: str) -> FileResponse:
    result = season_result(get_season(request, slug))
    if (privacy := kept_private(request)).players:
        result = replay(privacy.facts(result.facts))
    # Excel garbles accents without the byte order mark.
    data = (
        standings_csv(result).encode("utf-8-sig") if extension == "csv" else standings_json(result).encode()
    )
    return attachment(data, f"{slug}-standings", extension)


@served("files")
@never_cache
def season_file_download(request: HttpRequest, slug: str) -> FileResponse:
    season = get_season(request, slug)
    text = export_season(season, is_public=not manages(request.user, season.league))
    return attachment(text.encode(), slug, "json")


@served("files")
@never_cache
def scores_download(request: HttpRequest, slug: str, extension: str) -> FileResponse:
    season = get_season(request, slug)
    lineups = bool(request.GET.get("lineups"))
    name = "lineups" if lineups else "scores"
    privacy = kept_private(request)
    content = _exports.get(
        f"{season.pk}:{name}.{extension}{':masked' * bool(privacy.players)}",
        (season.revision, privacy.players),
        lambda: _scores(season.games.all(), extension, lineups=lineups, mask=privacy.mask),
    )
    return attachment(content, f"{slug}-{name}", extension)


@login_required
@served("files")
@never_cache
def own_scores_download(request: HttpRequest, extension: str) -> FileResponse:
    games = Game.objects.filter(player__in=account_players(signed_in(request)))
    return attachment(_scores(games, extension), "my-scores", extension)


def _scores(
    games: QuerySet[Game], extension: str, *, lineups: bool = False, mask: NameMask = OPEN.mask
) -> bytes:
    file = io.BytesIO()
    WRITERS[extension](games, file, lineups=lineups, mask=mask)
    return file.getvalue()


def attachment(content: bytes, name: str, extension: str) -> FileResponse:
    return FileResponse(
        io.BytesIO(content),
        as_attachment=True,
        filename=f"{name}.{extension}",
        content_type=CONTENT_TYPES[extension],
    )
