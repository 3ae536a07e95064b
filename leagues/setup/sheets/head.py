"""What stands round a sheet's tables: the head of each page, and the lane assignments."""

import calendar
import datetime
import re
from collections.abc import Sequence
from itertools import groupby, islice, pairwise, takewhile
from statistics import median, mode

from leagues.models.players import NAME_LENGTH
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_WEEKS
from leagues.setup.sheets.values import Head, Sheet
from leagues.tables.dates import date_in_title, readings
from leagues.tables.printed import Printed

_WEEK = re.compile(r"(?i)\b(?:week|wk)\.? ?#?(\d\d?)\b(?![./-]\d)(?: of (\d\d?)\b)?")
_PAGE = re.compile(r"(?i)\bpage \d+(?: of \d+)?")
_ADDRESS = re.compile("(?:https?|file)://")
_TIME = re.compile(r"(?i)\b(\d\d?):([0-5]\d) ?(?:([ap])\.?m\b\.?)?")
_DAYS = [name.lower() for name in calendar.day_name]
_PAIR = re.compile(r"(?<![\d./])(\d{1,3}) ?[-–] ?(\d{1,3})(?![\d./])")
_HEAD_LINES, _TOP_LINES = 8, 4
# A high series is about this share of as many high games.
_SERIES_SHARE = 0.9


def page_heads(lines: Sequence[Printed]) -> list[Printed]:
    """The lines that head or foot a page, with any among them or just below that repeat part of one."""
    marked = {line for line in lines if _is_marked(line)}
    texts = "\n".join({line.text for line in marked})
    below = {line for above, line in pairwise(lines) if above in marked and line.text in texts}
    for _, page in groupby(lines, key=lambda line: line.place.worksheet):
        top = list(takewhile(lambda line: "nnn" not in line.shape, islice(page, _TOP_LINES)))
        while top and (top[-1] not in marked or not top[-1].is_exact):
            top.pop()
        marked.update(top)
    return [line for line in lines if line in marked or (line in below and not line.has_figures)]


def _is_marked(line: Printed) -> bool:
    week, time = _WEEK.search(line.text), _TIME.search(line.text)
    is_marked = (
        _PAGE.search(line.text) or _ADDRESS.match(line.text) or (week and week[2]) or (time and time[3])
    )
    return bool(is_marked) and "nnn" not in line.shape and not (line.is_grid and line.has_figures)


def lane_assignments(lines: Sequence[Printed]) -> list[Printed]:
    """From each row of lanes, such as `1-2 3-4 5-6`, down to the last week below it."""
    found: list[Printed] = []
    for at, line in enumerate(lines):
        pairs = [(int(odd), int(even)) for odd, even in _PAIR.findall(line.text)]
        is_lanes = len(pairs) > 1 and all(
            pair == (pairs[0][0] + 2 * n, pairs[0][0] + 2 * n + 1) for n, pair in enumerate(pairs)
        )
        if not is_lanes or line in found or re.search(r"\d", _PAIR.sub("", line.text)):
            continue
        last = at
        for below, week in enumerate(lines[at + 1 : at + 3 * MAX_WEEKS], at + 1):
            teams = len(re.findall(r"(?<![\d./])\d\d?(?![\d./])", week.text))
            is_week = 2 * len(pairs) - 2 <= teams <= 2 * len(pairs) + 3 and not re.search(
                r"(?<![\d./])\d{3}(?![\d./])", week.text
            )
            if (is_week and teams > 2) or "position round" in week.text.lower():
                last = below
            elif below > last + 3 or (week.has_figures and not date_in_title(week.text)):
                break
        found += lines[at : last + 1] if last > at else []
    return found


def head_of(lines: Sequence[Printed], sheet: Sheet) -> Head:
    """`lines` are those outside the tables."""
    top = [line for line in lines if line.place.worksheet == lines[0].place.worksheet][:_HEAD_LINES]
    at, named = next(
        ((at, found) for at, line in enumerate(lines) if (found := _WEEK.search(line.text))), (0, None)
    )
    near = [*lines[at : at + 3], *lines[max(at - 2, 0) : at]] if named else top
    week = _week_bowled(int(named[1]), sheet) if named else None
    date = _date(near, top)
    if date and named and week:
        date += datetime.timedelta(weeks=week + 1 - int(named[1]))
    weeks = int(named[2]) if named and named[2] and int(named[2]) <= MAX_WEEKS else None
    return Head(_league(top), _time(top), week, weeks, date if week else None)


def _league(top: Sequence[Printed]) -> str:
    for phrase in (phrase for line in top for phrase in line.phrases):
        text = _PAGE.sub("", _WEEK.sub("", phrase.text))
        text = " ".join(text.replace(date_in_title(text), "").split()).strip(" ,-–·*")
        if re.search(r"[^\W\d]{3}", text) and not _TIME.search(text) and text.lower() not in _DAYS:
            return (
                "" if re.search(r"(?i)^(?:team |league )?(?:standings|rosters)", text) else text[:NAME_LENGTH]
            )
    return ""


def _time(top: Sequence[Printed]) -> datetime.time | None:
    """The time beside a page's number is when it was printed."""
    for found in (_TIME.search(line.text) for line in top if not _PAGE.search(line.text)):
        if found and int(found[1]) < 24 and (found[3] or int(found[1]) > 12):
            hour = int(found[1]) % 12 + 12 * (found[3].lower() == "p") if found[3] else int(found[1])
            return datetime.time(hour, int(found[2]))
    return None


def _date(near: Sequence[Printed], top: Sequence[Printed]) -> datetime.date | None:
    """The league's night settles whether the day or the month comes first."""
    text = next(filter(None, (date_in_title(line.text) for line in near)), "")
    dates = {date for order, date in readings(text).items() if order != "ymd"}
    words = " ".join(line.text for line in top).lower()
    if nights := [day for day, name in enumerate(_DAYS) if name in words]:
        dates = {date for date in dates if date.weekday() in nights}
    return dates.pop() if len(dates) == 1 else None


def _week_bowled(named: int, sheet: Sheet) -> int | None:
    """Some sheets name the coming week, and others the one just bowled. The games and points tell which."""
    most = max((bowler.carried_games for bowler in sheet.bowlers), default=0)
    teams = [team.year or team.standing for team in sheet.teams if team.standing]
    totals = [each["won"] + each.get("lost", 0) + each.get("unearned", 0) for each in teams if "won" in each]
    has_lost = any("lost" in each for each in teams)
    points = mode(totals) if has_lost else round(2 * sum(totals) / len(totals)) if totals else 0
    ratios = [
        each.carried_high_series / each.carried_high_game
        for each in sheet.bowlers
        if each.carried_high_game and each.carried_high_series
    ]
    ratios += [
        float(each["high_series"] / each["high_game"])
        for each in teams
        if each.get("high_game") and each.get("high_series")
    ]
    lengths = [round(median(ratios) / _SERIES_SHARE)] if ratios else range(2, MAX_GAMES_A_NIGHT + 1)

    def evidence(weeks: int) -> int:
        return 2 * any(most == weeks * games for games in lengths) + bool(points and not points % weeks)

    weeks = sorted((each for each in (named, named - 1) if 0 < each < MAX_WEEKS), key=evidence)
    if len(weeks) > 1 and evidence(weeks[0]) == evidence(weeks[1]):
        return None
    return weeks[-1] if weeks else None
