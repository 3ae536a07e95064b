"""Work down a table: tell games from titles and totals, and give each its bowler and date."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

from leagues.exchange.spreadsheets import cells
from leagues.exchange.spreadsheets.baker import (
    BAKER,
    NOT_FOR_A_SEASON,
    Throwers,
    count_people,
    is_taken_in_turn,
)
from leagues.exchange.spreadsheets.checks import check_figures
from leagues.exchange.spreadsheets.findings import BowlerScores, Findings, Scores, Who
from leagues.exchange.spreadsheets.games import GameReader
from leagues.exchange.spreadsheets.meanings import SKIP, Meanings, are_all_equal, split_tag
from leagues.exchange.spreadsheets.nights import Stated
from leagues.exchange.spreadsheets.sections import Section
from leagues.exchange.spreadsheets.side_columns import YES
from leagues.exchange.spreadsheets.totals import Fit, RunningSums
from leagues.exchange.spreadsheets.values import ReadOptions, Score
from leagues.rules.facts import ABSENT, AWAY, DUMMY, VACANT
from leagues.rules.names import is_vacancy
from leagues.tables.dates import date_in_title, readings
from leagues.tables.faults import BadCell, Fault, Place, refusal
from leagues.tables.figures import is_blank, number_in
from leagues.tables.rows import Row
from scoring.errors import quoted

_DITTO = ('"', "''", "〃", "ditto")
_MOST_FAULTS = 10_000
_ROW_CHOICES = {"averages": "Averages or highs: leave such rows out", "games": "Games"}
_Value = TypeVar("_Value")


class RowReader:
    """Reads the rows under one row of headings, in order."""

    def __init__(self, section: Section, options: ReadOptions, findings: Findings) -> None:
        self._worksheet, titles, layout, rows = section
        self._layout, self._at, self._games = layout, layout.at, GameReader(layout)
        self._options, self._findings = options, findings
        self._throwers = Throwers(layout)
        self._ball_names = self._throwers.columns
        self._has_dates, self._has_names = layout.has_dates, layout.has_names and not self._games.named
        self._date = self._name = self._team = self._week = ""
        self._games_when_dated = findings.games
        self._sums = RunningSums(self._games.columns)
        self._meanings = Meanings(layout, rows, titles, findings)
        self._is_checked = bool({"series", "average"} & self._at.keys()) and not self._games.named
        self._stated: list[Stated] = []
        if self._games.ignores_balls:
            findings.remarks["Rows read for their total only, as not every ball has a column"] += len(rows)
        scored = [row for row in rows if self._has_scores(row)]
        self._carries_date = _is_written_once_a_block(map(self._date_in, scored), least_gaps=1)
        self._carries_name = _is_written_once_a_block(map(self._name_in, scored), least_gaps=2)
        self._has_gaps = any(
            (self._has_dates and not self._date_in(row)) or (self._has_names and not self._name_in(row))
            for row in scored[:-1]
        )
        self._last = scored[-1] if scored else None
        for title in () if self._has_dates else titles:
            self._read_title(title)

    def _read_title(self, row: Row) -> None:
        """Note a title line, which can date the rows below it."""
        if not self._has_dates and self._options.date:
            return
        title = " ".join(row.cells)
        if not (self._has_dates or "week" in self._at) and (week := cells.week_in_title(title)):
            if week != self._week and self._findings.games > self._games_when_dated:
                self._date = ""  # That was the week before's.
            self._week = week
        if date := date_in_title(title):
            self._date, self._carries_date, self._games_when_dated = date, True, self._findings.games

    def read(self, row: Row) -> None:
        place = Place(self._worksheet, row.number)
        date, name = self._date_in(row), self._name_in(row)
        is_nobody = (is_vacancy(name) or cells.is_blind(name)) and not row.cell(self._at.get("bowler-id"))
        has_scores = self._has_scores(row)
        if is_nobody and (has_scores or cells.is_blind(name)) and self._read_nobody(row, place, date, name):
            self._sums.add(row, starts_block=False)
        elif not has_scores:
            self._read_scoreless(row, place, date, name)
        elif self._is_totals(row, place, date, name):
            self._check_totals(row, place)
            self._sums.close_block()
            self._findings.left_out["of totals, averages or vacancies"].append(place)
            self._findings.not_bowlers += [name] if name else []
        else:
            self._sums.add(row, starts_block=bool(date) and date != self._date)
            self._attempt(place, self._read_scores, row, place, date, name)
        if len(self._findings.faults) > _MOST_FAULTS:
            raise refusal(f"reading stopped here, after {_MOST_FAULTS:,} faults", place)

    def finish(self) -> None:
        """Check the games, once every row is read."""
        self._findings.remarks["Games stored without leaves, which do not fit"] += self._games.leaves_dropped
        if self._stated:
            check_figures(self._stated, self._layout, self._meanings, self._findings)

    def _check_totals(self, row: Row, place: Place) -> None:
        is_labelled = any(cell.lower().strip(":") in ("total", "totals") for cell in row.cells)
        # A single total cannot show whether what it has over the games is a handicap.
        may_have_handicap = len(self._games.columns) == 1 and "handicap" in self._at
        if is_labelled and not may_have_handicap and self._sums.disagree_with(row):
            self._findings.odd_totals.append(place)

    def _read_nobody(self, row: Row, place: Place, date: str, name: str) -> bool:
        """Whether a row named `Vacant` or `Blind` is kept, as it is for a season's lineup."""
        if not self._options.is_for_season or self._games.named:
            return False
        status = ABSENT if cells.is_blind(name) else DUMMY if "dummy" in name.lower() else VACANT
        with suppress(BadCell):
            night = self._games.night or [(1, self._games.columns[0])]
            read = [(number, score) for number, at in night if (score := cells.read_score(row.cell(at)))]
            scores = [
                (number, score.as_status(DUMMY if score.status == DUMMY else status))
                for number, score in _spread(read or [(1, Score(status))], night)
            ]
            self._team = row.cell(self._at.get("team")) or self._team
            self._findings.add(self._line(row, place, Who(""), self._date_for(date), scores))
            return True
        return False

    def _has_scores(self, row: Row) -> bool:
        if all(cells.is_no_game(row.cell(column)) for column in self._games.columns):
            return False
        is_remark = len(row.cells) == 1 < len(self._layout.main_roles) and not row.cells[0][0].isdigit()
        return not is_remark

    def _date_in(self, row: Row) -> str:
        if "date" in self._at or not self._has_dates:
            date = row.cell(self._at.get("date"))
            if date and "year" in self._at and not readings(date):
                return f"{date} {row.cell(self._at['year'])}"
            return date
        return " ".join(row.cell(self._at[part]) for part in ("year", "month", "day")).strip()

    def _name_in(self, row: Row) -> str:
        if "bowler" in self._at:
            return row.cell(self._at["bowler"])
        name = " ".join(self._layout.cells_of(row, "first-name", "last-name")).strip()
        return name or next(filter(None, map(row.cell, self._ball_names)), "")

    def _read_scoreless(self, row: Row, place: Place, date: str, name: str) -> None:
        is_dated = bool(readings(date))
        if is_dated:
            self._date, self._carries_date = date, self._carries_date or not name
        elif not (date and name) and sum(map(bool, row.cells)) <= 2:
            self._read_title(row)
        if name and not cells.names_no_bowler(name):
            self._name, (name, tag) = name, split_tag(name)
            if (tag == ABSENT or self._meanings.absence_in(row)) and self._read_absence(
                row, place, date, name
            ):
                return
            # A game left empty keeps its number, so that filling it in later moves no other.
            if is_dated and not self._games.night and "game" not in self._at:
                self._findings.add(
                    BowlerScores(place, self._who(row, name), [], date=date, week=self._week_in(row))
                )
        self._findings.left_out["with no score"].append(place)

    def _read_absence(self, row: Row, place: Place, date: str, name: str) -> bool:
        """Whether a row with no scores can be placed as the absence that it says it is."""
        with suppress(BadCell):
            scores = [(number, Score(ABSENT)) for number, _ in self._games.night or [(1, 0)]]
            self._team = row.cell(self._at.get("team"))
            self._findings.add(self._line(row, place, self._who(row, name), self._date_for(date), scores))
            return True
        return False

    def _is_totals(self, row: Row, place: Place, date: str, name: str) -> bool:
        if name and not row.cell(self._at.get("bowler-id")) and cells.names_no_bowler(name):
            if self._sums.fit(row) or not cells.may_be_a_surname(name):
                return True
            text = f"{place}: {quoted(name)} may be a bowler, or a row of averages. What is it?"
            return self._findings.questions.ask(f"row:{name}", text, _ROW_CHOICES) != "games"
        number = row.cell(self._at.get("game"))
        if (date and cells.is_totals_label(date)) or (number and cells.is_totals_label(number)):
            return True
        lacks_date = self._has_dates and not date
        if name or (date and not self._has_names):
            return False
        if any(cells.names_no_bowler(cell) for cell in row.cells if cell):
            return True
        if not (self._has_names or lacks_date) or number:
            return False
        fit = self._sums.fit(row)
        if fit == Fit.SURE or (not date and any(map(cells.is_totals_label, row.cells))):
            return True
        # Where other rows leave their date or name to the row above, so may this one.
        is_alone = row is self._last and not self._has_gaps
        if fit == Fit.LIKELY and is_alone:
            return True
        if not (fit or self._has_names) and self._options.date:
            return False
        if not (is_alone or (fit and len(self._games.columns) > 1)):
            return False
        text = f"{place} lacks a name or date, and may be the averages or highs above it. What is it?"
        return self._findings.questions.ask("unlabelled", text, _ROW_CHOICES) != "games"

    def _read_shared(self, row: Row, place: Place, date: str, name: str, scoring: str) -> bool:
        """Whether several bowlers took turns in a game, which is then none of theirs, but a Baker game."""
        if count_people([name, *map(row.cell, self._ball_names)]) < 2:
            return False
        is_one_game = not (self._games.night or self._games.named)
        score = self._games.one_game(row, scoring or "standard") if is_one_game else None
        by_ball = self._throwers.of(row, score, scoring or "standard") if score else {}
        names = list(by_ball.values())
        if names and count_people([name, *names]) == 1:
            return False  # The other names are beside balls that were not needed.
        choices = {SKIP: "Not one bowler’s game: leave it out"}
        if not is_taken_in_turn(by_ball):
            text = (
                f"{place}: the balls have different names beside them. If that is no slip, whose game is it?"
            )
            key, more = (
                ("baker", {BAKER: "A team’s Baker game"}) if count_people(names) > 1 else ("shared", {})
            )
            if self._findings.questions.ask(key, text, choices | more) != BAKER:
                self._findings.left_out["shared by several bowlers"].append(place)
                return True
        if self._options.is_for_season:
            raise BadCell(NOT_FOR_A_SEASON)
        assert score
        self._team = row.cell(self._at.get("team")) or self._team
        team = Who(self._team or (name if count_people([name, *names]) > count_people(names) else ""))
        line = self._line(row, place, team, self._date_for(date), [(1, score)], scoring)
        self._findings.add(line._replace(thrown_by=tuple(map(Who, names))))
        return True

    def _read_scores(self, row: Row, place: Place, date: str, name: str) -> None:
        scoring = row.cell(self._at.get("scoring"))
        scoring = cells.read_scoring(scoring) if scoring else self._options.scoring
        if self._ball_names and self._read_shared(row, place, date, name, scoring):
            return
        games, faults = self._games, len(self._findings.faults)
        tag = regular = ""
        if games.named:
            heading = self._layout.heading
            parts = [(Who(heading.cell(at)), self._totals(row, place, [(1, at)])) for at in games.named]
        else:
            if games.night:
                scores = _spread(self._totals(row, place, games.night), games.night)
            else:
                score = self._attempt(place, games.one_game, row, scoring or "standard")
                scores = [(1, score)] if score else []
            name, tag = split_tag(name)
            who = self._who(row, self._attempt(place, self._name_for, name) or "")
            bowler, regular = self._meanings.stand_in(row, place, who.name)
            parts = [(who if bowler == who.name else Who(bowler), scores)]
        date = self._date_for(date)
        self._team = row.cell(self._at.get("team")) or ("" if name else self._team)
        for who, scores in parts:
            line = self._line(row, place, who, date, self._meanings.apply(row, place, scores, tag), scoring)
            line = line._replace(in_place_of=regular) if regular else line
            # A score that could not be read has its own fault or question, and would upset any sum.
            is_whole = len(line.scores) == len(scores) and len(self._findings.faults) == faults
            if who.name:
                self._findings.add(line)
                self._stated += [self._stated_in(row, line)] if self._is_checked and is_whole else []

    def _line(
        self, row: Row, place: Place, who: Who, date: str, scores: Scores, scoring: str = ""
    ) -> BowlerScores:
        width = self._games.night[-1][0] if self._games.night else 1
        position = cells.ordinal(row.cell(self._at["position"])) if "position" in self._at else None
        number, week = self._number_in(row), self._week_in(row)
        return BowlerScores(place, who, scores, scoring, date, number, width, week, self._team, position)

    def _stated_in(self, row: Row, line: BowlerScores) -> Stated:
        series, *others = self._layout.cells_of(row, "series", "average", "handicap")
        average, handicap = (None if it is None else float(it) for it in map(number_in, others))
        # A series of `a420` is an absent score, so no pins were bowled.
        pins = 0 if series[:1].lower() in ("a", "b") and are_all_equal(line.scores) else cells.pins_in(series)
        return Stated(line, pins, average, handicap, cells.is_unworked(series))

    def _attempt(self, place: Place, read: Callable[..., _Value], *arguments: object) -> _Value | None:
        """Note a fault and go on, so that the row's other faults are listed too."""
        try:
            return read(*arguments)
        except BadCell as error:
            self._findings.faults.append(Fault(str(error), place))
            return None

    def _totals(self, row: Row, place: Place, columns: Iterable[tuple[int, int]]) -> Scores:
        read = ((number, self._attempt(place, cells.read_score, row.cell(each))) for number, each in columns)
        return [(number, score) for number, score in read if score]

    def _who(self, row: Row, name: str) -> Who:
        if "bowler-id" not in self._at:
            return Who(name)
        return Who(name, row.cell(self._at["bowler-id"]), row.cell(self._at.get("guest")).lower() in YES)

    def _name_for(self, name: str) -> str:
        if name and name not in _DITTO:
            self._name = name
        elif not self._has_names or not (self._name and (name or self._carries_name)):
            if not self._options.bowler:
                raise BadCell("the bowler's name is missing")
            return self._options.bowler
        else:
            self._findings.remarks["Rows that take their bowler from the row above"] += 1
        return self._name

    def _date_for(self, date: str) -> str:
        if date and date not in _DITTO:
            self._date = date if readings(date) else date_in_title(date) or date
            if not readings(self._date):
                raise BadCell(f"{quoted(date)} is not a date with a day, a month and a year")
        elif self._date and (date or self._carries_date):
            self._findings.remarks["Rows that take their date from above"] += 1
        elif self._options.date or (self._options.is_for_season and ("week" in self._at or self._week)):
            return ""
        else:
            raise BadCell("the date is missing: fill it in, or give one for such rows (--date)")
        return self._date

    def _number_in(self, row: Row) -> int | None:
        text = row.cell(self._at.get("game"))
        if is_blank(text):
            return None
        if (number := cells.ordinal(text)) is None:
            raise BadCell(f"{quoted(text)} is not a game number")
        return number

    def _week_in(self, row: Row) -> int | None:
        if not self._options.is_for_season:
            return None
        self._week = row.cell(self._at.get("week")) or self._week
        return cells.ordinal(self._week)


def _spread(scores: Scores, night: Sequence[tuple[int, int]]) -> Scores:
    """A bare `absent` is often merged across the games after it, or written once for them all."""
    if not scores or scores[-1][1].status not in AWAY or scores[-1][1].figure is not None:
        return scores
    first, last = scores[-1] if scores[1:] else (0, scores[0][1])
    return scores[:-1] + [(number, last) for number, _ in night if number >= first]


def _is_written_once_a_block(values: Iterable[str], *, least_gaps: int) -> bool:
    """Whether an empty cell means `as above`. In a column that repeats its values, it is an omission."""
    every = list(values)
    written = [value for value in every if value]
    gaps = len(every) - len(written)
    repeats = sum(above == below for above, below in pairwise(written))
    return gaps >= least_gaps and gaps > repeats and gaps * 5 >= len(every)
