"""A bowler's page: a season, a career, tournaments or practice. Each way of scoring has its own figures."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import date as format_date
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues.core.queries.access import leagues_showing, member_tournaments, tournaments_showing
from leagues.core.queries.privacy import privacy_among
from leagues.core.queries.replays import season_result
from leagues.models import Entrant, Player, Season
from leagues.rules.averages import Pinfall
from leagues.rules.careers import USUAL_SERIES, Figures, running_pinfall
from leagues.rules.season.achievements import Achievement, Bests, achievements
from leagues.rules.season.bowlers import BowlerNight
from leagues.standings.queries import careers
from leagues.standings.queries.honours import earlier_bests
from leagues.standings.queries.outlooks import kept_players
from leagues.standings.views.charts import Chart, average_chart
from leagues.web.devices import chosen_bowlers, device_of
from leagues.web.privacy import keep_private, privacy_for
from scoring import VARIANTS

_LEAVES_SHOWN = 12
_NIGHTS_SHOWN = 60


class Tab(NamedTuple):
    """One choice of games, addressed as `?kind=value`."""

    kind: str
    value: str
    label: str


@require_safe
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("merged_into"), pk=pk, is_guest=False)
    player = player.merged_into or player
    seasons = careers.seasons_of(player, leagues_showing(player, request.user, device_of(request)))
    is_own = request.user.is_superuser or (
        request.user.is_authenticated and player.account_id == request.user.pk
    )
    tournaments = list(
        tournaments_showing(player, request.user, device_of(request)).values_list("pk", flat=True)
    )
    if not (seasons or tournaments or is_own):
        raise Http404
    if player.pk != pk:
        return redirect(reverse("player", args=[player.pk], query=request.GET))

    theirs = Season.objects.filter(pk__in=[each.id for each in seasons], league__is_public=True)
    keep_private(request, privacy_for(request, *set(theirs.values_list("league", flat=True))))
    season = _chosen_season(player, seasons, request.GET.get("season")) if seasons else None
    tabs = [Tab("season", season.slug, season.name)] if season else []
    tabs += _tabs("career", {each.scoring for each in seasons})
    if tournaments:
        tabs += _tabs("tournaments", careers.tournament_scorings(player, tournaments) or {"standard"})
    tabs += _tabs("practice", careers.practice_scorings(player) or {"standard"}) if is_own else []
    tab = next((tab for tab in tabs if request.GET.get(tab.kind) == tab.value), tabs[0])

    if tab.kind == "career":
        context = _career(player, tuple(each for each in seasons if each.scoring == tab.value))
    elif season and tab.kind == "season":
        context = _nights(careers.season_spell(player, season))
        context |= {"season": season, "variant": VARIANTS[season.scoring]}
        context["achievements"] = _achievements(player, season) if season.has_scores else []
    elif tab.kind == "tournaments":
        context = _tournaments(request, player, tournaments, tab.value)
    else:
        context = _nights(careers.practice_spell(player, tab.value))
    context |= {
        "player": player,
        "tabs": tabs,
        "tab": tab,
        "can_be_me": bool(seasons),
        "is_me": player.pk in kept_players(chosen_bowlers(request)),
    }
    return render(request, "standings/stats/player.html", context)


def _chosen_season(
    player: Player, seasons: Sequence[careers.PlayerSeason], slug: str | None
) -> careers.PlayerSeason:
    asked = next((season for season in seasons if season.slug == slug), None)
    return asked or careers.latest_season(player, seasons)


def _achievements(player: Player, of: careers.PlayerSeason) -> list[tuple[BowlerNight, list[Achievement]]]:
    """Night by night, the latest first."""
    season = get_object_or_404(Season.objects.select_related("league"), pk=of.id)
    result, earlier = season_result(season), earlier_bests(season).get(player.pk, Bests())
    found = achievements(result.rules, result.nights[player.pk], earlier)
    nights = [list(own) for _, own in groupby(found, lambda each: each.night.match.facts.id)]
    return [(own[0].night, own) for own in reversed(nights)]


def _tabs(kind: str, scorings: Collection[str]) -> list[Tab]:
    return [
        Tab(kind, name, kind.title() + ("" if name == "standard" else f": {variant.label}"))
        for name, variant in VARIANTS.items()
        if name in scorings
    ]


def _career(player: Player, seasons: tuple[careers.PlayerSeason, ...]) -> dict[str, Any]:
    spells, figures = careers.career_of(player, seasons)
    bowled = [spell for spell in spells.values() if spell.nights]
    pinfalls = [spell.figures.pinfall for spell in bowled]
    labels = [f"{spell.nights[0].date:%b %Y}" for spell in bowled]
    chart = _trend(labels, pinfalls, list(running_pinfall(pinfalls, Pinfall())))
    return _figures(figures) | {"season_rows": list(spells.items())[::-1], "chart": chart}


def _tournaments(
    request: HttpRequest, player: Player, tournaments: Sequence[int], scoring: str
) -> dict[str, Any]:
    inside = member_tournaments(request.user, device_of(request))
    outside = Entrant.objects.filter(tournament__in=tournaments).exclude(tournament__in=inside)
    # A tournament or an event can be named after a private bowler.
    privacy = privacy_among(Player.objects.filter(pk__in=outside.values("player")))
    spell, outings = careers.tournament_spell(player, tournaments, scoring)
    return _nights(spell) | {"outings": privacy.mask.values(outings[::-1])}


def _nights(spell: careers.Spell) -> dict[str, Any]:
    so_far = list(running_pinfall((night.pinfall for night in spell.nights), spell.figures.carried))
    nights, so_far = spell.nights[-_NIGHTS_SHOWN:], so_far[-_NIGHTS_SHOWN:]
    labels = [format_date(night.date, "j M") for night in nights]
    return _figures(spell.figures) | {
        "team_name": spell.team_name,
        "uncounted": spell.uncounted[::-1],
        "night_rows": list(zip(nights, so_far, strict=True))[::-1],
        "earlier_nights": len(spell.nights) - len(nights),
        "chart": _trend(labels, [night.pinfall for night in nights], so_far),
    }


def _trend(labels: Sequence[str], each: Sequence[Pinfall], so_far: Sequence[Pinfall]) -> Chart | None:
    if len(labels) < 2:
        return None
    return average_chart(labels, *([part.pins / part.games for part in parts] for parts in (each, so_far)))


def _figures(figures: Figures) -> dict[str, Any]:
    stats = figures.stats
    return {
        "figures": figures,
        "has_usual_series": USUAL_SERIES in figures.high_series,
        "rates": {
            "Strikes": stats.strikes,
            "Spares": stats.spares,
            "Single pins": stats.single_pins,
            "Splits made": stats.splits,
            "Open frames": stats.open_frames,
            "Clean games": stats.clean_games,
        },
        "leaves": figures.commonest_leaves(_LEAVES_SHOWN),
    }
