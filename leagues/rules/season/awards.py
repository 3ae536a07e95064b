"""The season's award lists: who is on each, and who is left off it and why."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import NamedTuple

from leagues.rules.averages import counts_in_average
from leagues.rules.divisions import UNDIVIDED, by_division, division_title
from leagues.rules.facts import GameFacts, carried_highs
from leagues.rules.match.results import MatchResult
from leagues.rules.points import format_points, points_number
from leagues.rules.season.bowlers import BowlerFigures, BowlerNight
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import team_divisions
from leagues.rules.settings import HIGHS, Rules
from leagues.rules.wording.phrases import counted, ordinal

PLACES = 3
AVERAGE, IMPROVED, POINTS = "high_average", "most_improved", "individual_points"
TITLES = HIGHS | {AVERAGE: "high average", IMPROVED: "most improved", POINTS: "individual points"}
_SUBSTITUTE = "substitutes win no awards"


class Depth(NamedTuple):
    """How many places the lists run to, and whether each division has its own."""

    places: int = PLACES
    by_division: bool = True


_PUBLISHED = Depth()


class Entry(NamedTuple):
    """A bowler's or team's figure, by their id. One with a `reason` is left off its list."""

    holder: int
    name: str
    value: int | Fraction
    reason: str = ""
    place: int = 0
    has_another: bool = False


@dataclass
class AwardList:
    """`entries` holds, best first, each holder's best figure that counts and any better one that does not."""

    key: str
    division: str
    of_teams: bool
    entries: list[Entry]
    winners: list[Entry] = field(default_factory=list)

    @property
    def title(self) -> str:
        title = f"{self.division}{': ' * bool(self.division)}{'team ' * self.of_teams}{TITLES[self.key]}"
        return title[0].upper() + title[1:]

    @property
    def left_off(self) -> list[Entry]:
        """Those that would have been on it."""
        least = self.winners[-1].value if len(self.winners) >= PLACES else 0
        return [entry for entry in self.entries if entry.reason and entry.value >= least][: 2 * PLACES]

    def number(self, entry: Entry) -> int | float:
        return (
            floor(entry.value * 100) / 100 if self.key in (AVERAGE, IMPROVED) else points_number(entry.value)
        )

    def figure(self, entry: Entry) -> str:
        number = self.number(entry)
        return f"{number:.2f}" if self.key in (AVERAGE, IMPROVED) else format_points(number)


class _Night(NamedTuple):
    """Some games, scratch and with handicap. `reason` says why none of them can win anything."""

    week: int
    match: MatchResult
    scratch: Sequence[int]
    with_handicap: Sequence[int]
    reason: str = ""


class _Entrant(NamedTuple):
    """`carried` holds the highs from before the season was kept here, and `reason` any bar on them."""

    holder: int
    name: str
    highs: Sequence[tuple[str, int, str]]
    carried: Mapping[str, int]
    reason: str = ""


def high_keys(rules: Rules, *, of_teams: bool) -> list[str]:
    """The high lists that teams, or else bowlers, have under these rules."""
    has_handicap = rules.so_far.has_handicaps if of_teams else rules.so_far.has_own_handicaps
    return [key for key in HIGHS if has_handicap or "handicap" not in key]


