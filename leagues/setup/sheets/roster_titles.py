"""What a roster's lines of words could be: a team's name, another section's title, or prose."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from leagues.rules.names import is_vacancy
from leagues.setup.sheets.builder import Builder
from leagues.setup.sheets.names import (
    NUMBER_AFTER,
    is_name,
    is_totals,
    letters_of,
    names_substitutes,
    team_in,
)
from leagues.setup.sheets.values import SheetLine, SheetTeam
from leagues.tables.figures import whole_number
from leagues.tables.printed import Block, Printed

SECTION = re.compile(
    r"(?i)\b(?:rosters?|standings|(?<!of )averages|scores|leaders|statistics|most improved|achievements"
    r"|high (?:average|game|series)|week \d+|page \d+)\b"
)
_NO_TEAM = re.compile(r"(?i)^(?:z )?(?:men|women|boys|girls)$|: ")
_ANOTHER_LIST = re.compile(r"(?i)\b(?:high averages?|leaders|most improved)\b")
_LONGEST_NAME = 5


class Title(NamedTuple):
    """A line read as a team's name and number, with that team if it is known."""

    name: str
    number: int | None
    team: SheetTeam | None


class Titles:
    """`names` are what the lines have in the column of names. `times` counts each text on the whole sheet."""

    def __init__(
        self, block: Block, names: Mapping[Printed, str], builder: Builder, times: Counter[str]
    ) -> None:
        self._block, self._names, self._builder, self._times = block, names, builder, times
        self._has_small_letters = any(
            it and not it.isupper() for line, it in names.items() if line.has_figures
        )

    def read(self, line: Printed) -> Title:
        builder = self._builder
        text = line.text if line.is_numbered else self._names.get(line) or line.text
        name, number = team_in(text)
        # `Fast Lane 2` may be all of a name.
        whole, _ = team_in(text, has_details=False)
        name = whole if any(each.name == whole for each in builder.ranked) else name
        team = builder.known_team(name, number) if name else None
        # Once a team has its bowlers, its number alone may begin a note: `2 - No bowling next week`.
        if team and team.bowlers and team is not builder.known_team(name):
            return Title(name, None, None)
        return Title(name, number, team) if number else self._with_bare_number(name, team)

    def _with_bare_number(self, name: str, team: SheetTeam | None) -> Title:
        """`Otters # 2` and `2 Otters` may be whole names, so only the standings can tell."""
        after = NUMBER_AFTER.fullmatch(name)
        for each in self._builder.ranked:
            if after and (each.name, each.number) == (after[1], int(after[2])):
                return Title(each.name, each.number, each)
        first, _, rest = name.partition(" ")
        number = whole_number(first) or 0
        if not team and 0 < number < 100 and (team := self._builder.known_team(rest)):
            return Title(rest, number, team)
        return Title(name, None, team)

    def style_of(self, line: Printed) -> str:
        """What marks a line as a team's name, if anything does."""
        name, number, team = self.read(line)
        if names_substitutes(name):
            return "known"
        if self._builder.singles:
            return ""
        if team or number or (line.text != name and not line.is_numbered and len(line.phrases) == 1):
            return "known" if team else "numbered"
        return "capitals" if name.isupper() and self._has_small_letters and not is_vacancy(name) else ""

    def could_be_name(self, line: Printed) -> bool:
        """A page's head comes back on each page, and one word over all the names only says `Name`."""
        name = self.read(line).name
        if not is_name(name) or is_totals(name) or line.has_figures or SECTION.search(name):
            return False
        if _NO_TEAM.search(name) or (self._times[line.text] > 1 and not is_vacancy(name)):
            return False
        return self._block.has_captions if line.is_caption else not is_prose(line, name)


def starts_another_list(line: Printed) -> bool:
    return _ANOTHER_LIST.search(line.text) is not None and not line.is_prose


def is_prose(line: Printed, words: str) -> bool:
    return len(words.split()) > _LONGEST_NAME or line.is_prose


def as_titled(team: SheetTeam, name: str, number: int | None, builder: Builder) -> SheetTeam:
    """A roster's title has the team's true number, and more of a name that the standings cut short."""
    line: SheetLine | None = builder.team_lines.get(id(team))
    corrected = [role for role in ("team", "number") if line and line.cell_key(role) in builder.answers]
    if "number" not in corrected and not team.is_substitutes:
        team.number = number or team.number
    may_be_cut = len(team.name) * 2 > max((len(each.name) for each in builder.ranked), default=0)
    is_longer = letters_of(name).startswith(letters_of(team.name))
    if "team" not in corrected and not team.is_substitutes and may_be_cut and is_longer:
        team.name = max(team.name, name, key=len)
    return team
