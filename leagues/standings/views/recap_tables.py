"""A scored match, laid out as a recap: a table for each team."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html

from leagues.rules.averages import InForce
from leagues.rules.facts import BOWLED, PACER
from leagues.rules.match.results import UNEARNED, MatchResult, Score, SideResult
from leagues.rules.points import format_points
from leagues.rules.season.bonus import Bonus, own_bonus

SERIES = TEAM = 0
"""In the address of a working, in place of a game or a position."""


class RecapRow(NamedTuple):
    """One bowler's games in one position. `cells` ends with the series."""

    name: str
    held: InForce
    games: Sequence[int]
    is_substitute: bool
    average: str
    handicap: str
    cells: Sequence[str]


class RecapTable:
    """One team's recap. With `explained`, each figure links to its working, which only a stored match has."""

    def __init__(
        self, match: MatchResult, side: SideResult, *, explained: bool, bonus: Bonus | None = None
    ) -> None:
        self.match, self.side, self._explained = match, side, explained
        self._bonus = bonus or own_bonus(match, side)
        self.shows_handicaps = match.rules.has_own_handicaps

    @property
    def points(self) -> str:
        return self._figure(self.side.result_text, "points")

    @property
    def positions(self) -> list[tuple[list[RecapRow], list[str]]]:
        """Each position's bowlers, and its individual points if the league has them."""
        individual = self.match.rules.has_individual_points and not self.match.rules.terms.is_on_pins
        return [
            (list(self._rows(position, scores)), self._contests(position) if individual else [])
            for position, scores in enumerate(self.side.positions, 1)
        ]

    @property
    def totals(self) -> list[tuple[str, list[str]]]:
        """The lines under the bowlers: a label, then a cell for each game and one for the series."""
        games = self.side.games
        begun = [g for g in games if not g.forfeited and any(s.game.total is not None for s in g.scores)]
        bowled = [game for game in games if not game.forfeited]
        scratch = ["Forfeit" if g.forfeited else f"{g.scratch:,}" if g in begun else "" for g in games]
        handicaps = [
            "" if game.forfeited else self._figure(game.handicap, "team-handicap", game.number)
            for game in games
        ]
        lines = [("Scratch", [*scratch, _sum([game.scratch for game in begun])])]
        if self.match.rules.has_handicaps or any(game.handicap for game in bowled):
            totals = [f"{game.total:,}" if game in begun else "" for game in games]
            series_handicap = _sum([game.handicap for game in begun])
            lines.append(
                ("Handicap", [*handicaps, series_handicap and self._figure(series_handicap, "team-handicap")])
            )
            lines.append(("Total", [*totals, _sum([game.total for game in begun])]))
        if not self.match.rules.terms.is_on_pins:
            lines.append(("Points", self._contests(TEAM)))
        if self._bonus.points:
            lines.append(
                ("Bonus", [*[""] * len(games), self._figure(format_points(self._bonus.points), "points")])
            )
        return lines

    @property
    def extras(self) -> list[tuple[str, str, str]]:
        """Each bowler beside the lineup: their name, how their games count, and the games."""
        return [
            (
                row.first.name,
                "a pacer, not counted in averages"
                if row.first.game.status == PACER
                else "extra scores, not for the team",
                " · ".join(score.text if score else "–" for score in row.scores),
            )
            for row in self.side.extra_rows
        ]

    @property
    def overrides(self) -> list[tuple[str, str]]:
        """What the secretary has set, and why."""
        facts = self.side.facts
        held = {s.name: s.in_force.override for scores in self.side.positions for s in scores}
        notes = [
            (f"{name}’s handicap set to {one.handicap}", one.reason) for name, one in held.items() if one
        ]
        if facts.points_override is not None:
            notes.append((f"Points set to {format_points(self.side.points.won)}", facts.points_reason))
        return notes

    def _rows(self, position: int, scores: Sequence[Score]) -> Iterator[RecapRow]:
        for bowler in dict.fromkeys(score.in_force.bowler for score in scores):
            own = [score for score in scores if score.in_force.bowler == bowler]
            held, game = own[0].in_force, own[0].game.number
            average = "new" if held.new else f"{held.basis}{'*' if held.provisional else ''}"
            cells = [self._score(score) if score in own else "" for score in scores]
            yield RecapRow(
                name=own[0].name,
                held=held,
                games=[score.game.number for score in own],
                is_substitute=bowler is not None and own[0].game.substitute,
                average=self._figure(average, "average", game, position),
                handicap=self._figure(held.handicap, "handicap", game, position),
                cells=[*cells, _sum([score.score for score in own if score.score is not None])],
            )

    def _score(self, score: Score) -> str:
        if score.score is None or score.game.status == BOWLED:
            return score.text or "–"
        return self._figure(score.text, "score", score.game.number, score.game.position)

    def _contests(self, position: int) -> list[str]:
        cells = []
        for game in (*range(1, len(self.side.games) + 1), SERIES):
            contest = self.side.contest(game or None, position or None)
            if contest is None:
                cells.append("")
                continue
            text = format_points(contest.won) + ("u" if contest.outcome == UNEARNED else "")
            figure = self._figure(text, "contest", game, position)
            cells.append(format_html('<span class="won">{}</span>', figure) if contest.won else figure)
        return cells

    def _figure(self, text: object, figure: str, game: int = SERIES, position: int = TEAM) -> str:
        if not self._explained:
            return str(text)
        url = reverse(
            "match_working", args=[self.match.facts.id, self.side.team.number, figure, game, position]
        )
        return format_html('<a class="why" href="{}">{}</a>', url, text)


def recap_tables(
    match: MatchResult, *, explained: bool, bonuses: Mapping[int, Bonus] | None = None
) -> list[RecapTable]:
    """Without its week's `bonuses`, a recap shows only the bonus that depends on no other match."""
    return [
        RecapTable(match, side, explained=explained, bonus=(bonuses or {}).get(side.team.id))
        for side in match.sides
    ]


def _sum(pins: Sequence[int]) -> str:
    return f"{sum(pins):,}" if pins else ""