def high_lists(
    season: SeasonResult, weeks: Sequence[int], minimum_games: int | None, depth: Depth = _PUBLISHED
) -> list[AwardList]:
    """The high games and series of some weeks. With no `minimum_games` they are news, open to all."""
    rules, is_award = season.rules_in(max(weeks, default=None)), minimum_games is not None
    groups = []
    if rules.team_size > 1:
        nights = _team_nights(season, weeks)
        divided = season.has_divisions and depth.by_division
        teams = team_divisions(season.standings()) if divided else {"": list(season.standings())}
        for division, lines in teams.items():
            entrants = [
                _Entrant(
                    team.id,
                    team.name,
                    list(_highs(nights.get(team.id, []), is_award=is_award)),
                    carried_highs(team),
                )
                for team in (line.team for line in lines)
            ]
            title = division_title(division) if divided else ""
            groups.append(_lists(rules, title, entrants, of_teams=True, is_award=is_award))
    least = (minimum_games or 0) * rules.minimum_games_for_highs

    def highs_of(each: BowlerFigures) -> list[tuple[str, int, str]]:
        nights = _bowler_nights(each, weeks, least, is_award=is_award)
        question = (high_lists, tuple(weeks), least, is_award)
        return season.once_for(each.bowler.player, question, lambda: list(_highs(nights, is_award=is_award)))

    for division, members in _divisions(season.bowlers(max(weeks)), depth):
        entrants = [
            _Entrant(
                each.bowler.player,
                each.bowler.name,
                highs_of(each),
                carried_highs(each.bowler),
                _bar_on(each, rules) or _too_few(each, least),
            )
            for each in members
        ]
        groups.append(_lists(rules, division, entrants, of_teams=False, is_award=is_award))
    for lists in groups:
        by_key = {each.key: each for each in lists}
        shared = [by_key.pop(key) for key in rules.one_award_each if is_award and key in by_key]
        for together in (shared, *([each] for each in by_key.values())):
            _award(together, depth.places)
    return [each for lists in groups for each in lists if each.winners or each.left_off]


def average_lists(
    season: SeasonResult, week: int, minimum_games: int, depth: Depth = _PUBLISHED
) -> list[AwardList]:
    rules, lists = season.rules_in(week), []
    for division, members in _divisions(season.bowlers(week), depth):
        entries: dict[str, list[Entry]] = {AVERAGE: [], IMPROVED: [], POINTS: []}
        for each in members:
            bowler, average = each.bowler, each.exact_average
            barred = _bar_on(each, rules)
            entry = Entry(bowler.player, bowler.name, Fraction(each.points), barred)
            if each.points:
                entries[POINTS].append(entry)
            if average is not None:
                entry = entry._replace(reason=barred or _too_few(each, minimum_games))
                entries[AVERAGE].append(entry._replace(value=average))
                if bowler.entering_average is not None and average > bowler.entering_average:
                    entries[IMPROVED].append(entry._replace(value=average - bowler.entering_average))
        lists += [AwardList(key, division, False, _ranked(own)) for key, own in entries.items()]
    for one in lists:
        _award([one], depth.places)
    return [each for each in lists if each.winners or each.left_off]


def award_lists(
    season: SeasonResult, minimum_games: int, week: int | None = None, depth: Depth = _PUBLISHED
) -> list[AwardList]:
    """Every list, as the season stands or stood after that week."""
    through = season.last_week if week is None else week
    weeks = [number for number in season.weeks if number <= through]
    if not weeks:
        return []
    return [
        *high_lists(season, weeks, minimum_games, depth),
        *average_lists(season, through, minimum_games, depth),
    ]


def _divisions(bowlers: Sequence[BowlerFigures], depth: Depth) -> list[tuple[str, list[BowlerFigures]]]:
    groups = by_division(bowlers, lambda each: each.bowler.division if depth.by_division else "")
    return [(name or (UNDIVIDED if len(groups) > 1 else ""), members) for name, members in groups.items()]


def _too_few(figures: BowlerFigures, minimum: int) -> str:
    return f"has {counted(figures.games, 'game')} of the {minimum} needed" if figures.games < minimum else ""


def _bar_on(figures: BowlerFigures, rules: Rules) -> str:
    if rules.awards_for_substitutes or figures.bowler.team:
        return ""
    games = (score.game for night in figures.nights for score in night.scores)
    return _SUBSTITUTE if all(game.substitute for game in games) else ""


def _team_nights(season: SeasonResult, weeks: Sequence[int]) -> dict[int, list[_Night]]:
    nights: dict[int, list[_Night]] = {}
    for week in weeks:
        for match in season.weeks[week].matches:
            for side in match.sides:
                games = [game for game in side.games if game.counts]
                night = _Night(week, match, [game.scratch for game in games], [game.total for game in games])
                nights.setdefault(side.team.id, []).append(night)
    return nights


