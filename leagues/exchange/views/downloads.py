"""Standings, scores and the season file, as files."""

import io
import tempfile
from typing import IO

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.replays import season_result
from leagues.exchange.queries import own_players
from leagues.exchange.score_export import WRITERS
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.standings_export import standings_csv, standings_json
from leagues.models import Game
from leagues.web.authorising import get_season, signed_in

_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@require_safe
def season_downloads(request: HttpRequest, slug: str) -> HttpResponse:
    return render(
        request, "exchange/downloads.html", {"season": get_season(request, slug), "tab": "standings"}
    )


@require_safe
@never_cache
def standings_download(request: HttpRequest, slug: str, extension: str) -> FileResponse:
    result = season_result(get_season(request, slug))
    # Excel garbles accents without the byte order mark.
    data = (
        standings_csv(result).encode("utf-8-sig") if extension == "csv" else standings_json(result).encode()
    )
    return _attachment(io.BytesIO(data), f"{slug}-standings", extension)


@require_safe
@never_cache
def season_file_download(request: HttpRequest, slug: str) -> FileResponse:
    return _attachment(io.BytesIO(export_season(get_season(request, slug)).encode()), slug, "json")


@require_safe
@never_cache
def scores_download(request: HttpRequest, slug: str, extension: str) -> FileResponse:
    return _scores(get_season(request, slug).games.all(), f"{slug}-scores", extension)


@login_required
@require_safe
@never_cache
def own_scores_download(request: HttpRequest, extension: str) -> FileResponse:
    return _scores(Game.objects.filter(player__in=own_players(signed_in(request))), "my-scores", extension)


def _scores(games: QuerySet[Game], name: str, extension: str) -> FileResponse:
    # On disk, so that a slow download holds neither memory nor a query. The response closes it.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    WRITERS[extension](games, file)
    file.seek(0)
    return _attachment(file, name, extension)


def _attachment(file: IO[bytes], name: str, extension: str) -> FileResponse:
    return FileResponse(
        file, as_attachment=True, filename=f"{name}.{extension}", content_type=_CONTENT_TYPES[extension]
    )
