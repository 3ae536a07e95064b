"""Account for the lines that are in no roster or standings. A line of figures that nothing explains stops."""

import re
from collections.abc import Sequence
from decimal import Decimal

from leagues.rules.facts import as_carried
from leagues.rules.names import name_key
from leagues.setup.sheets.bowlers import add_checked, records_in
from leagues.setup.sheets.builder import Builder, figures_of, name_faults
from leagues.setup.sheets.roster_kind import BOWLER_ROLES, ROSTER
from leagues.setup.sheets.standings_kind import STANDINGS
from leagues.setup.sheets.values import SheetLine
from leagues.tables.dates import date_in_title
from leagues.tables.figures import is_figure
from leagues.tables.printed import Printed

_LABELS = {role: BOWLER_ROLES[role] for role in ("name", "team", "average", "pins", "games")} | {
    "won": "A team’s points won",
    "lost": "A team’s points lost",
}
_UNREAD = "this line of figures was not read. Type what it says, or leave it out"
_SEASON_HIGHS = re.compile(r"(?i)\b(?:season|year|ytd)\b.*\bhigh|\bhigh.*\b(?:season|year)\b")
_OTHER_SECTION = re.compile(r"(?i)\b(?:week|top|rosters?|averages?|improved|standings|achievements)\b")
_HIGH = re.compile(r"\b(scratch|handicap|hdcp) (game|series)\b", re.IGNORECASE)
_LEADER = re.compile(r"(\d,?\d{2,3}) (.+?)(?= \d,?\d{2,3} |$)")
_LABELLED_LEADER = re.compile(
    rf"(?:{_HIGH.pattern}|\bhigh average|\bmost improved):? \+?\d[\d,.]+ \S*[^\W\d]", re.IGNORECASE
)
_FRACTIONAL_LEADERS = re.compile(r"\D*(?:\+?\d+\.\d+ [^\d]{3,}){2,6}")
_TIE = re.compile(r"\+?\d[\d,.]{2,} .*\D")
_REMARK = re.compile(r" \([a-z ]+\)")
_LONGEST_NAME = 8


def leader_lines(lines: Sequence[Printed]) -> list[Printed]:
    """Such as `Scratch Game 278 Ann Lee 266 Cy Fox`, and the ties below it. They could pass for headings."""
    found: list[Printed] = []
    for above, line in zip([None, *lines], lines, strict=False):
        is_tie = found and above is found[-1] and _TIE.fullmatch(line.text) and "nn" not in line.shape
        is_list = _LABELLED_LEADER.search(line.text) or _FRACTIONAL_LEADERS.fullmatch(line.text)
        if (is_tie or is_list) and "nnn" not in line.shape:
            found.append(line)
    return found


def _is_a_note(line: Printed) -> bool:
    is_marked = date_in_title(line.text) or line.is_business
    is_wordy = line.shape.count("w") > 2 * line.shape.count("n") + 3
    return is_wordy or (bool(is_marked) and "nnn" not in line.shape)


class Leftovers:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        sheet = builder.sheet
        self._names = {name_key(each.name) for each in sheet.bowlers}
        # Until the standings are read, a team's figures may be those.
        if builder.ranked:
            self._names |= {name_key(each.name) for each in sheet.teams}
            self._names |= {name_key(line.cells.get("team", "")) for line in sheet.lines} - {""}

    def is_a_list(self, line: Printed) -> bool:
        """Whether it names again those who were read. A row with one name must have no other words."""
        words = _REMARK.sub("", line.text).split()
        spans = [
            words[start:end]
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1)
            if name_key(" ".join(words[start:end])) in self._names
        ]
        if not re.fullmatch("[n-]*w+[n-]{3,}", line.shape):
            return bool(spans)
        return any(all(word in span or is_figure(word) for word in words) for span in spans)

    def _has_unread_bowler(self, line: Printed) -> bool:
        """Whether words that name nobody have pins, games and an average after them."""
        runs = (slice(*found.span()) for found in re.finditer("w+[n-]{3,}", line.shape))
        parts = (line.part(line.cells[run]) for run in runs)
        return any(records_in(part) and not self.is_a_list(part) for part in parts)

    def account_for(self, line: Printed, *, is_in_a_night: bool) -> None:
        builder = self._builder
        if not line.has_figures:
            builder.set_aside(
                line,
                "a list of leaders" if "n" in line.shape and self.is_a_list(line) else "a title or a note",
            )
        elif is_in_a_night:
            builder.set_aside(line, "one night’s scores")
        elif self.is_a_list(line) and not self._has_unread_bowler(line):
            builder.set_aside(line, "a list of leaders or results")
        elif _is_a_note(line):
            builder.set_aside(line, "a title or a note")
        else:
            self._stop_at(builder.line(line, {}, _LABELS, "Not read"))

    def _stop_at(self, line: SheetLine) -> None:
        builder = self._builder
        cells = {role: cell for role, cell in line.cells.items() if cell}
        if builder.is_left_out(line):
            return
        if "team" not in cells or not {"name", "won"} & cells.keys():
            builder.stop(line, [_UNREAD], {})
            return
        team, faults = builder.team_named(cells["team"]), name_faults(cells["team"], is_team=True)
        if "name" in cells:
            add_checked(line, team, cells, builder)
        else:
            team.standing, more = figures_of(
                STANDINGS, {role: cells.get(role, "") for role in ("won", "lost")}
            )
            builder.stop(line, faults + more, {})

    def take_highs(self, lines: Sequence[Printed]) -> None:
        """The season's lists give the highs that a table has no column for: `Scratch Game 278 Ann Lee`."""
        is_season, key = False, ""
        for line in lines:
            if _SEASON_HIGHS.search(line.text) or (
                "n" not in line.shape and _OTHER_SECTION.search(line.text)
            ):
                is_season, key = bool(_SEASON_HIGHS.search(line.text)), ""
            rest = line.text
            if found := _HIGH.search(line.text):
                key = f"high_{'handicap_' * (found[1].lower() != 'scratch')}{found[2].lower()}"
                rest = line.text[found.end() :].lstrip(": ")
            leaders = list(_LEADER.finditer(rest)) if _LEADER.match(rest) else []
            key = key if leaders else ""
            for leader in leaders if is_season and key else ():
                self._give_high(name_key(leader[2]), key, int(leader[1].replace(",", "")))

    def _give_high(self, name: str, key: str, pins: int) -> None:
        sheet = self._builder.sheet
        for team in self._builder.ranked:
            if name_key(team.name) == name and STANDINGS.by_role[key].value(str(pins)):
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