def _bowler_nights(
    figures: BowlerFigures, weeks: Sequence[int], minimum: int, *, is_award: bool
) -> Iterator[_Night]:
    too_few = _too_few(figures, minimum)
    for night in figures.nights:
        if night.week in weeks:
            scratch = night.totals or [game.total or 0 for game in _bowled(night)]
            is_barred = (
                is_award
                and not night.match.rules.awards_for_substitutes
                and any(game.substitute for game in _bowled(night))
            )
            with_handicap = [pins + night.in_force.handicap for pins in scratch]
            yield _Night(
                night.week, night.match, scratch, with_handicap, _SUBSTITUTE if is_barred else too_few
            )


def _bowled(night: BowlerNight) -> list[GameFacts]:
    return [score.game for score in night.scores if counts_in_average(score.game)]


def _lists(
    rules: Rules,
    division: str,
    entrants: Sequence[_Entrant],
    *,
    of_teams: bool,
    is_award: bool,
) -> list[AwardList]:
    entries: dict[str, list[Entry]] = {key: [] for key in high_keys(rules, of_teams=of_teams)}
    for holder, name, highs, carried, bar in entrants:
        best = {key: {bar: carried[key]} if is_award and key in carried else {} for key in HIGHS}
        for key, value, reason in highs:
            best[key][reason] = max(best[key].get(reason, value), value)
        for key, own in entries.items():
            reason, value = max(best[key].items(), key=lambda item: (item[1], not item[0]), default=("", 0))
            own += [Entry(holder, name, value, reason)] if reason and is_award else []
            own += [Entry(holder, name, best[key][""])] if "" in best[key] else []
    return [AwardList(key, division, of_teams, _ranked(own)) for key, own in entries.items()]


def _highs(nights: Iterable[_Night], *, is_award: bool) -> Iterator[tuple[str, int, str]]:
    """A list's key, a best figure for it, and any reason to leave that off: one for each reason."""
    by_reason: dict[str, list[_Night]] = {}
    for night in nights:
        if night.scratch:
            by_reason.setdefault(_left_off_for(night, is_award=is_award), []).append(night)
    for reason, own in by_reason.items():
        yield "high_game", max([pins for night in own for pins in night.scratch]), reason
        yield "high_handicap_game", max([pins for night in own for pins in night.with_handicap]), reason
        if whole := [night for night in own if _is_a_series(night)]:
            yield "high_series", max(sum(night.scratch) for night in whole), reason
            yield "high_handicap_series", max(sum(night.with_handicap) for night in whole), reason


def _left_off_for(night: _Night, *, is_award: bool) -> str:
    rules = night.match.rules
    if not rules.terms.in_averages:
        return f"week {night.week} counts for no award"
    if is_award and night.match.facts.date and not rules.awards_for_moved_matches:
        return f"week {night.week} was pre-bowled or made up"
    return night.reason


def _is_a_series(night: _Night) -> bool:
    rules = night.match.rules
    return len(night.scratch) == rules.games_per_night and not rules.terms.games


def _ranked(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-entry.value, entry.name))


def _award(lists: Sequence[AwardList], places: int) -> None:
    """Fill lists on which no one may appear twice: every first place, in order, then every second."""
    held: dict[int, str] = {}
    for place in range(1, places + 1):
        for each in lists:
            waiting = [entry for entry in each.entries if not entry.reason and entry.holder not in held]
            if waiting and len(each.winners) < place:
                level = [entry._replace(place=place) for entry in waiting if entry.value == waiting[0].value]
                each.winners += level
                held |= {entry.holder: f"is {ordinal(place)} for {TITLES[each.key]}" for entry in level}
    for each in lists:
        own = {entry.holder for entry in each.winners}
        each.entries = [
            entry
            if entry.reason or entry.holder in own
            else entry._replace(reason=held.get(entry.holder, ""), has_another=entry.holder in held)
            for entry in each.entries
        ]
