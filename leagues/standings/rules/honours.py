"""What is remembered of a season: who won it, and its best scores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from leagues.rules.playoffs.places import champions, final_standings, is_decided
from leagues.rules.season.achievements import Bests, bests_of
from leagues.rules.season.decided import winners
from leagues.rules.season.races import titled_races
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from scoring import VARIANTS

LISTED = 5


class Category(NamedTuple):
    """A kind of record.

    Scores compete only within a category, so `terms` names whatever makes them unlike the usual.
    """

    title: str
    terms: str = ""
    with_handicap: bool = False


class Mark(NamedTuple):
    """A bowler's or a team's best in one season. `player` is None for a team."""

    value: int | Fraction
    holder: str
    player: int | None
    season: str

    @property
    def figure(self) -> str:
        if isinstance(self.value, int):
            return str(self.value)
        return f"{Decimal(int(self.value * 100)) / 100:.2f}"


class Honours(NamedTuple):
    """Who won a season, and its highs.

    `leaders` are all the teams in final place 1; `segments` has the winners of each segment and division.
    Those that are undecided are empty: the leaders too, once playoffs have begun. `bests` is by player id.
    """

    has_begun: bool
    is_complete: bool
    leaders: Sequence[Standing]
    segments: Mapping[str, Sequence[str]]
    marks: Mapping[Category, Sequence[Mark]]
    bests: Mapping[int, Bests]
    by_playoff: bool


def honours_of(result: SeasonResult, *, season: str, minimum_games: int) -> Honours:
    marks: dict[Category, list[Mark]] = {}
    for category, value, holder, player in _scores(result, minimum_games):
        if value:
            marks.setdefault(category, []).append(Mark(value, holder, player, season))
    is_complete = is_decided(result) or bool(champions(result))
    by_playoff = any(week.begun for week in result.playoff_weeks)
    has_leaders = is_complete or (result.last_week and not by_playoff)
    return Honours(
        has_begun=bool(result.last_week),
        is_complete=is_complete,
        leaders=[line for place, line in final_standings(result) if place == 1 and has_leaders],
        segments={
            race.heading: [line.team.name for line in winners(result, race)]
            for race in titled_races(result)
            if race.span.has_begun(result)
        },
        marks={category: _best(each) for category, each in marks.items()},
        bests={
            player: bests_of(result.rules, result.registrations[player], nights)
            for player, nights in result.nights.items()
        },
        by_playoff=by_playoff,
    )


def all_time(seasons: Iterable[Honours]) -> dict[Category, list[Mark]]:
    """A league's records, from its seasons in order.

    They are scratch only, as handicaps differ from year to year.
    """
    marks: dict[Category, list[Mark]] = {}
    for honours in seasons:
        for category, each in honours.marks.items():
            if not category.with_handicap:
                marks.setdefault(category, []).extend(each)
    return {category: _best(each) for category, each in marks.items()}


def _best(marks: list[Mark]) -> list[Mark]:
    """The top few, and whoever is level with the last of them."""
    ranked = sorted(marks, key=lambda mark: mark.value, reverse=True)
    return ranked[:LISTED] + [mark for mark in ranked[LISTED:] if mark.value == ranked[LISTED - 1].value]


def _scores(
    result: SeasonResult, minimum_games: int
) -> Iterator[tuple[Category, int | Fraction | None, str, int | None]]:
    rules = result.facts.rules
    variant = [] if rules.scoring == "standard" else [VARIANTS[rules.scoring].label]
    length, size = f"{rules.games_per_night} games", f"teams of {rules.team_size}"

    def category(title: str, *terms: str, with_handicap: bool = False) -> Category:
        return Category(title, ", ".join([*variant, *terms]), with_handicap)

    average, game, series = category("High average"), category("High game"), category("High series", length)
    bowlers = sorted(result.bowlers(), key=lambda each: each.bowler.name)
    for each in bowlers:
        if each.games >= minimum_games:
            yield average, each.exact_average, each.bowler.name, each.bowler.player
    for each in bowlers:
        yield game, each.high_game, each.bowler.name, each.bowler.player
        yield series, each.high_series, each.bowler.name, each.bowler.player
    if result.rules.so_far.has_own_handicaps:
        game = category("High game with handicap", with_handicap=True)
        series = category("High series with handicap", length, with_handicap=True)
        for each in bowlers:
            yield game, each.high_handicap_game, each.bowler.name, each.bowler.player
            yield series, each.high_handicap_series, each.bowler.name, each.bowler.player
    for line in result.standings():
        yield category("High team game", size), line.high_game, line.team.name, None
        yield category("High team series", size, length), line.high_series, line.team.name, None
