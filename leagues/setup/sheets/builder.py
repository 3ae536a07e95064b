"""Gather teams and bowlers, whatever form the sheet has, with each line's corrections and stops."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import DIVISION_LENGTH
from leagues.rules.facts import as_carried
from leagues.rules.names import name_key, one_line
from leagues.rules.settings import HIGHS, MAX_TEAMS
from leagues.setup.sheets.names import is_name, letters_of, names_substitutes
from leagues.setup.sheets.roster_kind import ROSTER, WEEK_GAMES
from leagues.setup.sheets.values import (
    LEAVE_OUT,
    MAX_PASTED,
    SUBSTITUTES,
    Aside,
    Sheet,
    SheetBowler,
    SheetLine,
    SheetTeam,
    Shown,
    digest,
)
from leagues.tables.faults import Place, refusal
from leagues.tables.figures import is_blank, number_in, whole_number
from leagues.tables.kinds import Kind
from leagues.tables.printed import Printed
from leagues.tables.questions import Questions
from scoring.errors import quoted

KEEP = "keep"
AS_PRINTED = {KEEP: "It is right as printed"}
TOO_MANY_TEAMS = f"a season can have at most {MAX_TEAMS} teams"
_SHORTEST_CUT = 8
_SHOWN = ("average", "entering", "handicap", "pins", "games", *HIGHS)


class Builder:
    """In a singles league, a bowler with no team is their own."""

    def __init__(self, *, singles: bool, answers: Mapping[str, str]) -> None:
        self.singles, self.answers = singles, answers
        self.sheet, self.questions = Sheet(), Questions(answers)
        self.team_lines: dict[int, SheetLine] = {}
        """The line that gave each team, by the team's `id`."""
        self.held_up: list[SheetLine] = []
        """Those whose average is a little above what their pins and games make."""
        self._names: dict[str, SheetTeam] = {}
        self._texts: Counter[str] = Counter()

    @property
    def ranked(self) -> list[SheetTeam]:
        return [team for team in self.sheet.teams if team.standing]

    def known_team(self, name: str, number: int | None = None) -> SheetTeam | None:
        """The team that is meant. A narrow column cuts a name short, and differently in each section."""
        if names_substitutes(name) and not (number and name_key(name) in self._names):
            return self._names.get(name_key(SUBSTITUTES))
        key = letters_of(name)
        same = [team for each, team in self._names.items() if letters_of(each) == key]
        cut = [
            team
            for team in self.ranked
            if (own := letters_of(team.name)).startswith(key) or key.startswith(own)
            if min(len(key), len(own)) >= _SHORTEST_CUT or (number and team.number == number)
        ]
        numbered = [team for team in self.ranked if number and team.number == number]
        exact = [self._names[name_key(name)]] if name_key(name) in self._names else []
        sure = [team for team in numbered if any(team is each for each in cut)]
        return next(iter(sure or exact or same or numbered or cut * (len(cut) == 1)), None)

    def team_named(self, name: str, number: int | None = None) -> SheetTeam:
        """That team, or a new one. A bare number is a team's, and 0 the substitutes'."""
        if (bare := whole_number(name)) is not None and bare < 100:
            name, number = f"Team {bare}" if bare else SUBSTITUTES, bare
        if names_substitutes(name):
            name, number = SUBSTITUTES, None
        team = self.known_team(name, number) or self.new_team(name)
        team.number = team.number or number or None
        return team

    def new_team(self, name: str, *, printed_as: str = "") -> SheetTeam:
        # The limit itself is checked at the end, when byes and the substitutes are known.
        if len(self.sheet.teams) > MAX_TEAMS + 2:
            raise refusal(TOO_MANY_TEAMS)
        team = SheetTeam(name)
        self.sheet.teams.append(team)
        for each in filter(None, (name, printed_as)):
            self._names.setdefault(name_key(each), team)
        return team

    def add_bowler(self, team: SheetTeam, name: str, cells: Mapping[str, str]) -> list[str]:
        """What is wrong with their cells, which are by role."""
        if faults := name_faults(name, cells.get("division", "")):
            return faults
        # With no games there are no highs, and a PDF's text has the week's absent scores in their place.
        has_highs = "games" not in cells or number_in(cells["games"])
        # A handicap is never stored, so `TBD` is no fault.
        has_handicap = number_in(cells.get("handicap", "")) is not None
        wanted = {role: cell for role, cell in cells.items() if has_highs or role not in HIGHS}
        figures, faults = figures_of(ROSTER, wanted if has_handicap else wanted | {"handicap": ""})
        printed_average = figures.get("average", figures.get("entering", Decimal(0)))
        is_book = any("bk" in cells.get(role, "").lower() for role in ("average", "next_average"))
        if figures.get("next_average", 0) not in (0, figures.get("average")):
            figures["average"], is_book = figures["next_average"], True
        # Programs show a missing average or high as 0.
        shown = {role: int(figures[role]) for role in _SHOWN if role in figures}
        shown = {role: it for role, it in shown.items() if it or role in ("handicap", "pins", "games")}
        scores = {
            at: cells[role] for at, role in enumerate(WEEK_GAMES, 1) if not is_blank(cells.get(role, ""))
        }
        points = {role: figures.get(role, Decimal(0)) for role in ("won", "lost") if role in cells}
        if (entry := len(self.sheet.shown) + 1) > MAX_PASTED:
            raise refusal(f"a sheet can have at most {MAX_PASTED} bowlers")
        self.sheet.shown[entry] = Shown(shown | points, is_book, scores, printed_average)
        average = shown.get("average") if is_book or "entering" not in cells else None
        team.bowlers.append(
            SheetBowler(
                entry,
                name,
                shown.get("entering") or average,
                cells.get("division", ""),
                **as_carried({role: shown[role] for role in ("pins", "games", *HIGHS) if role in shown}),
                carried_points=Decimal(0) if self.singles else figures.get("won", Decimal(0)),
            )
        )
        return faults

    def line(
        self, printed: Printed, cells: Mapping[str, str], labels: Mapping[str, str], group: str
    ) -> SheetLine:
        """A line that can be corrected, with the corrections so far. Its key does not depend on its place."""
        self._texts[printed.text] += 1
        line = SheetLine(
            digest((printed.text, self._texts[printed.text])),
            printed.place,
            printed.text,
            cells,
            labels,
            group,
        )
        typed = {
            role: one_line(self.answers[key])
            for role in labels
            if (key := line.cell_key(role)) in self.answers
        }
        line = line._replace(cells={**cells, **typed})
        self.sheet.lines.append(line)
        if self.is_left_out(line):
            self.sheet.left_out.append(line)
        return line

    def is_left_out(self, line: SheetLine) -> bool:
        return self.answers.get(line.question_key) == LEAVE_OUT

    def stop(
        self, line: SheetLine, complaints: Sequence[str], choices: Mapping[str, str], usual: str = ""
    ) -> str:
        """Stop at a line if there are complaints, and give the answer. It can always be left out."""
        if not complaints:
            return KEEP
        text = sentence(line.place, ", and ".join(complaints))
        return self.questions.ask(
            line.question_key, text, {**choices, LEAVE_OUT: "Leave it out"}, usual, line.text
        )

    def set_aside(self, printed: Printed, reason: str) -> None:
        self.sheet.asides.append(Aside(printed.place, printed.text, reason))


