"""A recap in blocks, a team to each. It is checked against its totals, and becomes an ordinary table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import NamedTuple

from leagues.exchange.spreadsheets import recap_lines
from leagues.exchange.spreadsheets.cells import (
    LOWEST_USUAL_SCORE,
    is_blind,
    may_be_a_surname,
    names_no_bowler,
    pins_in,
)
from leagues.exchange.spreadsheets.findings import Findings
from leagues.exchange.spreadsheets.layout import read_layout
from leagues.exchange.spreadsheets.meanings import MEANINGS, SKIP, split_tag
from leagues.exchange.spreadsheets.recap_lines import Summed, figures_in, words_in
from leagues.exchange.spreadsheets.recap_titles import nights_by_place, team_of
from leagues.exchange.spreadsheets.sections import Section
from leagues.exchange.spreadsheets.totals import are_their_totals
from leagues.exchange.spreadsheets.values import ReadOptions
from leagues.rules.facts import ABSENT, BOWLED
from leagues.rules.names import is_vacancy
from leagues.rules.settings import MAX_SCORE
from leagues.tables.faults import Fault, Place
from leagues.tables.printed import Printed, printed_lines
from leagues.tables.rows import Row, Table
from scoring.errors import quoted

_AWAY = re.compile(r"(?:^| )(?:absent|abs|blind)(?= |$)", re.IGNORECASE)
_SEX = re.compile(" [MFW]$")
_LOST_COLUMNS = "the games in this line cannot be told apart: give the PDF or the workbook itself"
_MOST_POINTS = 30
_EQUAL_GAMES = {each: MEANINGS[each] for each in (ABSENT, BOWLED, SKIP)}


class _Bowler(NamedTuple):
    place: Place
    name: str
    games: Sequence[str]
    series: str
    remark: str

    @property
    def has_equal_games(self) -> bool:
        return len(set(self.games)) == 1 and self.games[0].isdigit()


@dataclass
class _Block:
    titles: list[Printed] = field(default_factory=list)
    bowlers: list[_Bowler] = field(default_factory=list)
    totals: list[Printed] = field(default_factory=list)
    sums: list[float] = field(default_factory=list)

    def add(self, bowler: _Bowler) -> None:
        self.bowlers.append(bowler)
        self.sums = list(
            map(sum, zip_longest(self.sums, (pins_in(it) or 0 for it in bowler.games), fillvalue=0))
        )

    def adds_up_to(self, line: Printed) -> bool:
        pins = [pins_in(cell.text) for cell in line.cells]
        return any(are_their_totals(pins[at : at + len(self.sums)], self.sums) for at in range(len(pins)))


class Recap:
    """What a file holds if it is read as a recap. With no `blocks`, it is none."""

    def __init__(self, tables: Sequence[Table]) -> None:
        lines = map(recap_lines.in_runs, printed_lines(tables))
        pages = [list(page) for _, page in groupby(lines, key=lambda line: line.place.worksheet)]
        self._games = games = recap_lines.games_per_line(pages)
        self._pages = [page for page in pages if recap_lines.is_recap(page, games)]
        self._other_pages = [page for page in pages if page not in self._pages]
        self._names = {table.name if len(tables) > 1 else "": table.name for table in tables}
        lines_in_turn = [line for page in self._pages for line in recap_lines.one_across(page, games)]
        self._summed = {it.line: it for it in recap_lines.summed(lines_in_turn, games)}
        names = [words_in(line)[0].text for line in self._summed]
        self._has_sexes = sum(bool(_SEX.search(name)) for name in names) * 2 > len(names)
        self._unclear: list[Place] = []
        self.blocks = self._blocks(lines_in_turn) if len(self._summed) > 1 else []

    @property
    def has_several_blocks_on_a_page(self) -> bool:
        return len(self.blocks) > len(self._pages)

    def _blocks(self, lines: Sequence[Printed]) -> list[_Block]:
        """A block ends at its totals or, in a recap that prints none, at a line of text."""
        has_totals = any(map(self._is_too_high, lines))
        blocks, model, since = [_Block()], next(iter(self._summed.values())), list[Printed]()
        for line in lines:
            block, bowler = blocks[-1], self._bowler(line, model)
            if block.bowlers and self._is_totals(line, bowler, block):
                block.totals.append(line)
            elif bowler and not self._is_too_high(line):
                is_new_page = block.bowlers and block.bowlers[-1].place.worksheet != line.place.worksheet
                if block.totals or (block.bowlers and (since or is_new_page) and not has_totals):
                    blocks.append(block := _Block())
                block.titles += [] if block.bowlers else [it for it in since if len(figures_in(it)) < 2]
                block.add(bowler)
                model, since = self._summed.get(line, model), []
            else:
                since.append(line)
                has_games = sum(pins <= MAX_SCORE for pins in figures_in(line)) > 1
                is_not_scratch = line not in self._summed and recap_lines.summed([line], self._games)
                if has_games and (is_not_scratch or not line.is_placed):
                    self._unclear.append(line.place)
        return blocks

    def _is_too_high(self, line: Printed) -> bool:
        """Whether these can only be a team's games. A bowler's line has a sum, and as many games."""
        figures = figures_in(line)
        high = sum(pins > MAX_SCORE for pins in figures)
        return line not in self._summed and high >= self._games and high * 2 > len(figures)

    def _is_totals(self, line: Printed, bowler: _Bowler | None, block: _Block) -> bool:
        if len(figures_in(line)) < self._games:
            return False
        name = next((cell.text for cell in words_in(line)), "")
        if is_vacancy(name) or is_blind(name) or (bowler and may_be_a_surname(name)):
            return False
        if not name or names_no_bowler(name) or self._is_too_high(line):
            return True
        if block.totals and (not bowler or bowler.has_equal_games):
            return line.place.row - block.totals[-1].place.row == 1
        return len(block.bowlers) > 1 and block.adds_up_to(line)

    def _bowler(self, line: Printed, model: Summed) -> _Bowler | None:
        if not (words := [cell.text for cell in words_in(line)]):
            return None
        own = self._summed.get(line)
        *games, series = [cell.text for cell in own.cells] if own else recap_lines.under(model, line)
        untagged, tag = split_tag(words[0])
        label = f"{untagged} {ABSENT}" if tag == ABSENT else words[0]
        name, *away = [label] if is_blind(label) else _AWAY.split(label)
        remarks = [ABSENT] * bool(away) + [it for it in words[1:] if it not in games and it not in "MFW"]
        is_away = bool(away) or is_blind(name) or any(map(_AWAY.search, words[1:]))
        pins = [pins_in(cell) or 0 for cell in games]
        # A team's points add up too, but are fewer, and do not fill a bowler's columns.
        is_a_child = line.shape == model.line.shape and _MOST_POINTS < sum(pins) == pins_in(series)
        if not (name and (is_away or is_a_child or max(pins) >= LOWEST_USUAL_SCORE)):
            return None
        if names_no_bowler(name) and not (
            is_vacancy(name) or is_blind(name) or (own and may_be_a_surname(name))
        ):
            return None
        if not own and not is_away and not series and not line.is_grid and len(figures_in(line)) < 2:
            return None  # A title with a year or a lane in it.
        if recap_lines.second_name(line, self._games):
            self._unclear.append(line.place)
        name = _SEX.sub("", name) if self._has_sexes else name
        return _Bowler(line.place, name, games, series, " ".join(remarks))

    def sections(self, options: ReadOptions, findings: Findings, headed: set[str]) -> Iterator[Section]:
        """`headed` are the pages that have headings of scores, and so must not be left out unasked."""
        for name in sorted(headed - {page[0].place.worksheet for page in self._pages}):
            text = (
                f"{quoted(name)} is headed as scores are, but does not add up as the rest of the recap does."
            )
            findings.questions.ask(f"no-recap:{name}", text, {SKIP: "Leave it out"})
        findings.faults += [Fault(_LOST_COLUMNS, place) for place in self._unclear]
        findings.left_out["on pages with no recap"] += [it.place for page in self._other_pages for it in page]
        bowlers = {bowler.place for block in self.blocks for bowler in block.bowlers}
        nights = nights_by_place(self._pages, self._names, bowlers, findings.questions)
        rows: list[tuple[Place, dict[str, str]]] = []
        for block in self.blocks:
            findings.left_out["of totals"] += [line.place for line in block.totals]
            if block.totals and not any(map(block.adds_up_to, block.totals)):
                findings.odd_totals.append(block.totals[0].place)
            for place, cells in _rows(block, options, findings):
                date, week = nights[place]
                rows.append((place, {"Date": "" if options.date else date, "Week": week, **cells}))
        for worksheet, run in groupby(rows, key=lambda each: each[0].worksheet):
            page = list(run)
            headings = [key for key in page[0][1] if any(cells[key] for _, cells in page)]
            own = [Row(place.row, [cells[key] for key in headings]) for place, cells in page]
            yield Section(worksheet, (), read_layout(Row(own[0].number, headings), own, {}), own)


def _rows(block: _Block, options: ReadOptions, findings: Findings) -> Iterator[tuple[Place, dict[str, str]]]:
    names = [split_tag(bowler.name)[0] for bowler in block.bowlers]
    team = team_of(block.titles, names, block.bowlers[0].place, options, findings.questions)
    is_lineup = team and len(names) == options.team_size and not any(map(is_blind, names))
    for position, bowler in enumerate(block.bowlers, 1):
        remark = bowler.remark
        is_plain = bowler.name in names and not (names_no_bowler(bowler.name) or _AWAY.search(remark))
        # A team's totals need its absent scores, so a recap prints them, often with no mark.
        if is_plain and bowler.has_equal_games:
            text = f"{bowler.place}: every game of {quoted(bowler.name)} is {bowler.games[0]}. What are they?"
            remark = findings.questions.ask(f"equal:{bowler.name} {bowler.games[0]}", text, _EQUAL_GAMES)
        if remark == SKIP:
            findings.left_out["left out as you said"].append(bowler.place)
            continue
        games = {f"Game {number}": game for number, game in enumerate(bowler.games, 1)}
        who = {"Team": team, "Position": str(position) if is_lineup else "", "Bowler": bowler.name}
        yield bowler.place, who | games | {"Series": bowler.series, "Remarks": remark}
