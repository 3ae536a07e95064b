"""Account for the lines that are in no roster or standings. A line of figures that nothing explains stops."""

import re

from leagues.rules.names import name_key
from leagues.setup.sheets.bowlers import add_checked, has_record
from leagues.setup.sheets.builder import Builder, figures_of, name_faults
from leagues.setup.sheets.roster_kind import BOWLER_ROLES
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
_REMARK = re.compile(r" \([a-z ]+\)")
_LONGEST_NAME = 8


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
        return any(has_record(part) and not self.is_a_list(part) for part in parts)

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