def sentence(place: Place | None, words: str) -> str:
    text = f"{place}: {words}." if place else f"{words}."
    return text[0].upper() + text[1:]


def figures_of(kind: Kind, cells: Mapping[str, str]) -> tuple[dict[str, Decimal], list[str]]:
    """The figures in a row's cells, and what is wrong with the cells that give none."""
    figures, faults = {}, []
    for role, cell in cells.items():
        column = kind.by_role[role]
        if column.most is None or is_blank(cell):
            continue
        if column.value(cell) is not None and not cell.startswith("###"):
            figures[role] = number_in(cell, may_be_grouped=column.is_whole) or Decimal(0)
        elif column.is_kept and (column.value(cell) is None or number_in(cells.get("games", "1"))):
            faults.append(
                f"{quoted(cell)} is not the {column.label.lower()}, from {column.least} to {column.most:,}"
            )
    return figures, faults


def name_faults(name: str, division: str = "", *, is_team: bool = False) -> list[str]:
    faults = [f"a division’s name can have at most {DIVISION_LENGTH} characters"] * (
        len(division) > DIVISION_LENGTH
    )
    if not 0 < len(name) <= NAME_LENGTH:
        return [f"a name has 1 to {NAME_LENGTH} characters", *faults]
    return faults if is_team or is_name(name) else [f"{quoted(name)} is not a bowler’s name", *faults]
