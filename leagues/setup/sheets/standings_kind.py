"""The columns of the standings, and the sums that tell them apart."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median, mode

from leagues.rules.settings import MAX_CARRIED_GAMES, MAX_LINEUP, MAX_SCORE, MAX_TEAMS
from leagues.setup.sheets import both_kinds as both
from leagues.setup.sheets.both_kinds import AVERAGE, HANDICAP, PERCENT, PINS, POINTS, percent_column, points
from leagues.tables.kinds import Column, Kind, Sum, Trend

POINT_ROLES = {"won": "Points won", "lost": "Points lost", "unearned": "Points unearned"}
_MOST_PINS = MAX_CARRIED_GAMES * MAX_LINEUP * 2 * MAX_SCORE
_YEAR = "(?:ytd|year(?:todate)?|season|overall)"
_PART = r"(?:(?:1st|2nd|3rd|4th|first|second|this)?(?:half|third|quarter)|(?:segment|round)\d?)"
_WEEK = "(?:current|(?:this|last)?(?:week|wk)|today)"
_WON, _LOST = f"{POINTS}?(?:won|wins)", f"{POINTS}?(?:lost|losses)"


def _pins(role: str, label: str, spelling: str, **options: bool) -> Column:
    return Column(role, label, spelling, _MOST_PINS, least=100, **options)


# `won` and `lost` are the points that the table is ranked by. The `other` ones are the year's or a segment's.
_COLUMNS = [
    Column("team", "Team", f"{both.TEAM}|{both.BOWLER}"),
    both.DIVISION,
    Column("place", "Place", "place|plc|pl|pos|position|rank|rk|platz|puesto|#", 2 * MAX_TEAMS),
    points("won", "Points won", f"(?:total|{_YEAR}|{_PART})?(?:{_WON}|w|{POINTS}|wl)|{_YEAR}|{_PART}"),
    points("lost", "Points lost", f"(?:total|{_YEAR}|{_PART})?(?:{_LOST}|l|wl)|{_YEAR}|{_PART}"),
    percent_column("percent", "Percent won", f"(?:{_YEAR})?(?:{PERCENT})"),
    points("unearned", "Points unearned", f"unearned{POINTS}?|ue", is_rare=True),
    points("other_won", "Points won, of the year or a half", f"(?:{_YEAR}|{_PART})(?:{_WON}|{POINTS})?"),
    points("other_lost", "Points lost, of the year or a half", f"(?:{_YEAR}|{_PART})(?:{_LOST})?"),
    points(
        "earlier_won", "Points won in an earlier half", f"{_PART}{_WON}", is_kept=False, needs_heading=True
    ),
    points(
        "earlier_lost",
        "Points lost in an earlier half",
        f"{_PART}{_LOST}",
        is_kept=False,
        needs_heading=True,
    ),
    percent_column("other_percent", "Percent, of the year or a half", f"(?:{_YEAR}|{_PART})(?:{PERCENT})"),
    points("week_won", "The week’s points won", f"{_WEEK}(?:{_WON}|{POINTS})?", is_kept=False),
    points("week_lost", "The week’s points lost", f"{_WEEK}(?:{_LOST})?", is_kept=False, needs_heading=True),
    points("previous_won", "Points before the week", f"prev(?:ious)?(?:{_WON}|{POINTS})", is_kept=False),
    points("total", "Points in all", f"(?:total)?{POINTS}", needs_heading=True),
    points("bonus", "Bonus points", f"bonus{POINTS}?", needs_heading=True),
    points("games_won", "Games won", "(?:games|gms)won|wins", needs_heading=True),
    points("games_lost", "Games lost", "(?:games|gms)lost|losses", is_kept=False, needs_heading=True),
    _pins(
        "scratch_pins",
        "Scratch pins",
        f"(?:total)?(?:scratch|scr)(?:{PINS}|total)?|{PINS}(?:scratch|scr)|pinss",
    ),
    _pins(
        "handicap_pins",
        "Pins with handicap",
        rf"(?:total)?{PINS}(?:\+|with|w|plus){HANDICAP}|{HANDICAP}{PINS}|{PINS}h",
    ),
    _pins("pins", "Pins, with or without handicap", f"(?:total|tot)?{PINS}"),
    _pins("week_pins", "The week’s pins", f"{_WEEK}{PINS}", is_kept=False, needs_heading=True),
    *both.high_columns(MAX_LINEUP),
    Column(
        "average",
        "Team average",
        f"(?:team)?{AVERAGE}",
        MAX_LINEUP * MAX_SCORE,
        50,
        is_whole=False,
        is_kept=False,
    ),
    Column("number", "Team number", f"{both.TEAM_NUMBER}|#|no|nr|tm|team", MAX_TEAMS + 1),
]
_IGNORED = (
    f"lanes?|move|games|gms|(?:team)?{HANDICAP}|(?:{HANDICAP})?(?:total|[1-6])|g[1-6]"
    f"|(?:{POINTS}|games)?(?:behind|back)|gb|ties?|tied"
)


def _count_up(places: Sequence[float]) -> list[bool]:
    """Places start at 1, and go up by one, but for ties and where a division starts."""
    return [
        places[0] == 1,
        *(
            two == 1 or one <= two <= one + 1 + (at > 0 and places[at - 1] == one) * 3
            for at, (one, two) in enumerate(pairwise(places))
        ),
    ]


def _fall(won: Sequence[float]) -> list[bool]:
    return [one > two for one, two in pairwise(won) if one != two]


def _follow_places(places: Sequence[float], won: Sequence[float]) -> list[bool]:
    rows = pairwise(zip(places, won, strict=True))
    return [one[1] > two[1] for one, two in rows if one[0] < two[0] and one[1] != two[1]]


def _add_up_alike(won: Sequence[float], lost: Sequence[float]) -> list[bool]:
    """Each team has bowled for as many points, give or take a match."""
    totals = [total for total in map(sum, zip(won, lost, strict=True)) if total]
    if len(set(won)) < 2 or not totals:
        return []
    usual, times = Counter(totals).most_common(1)[0]
    return [total == usual and times > 1 for total in totals] + [
        abs(total - usual) <= usual / 8 for total in totals
    ]


def _make_up_the_rest(
    won: Sequence[float], lost: Sequence[float], unearned: Sequence[float]
) -> list[bool | None]:
    """Few teams have any unearned points. They are either among those lost, or what those lack."""
    teams = [row for row in zip(won, lost, unearned, strict=True) if any(row)]
    usual = mode([one + two for one, two, more in teams if not more] or [0])
    rows = [row for row in teams if row[2]]
    among_lost = True if len(rows) * 2 <= len(won) else None
    return [
        sum(row) == usual or (row[0] + row[1] == usual and row[2] <= row[1] and among_lost) for row in rows
    ]


def _are_among_the_lost(lost: Sequence[float], unearned: Sequence[float]) -> list[bool]:
    rows = [(all_lost, some) for all_lost, some in zip(lost, unearned, strict=True) if all_lost]
    return [some * 4 <= all_lost for all_lost, some in rows] if sum(not some for _, some in rows) > 1 else []


def _are_in_step(pins: Sequence[float], averages: Sequence[float]) -> list[bool]:
    games = [each / average for each, average in zip(pins, averages, strict=True) if average and each]
    usual = median(games or [1])
    return [each > 1.5 and abs(each / usual - 1) < 0.08 for each in games]


def _includes(one: float, other: float) -> bool | None:
    return one <= other < 3 * one if one and other else None


def _are_reversed(fewer: Sequence[float], more: Sequence[float]) -> list[bool]:
    """Pins that may or may not have handicap lie between the other two. That alone tells nothing for them."""
    return [False for one, other in zip(fewer, more, strict=True) if one > other > 0]


def _outgrow(pins: float, series: float) -> bool | None:
    return pins >= series if pins and series else None


STANDINGS = Kind(
    _COLUMNS,
    sums=[
        Sum(
            ("won", "lost", "percent"),
            both.is_percent,
            5,
            "the points do not make this percent",
            also=("unearned",),
        ),
        Sum(
            ("other_won", "other_lost", "other_percent"),
            both.is_percent,
            4,
            "the points of the year or half do not make their percent",
            also=("unearned",),
        ),
        Sum(
            ("won", "week_won", "previous_won"),
            lambda won, week, before: won == week + before,
            6,
            "the week’s points and those before it do not make the total",
        ),
        *(
            Sum((role, f"earlier_{role}", f"other_{role}"), lambda now, before, year: now + before == year, 3)
            for role in ("won", "lost")
        ),
        Sum(("lost", "unearned"), lambda lost, unearned: lost > 0 or not unearned, 0),
        Sum(("won", "total"), lambda won, total: total >= won, 2),
        Sum(("scratch_pins", "handicap_pins"), _includes, 5),
        *(
            Sum((pins, high), _outgrow, 0.7)
            for pins in ("scratch_pins", "handicap_pins", "pins")
            for high in ("high_series", "high_handicap_series")
        ),
        Sum(("pins", "week_pins"), _outgrow, 1),
        *both.HIGH_SUMS,
    ],
    trends=[
        Trend(("team",), lambda names: [len(it) > 1 and names.count(it) < 4 for it in names], 3, usually=0.5),
        Trend(("place",), _count_up, 3),
        Trend(("won",), _fall, 2, usually=0.5),
        Trend(("place", "won"), _follow_places, 4),
        Trend(("won", "lost"), _add_up_alike, 6, usually=0.4),
        Trend(("other_won", "other_lost"), _add_up_alike, 4, usually=0.4),
        Trend(("week_won", "week_lost"), _add_up_alike, 4, usually=0.4),
        Trend(("won", "lost", "unearned"), _make_up_the_rest, 3, usually=0.5),
        # This gains just less than an unknown heading costs, so a column that fits it is asked about.
        Trend(("lost", "unearned"), _are_among_the_lost, 0.95),
        *both.HIGH_TRENDS,
        Trend(("pins",), lambda column: [each > 1000 for each in column if each], 1.6),
        Trend(("scratch_pins", "pins"), _are_reversed, 5),
        Trend(("pins", "handicap_pins"), _are_reversed, 5),
        Trend(("scratch_pins", "average"), _are_in_step, 1.8, usually=0.4),
        Trend(
            ("number",),
            lambda column: [0 < each not in column[:at] for at, each in enumerate(column)],
            1.6,
            usually=0.95,
        ),
    ],
    ignored=_IGNORED,
)
TEAM_ROLES = {column.role: column.label for column in _COLUMNS}
