"""A sheet's lists of leaders, which hold the season's highs."""

import re
from collections.abc import Sequence
from decimal import Decimal

from leagues.rules.facts import as_carried
from leagues.rules.names import name_key
from leagues.setup.sheets.roster_kind import ROSTER
from leagues.setup.sheets.standings_kind import STANDINGS
from leagues.setup.sheets.values import Sheet
from leagues.tables.printed import Printed

_SEASON_HIGHS = re.compile(r"(?i)\b(?:season|year|ytd)\b.*\bhigh|\bhigh.*\b(?:season|year)\b")
_OTHER_SECTION = re.compile(r"(?i)\b(?:week|top|rosters?|averages?|improved|standings|achievements)\b")
_HIGH = re.compile(r"\b(scratch|handicap|hdcp) (game|series)\b", re.IGNORECASE)
_LEADER = re.compile(r"(\d,?\d{2,3}) (.+?)(?= \d,?\d{2,3} |$)")
_LABELLED_LEADER = re.compile(
    rf"(?:{_HIGH.pattern}|\bhigh average|\bmost improved):? \+?\d[\d,.]+ \S*[^\W\d]", re.IGNORECASE
)
_FRACTIONAL_LEADERS = re.compile(r"\D*(?:\+?\d+\.\d+ [^\d]{3,}){2,6}")
_TIE = re.compile(r"\+?\d[\d,.]{2,} .*\D")


def leader_lines(lines: Sequence[Printed]) -> list[Printed]:
    """Such as `Scratch Game 278 Ann Lee 266 Cy Fox`, and the ties below it. They could pass for headings."""
    found: list[Printed] = []
    for above, line in zip([None, *lines], lines, strict=False):
        is_tie = found and above is found[-1] and _TIE.fullmatch(line.text) and "nn" not in line.shape
        is_list = _LABELLED_LEADER.search(line.text) or _FRACTIONAL_LEADERS.fullmatch(line.text)
        if (is_tie or is_list) and "nnn" not in line.shape:
            found.append(line)
    return found


def take_highs(lines: Sequence[Printed], sheet: Sheet) -> None:
    """The season's lists give the highs that a table has no column for: `Scratch Game 278 Ann Lee`."""
    is_season, key = False, ""
    for line in lines:
        if _SEASON_HIGHS.search(line.text) or ("n" not in line.shape and _OTHER_SECTION.search(line.text)):
            is_season, key = bool(_SEASON_HIGHS.search(line.text)), ""
        rest = line.text
        if found := _HIGH.search(line.text):
            key = f"high_{'handicap_' * (found[1].lower() != 'scratch')}{found[2].lower()}"
            rest = line.text[found.end() :].lstrip(": ")
        leaders = list(_LEADER.finditer(rest)) if _LEADER.match(rest) else []
        key = key if leaders else ""
        for leader in leaders if is_season and key else ():
            _give_high(sheet, name_key(leader[2]), key, int(leader[1].replace(",", "")))


def _give_high(sheet: Sheet, name: str, key: str, pins: int) -> None:
    for team in sheet.teams:
        if team.standing and name_key(team.name) == name and STANDINGS.by_role[key].value(str(pins)):
            team.standing.setdefault(key, Decimal(pins))
    found = [
        (team, at)
        for team in sheet.teams
        for at, each in enumerate(team.bowlers)
        if name_key(each.name) == name
    ]
    for team, at in found if len(found) == 1 and ROSTER.by_role[key].value(str(pins)) else ():
        bowler = team.bowlers[at]
        if bowler.carried_games and not getattr(bowler, f"carried_{key}"):
            team.bowlers[at] = bowler._replace(**as_carried({key: pins}))
            shown = sheet.shown[bowler.entry]
            sheet.shown[bowler.entry] = shown._replace(figures={**shown.figures, key: pins})
