"""Whether the season is split, where its segments start, and whose each total on the sheet is."""

from collections.abc import Collection
from statistics import mean

from leagues.moving.draft.findings import Finding, one_of
from leagues.moving.draft.night import games_in_pins
from leagues.moving.draft.periods import SEGMENT, YEAR, contested, printed, prints_twice, ranked
from leagues.rules.points import format_points
from leagues.rules.settings import Rules
from leagues.rules.wording.phrases import counted, listed
from leagues.setup.sheets import Sheet

_SHORTEST = 6
_MOST_OFF = 0.15
_PERIODS = {"This half or segment": SEGMENT, "The whole year": YEAR}


def has_earlier_segment(sheet: Sheet) -> bool:
    return any(len({figures.get("won", 0) for figures in printed(team)}) > 1 for team in sheet.teams)


def find_restarts(sheet: Sheet, week: int, weeks: int, rules: Rules) -> Finding:
    """`weeks` is the length of the season, or 0 if that is not known."""
    nights = _segment_nights(sheet, week, rules)
    if 0 < nights < week:
        start = week - nights + 1
        points = format_points(contested([printed(team).segment for team in ranked(sheet)]))
        ways = [[start]]
        for length in range(start - 1, max(nights, _SHORTEST) - 1, -1):
            if (start - 1) % length == 0:
                ways += [[*range(1 + length, start + 1, length)], _every(length, weeks, at_least=start)]
        how = f"{points} points is {counted(nights, 'week')} of bowling, so points restarted in week {start}."
        # One table can also be short of points because nights were lost.
        options = _options(ways if has_earlier_segment(sheet) else [*ways, []])
        return one_of(how, options) if weeks else Finding(how, options)
    ways = [_every(weeks // parts, weeks) for parts in (2, 3, 4) if weeks // parts >= max(week, _SHORTEST)]
    if prints_twice(sheet, "won"):
        return Finding("The sheet has a half or segment and the year to date.", _options(ways))
    if not nights:
        return Finding("The teams’ points do not show it.", _options([[], *ways]))
    if weeks and not ways:
        return one_of(f"The points cover all {counted(week, 'week')} so far.", _options([[]]))
    return Finding("The points have not restarted so far, but they could later.", _options([[], *ways]))


def restarts_in_words(restarts: Collection[int]) -> str:
    weeks = listed([str(each) for each in sorted(restarts)])
    return (
        f"Points restart in week{'s' * (len(restarts) > 1)} {weeks}"
        if restarts
        else "No: points never restart"
    )


def find_period(sheet: Sheet, kind: str, week: int, rules: Rules) -> Finding:
    """By how many weeks it would take to gather so many. `kind` is a key of TOTALS."""
    options = {words: {kind: period} for words, period in _PERIODS.items()}
    nights = _nights_of(sheet, kind, rules)
    lengths = {SEGMENT: _segment_nights(sheet, week, rules), YEAR: week}
    fitting = [
        words
        for words, period in _PERIODS.items()
        if abs(nights - lengths[period]) < _MOST_OFF * lengths[period]
        and (period == YEAR or lengths[SEGMENT] < week)
    ]
    how = (
        f"They look like the total of about {counted(round(nights), 'week')}."
        if nights
        else "The sheet does not show it."
    )
    return Finding(how, options, fitting[0] if len(fitting) == 1 else "")


def _nights_of(sheet: Sheet, kind: str, rules: Rules) -> float:
    if kind == "pins":
        return games_in_pins(sheet, rules) / rules.team_size / rules.games_per_night
    tables = [{**printed(team).year, **printed(team).segment} for team in ranked(sheet)]
    if kind == "games_won":
        return 2 * mean(float(figures.get(kind, 0)) for figures in tables) / rules.games_per_night
    return float(contested(tables) / rules.points_on_offer) if rules.points_on_offer else 0


def _segment_nights(sheet: Sheet, week: int, rules: Rules) -> int:
    """The weeks in the sheet's shorter table, or 0. Beside the year's, it needs no rule to tell."""
    if has_earlier_segment(sheet):
        segment, year = (contested(tables) for tables in zip(*map(printed, ranked(sheet)), strict=True))
        return round(week * segment / year) if year else 0
    return min(round(_nights_of(sheet, "points", rules)), week)


def _every(length: int, weeks: int, *, at_least: int = 0) -> list[int]:
    """A few weeks that are left over at the end are no segment."""
    return list(range(1 + length, max(weeks + 1 - length // 2, at_least) + 1, length))


def _options(ways: list[list[int]]) -> dict[str, dict[str, list[int]]]:
    return {restarts_in_words(way): {"restarts": way} for way in ways}
