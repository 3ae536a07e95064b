from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from leagues.admin.base import HistoryAdmin, holding
from leagues.admin.forms import ScoreForm
from leagues.admin.links import link_to, links_to
from leagues.admin.seasons import InSeasonAdmin
from leagues.core.queries.games import read_records, record_of
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import Actor
from leagues.models import Game, Match, Player, Side, Team
from leagues.nights.services.game_corrections import correct_game
from leagues.rules.match.recap_boxes import box_text
from leagues.rules.match.shown import mark_of
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.explain import explain_terms
from leagues.web.submissions import posted
from scoring import VARIANTS


class MatchAdmin(HistoryAdmin):
    heading = "Matches"
    purpose = "Who met whom, and the games that they bowled."
    search_hint = "Team"
    season_lookup = "week__season"
    filter_lookups = {"team": "sides__team", "since": "week__date__gte", "until": "week__date__lte"}
    related = ("week__season__league",)
    list_display = ("teams", "scheduled", "in_week", "in_season")
    details_template = "admin/match.html"

    def with_details(self, rows: QuerySet[Match]) -> QuerySet[Match]:
        return (
            super()
            .with_details(rows)
            .prefetch_related(Prefetch("sides", Side.objects.select_related("team")))
        )

    def search(self, rows: QuerySet[Match], words: list[str]) -> QuerySet[Match]:
        teams = holding(Team.objects.all(), words, "name")
        return rows.filter(pk__in=Side.objects.filter(team__in=teams).values("match"))

    def teams(self, match: Match) -> str:
        sides = match.sides.all()
        return " v ".join(map(str, sides)) + (" (bye)" if len(sides) == 1 else "")

    def scheduled(self, match: Match) -> str:
        return format_date(match.week.date)

    @admin.display(description="Week")
    def in_week(self, match: Match) -> int:
        return match.week.number

    @admin.display(description="Season")
    def in_season(self, match: Match) -> str:
        return link_to(match.week.season)

    def describe(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        result = season_result(row.week.season).matches.get(row.pk)
        facts = {
            "Season": self.in_season(row),
            "When": f"{row.week}, {self.scheduled(row)}"
            + (f", moved to {format_date(row.date)}" if row.date else ""),
            "Lanes": f"{row.lane}–{row.lane + 1}",
            "Teams": links_to((side.team for side in row.sides.all()), " v "),
        }
        if result:
            facts["State"] = "Postponed" if result.postponed else result.state.capitalize()
            decided_by = "Pins" if result.rules.terms.is_on_pins else "Points"
            facts[decided_by] = "–".join(side.result_text for side in result.sides)
            facts |= {"This week": " ".join(terms)} if (terms := explain_terms(result.rules)) else {}
        return {
            "title": self.teams(row),
            "facts": facts,
            "links": {"View on site": reverse("match", args=[row.pk])},
            "sides": result.sides if result else [],
        }


class GameAdmin(InSeasonAdmin):
    heading = "Games"
    purpose = "Every game, with its score sheet. Correct a score."
    search_hint = "Bowler"
    filter_lookups = {"team": "side__team", "player": "player", "since": "date__gte", "until": "date__lte"}
    related = ("player", "season__league", "side__team", "entry__event__tournament")
    list_display = ("game", "score", "bowler", "team", "in_season")
    ordering = ("-date", "-pk")
    details_template = "admin/game.html"

    def search(self, rows: QuerySet[Game], words: list[str]) -> QuerySet[Game]:
        return rows.filter(player__in=holding(Player.objects.filter(is_guest=False), words, "name"))

    def game(self, game: Game) -> str:
        return f"{format_date(game.date)}, game {game.number}"

    def score(self, game: Game) -> str:
        return record_of(game, ()).describe(game.scoring)

    def bowler(self, game: Game) -> str:
        return f"{game.player} (guest)" if game.player and game.player.is_guest else link_to(game.player)

    def in_season(self, game: Game) -> str:
        return f"{game.entry.event.tournament}: {game.entry.event}" if game.entry else link_to(game.season)

    def team(self, game: Game) -> str:
        return link_to(game.side.team if game.side else None)

    def describe(self, request: HttpRequest, row: Game) -> dict[str, Any]:
        facts = {"Bowler": self.bowler(row), "Score": self.score(row), "Scoring": VARIANTS[row.scoring].label}
        links = {}
        if row.side and row.side.match:
            facts |= {"Season": self.in_season(row), "Team": self.team(row), "Match": link_to(row.side.match)}
            links["View on site"] = reverse("match", args=[row.side.match_id])
        elif row.entry:
            event = row.entry.event
            facts["Tournament"] = self.in_season(row)
            links["View on site"] = reverse("event_standings", args=[event.tournament.slug, event.key])
        elif row.side:
            links["View on site"] = reverse("sheet", args=[row.side.sheet.key])
        return {"facts": facts, "links": links}

    def edit_form(self, request: HttpRequest, row: Game) -> ScoreForm | None:
        is_open = not row.season.is_archived if row.season else row.total is not None
        if row.entry_id or not (is_open and row.player):  # A tournament's are corrected in its own grid.
            return None
        record = read_records([row])[row]
        return ScoreForm(posted(request), initial={"score": box_text(record), "seen": mark_of(record)})

    def save_edit(self, row: Game, data: dict[str, Any], actor: Actor) -> None:
        correct_game(game=row, typed=data["score"], seen=data["seen"], actor=actor)
