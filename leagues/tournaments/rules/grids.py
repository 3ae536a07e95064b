"""The boxes in which a director types scores: their order, and what may be typed in them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.facts import ABSENT
from leagues.rules.match.recap_boxes import USUAL_SCORES, doubt_for, read_box
from leagues.rules.match.record import GameRecord
from leagues.rules.playoffs.plan import STEPLADDER
from leagues.rules.settings import MAX_SCORE
from leagues.tournaments.rules.bouts import Bout
from leagues.tournaments.rules.events import EventResult, event_result, results_of, total_of
from leagues.tournaments.rules.facts import BLOCK, MISSED, Cell, EntryFacts, EventFacts, StageFacts
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.stages import StageResult
from scoring import InvalidGame

NO_SQUAD = "No squad"
NOT_COUNTED = "Not counted"
_MISSED_WORDS = ("a", "absent", "b", "blind", "m", "missed")
_SHORTEST_NOTATION = 10
_LONGEST_TOTAL = 4


class Row(NamedTuple):
    """One line of boxes. `total` has handicap, or in a bout is the games won.

    Its `key` holds its stage, its entry and whom they meet, so an old page's box never lands elsewhere.
    """

    key: str
    entry: EntryFacts
    line: int
    name: str
    average: int | None
    handicap: int
    numbers: Sequence[int]
    total: int

    def key_of(self, number: int) -> str:
        return f"{self.key}-{number}"


class Group(NamedTuple):
    """Rows that stay together: an entry's, or a bout's. `part` is its squad's key, or its round's name."""

    part: str
    title: str
    rows: Sequence[Row]
    is_due: bool
    round_number: int = 0
    team_total: int | None = None


def read_score(text: str, stored: GameRecord, scoring: str) -> GameRecord:
    """As in a league's box, but a game is whole or missed. Raises InvalidGame."""
    text = text.strip().lower()
    if text in _MISSED_WORDS:
        return read_box("a", stored, scoring)
    if text and not text.isdecimal() and (len(text) < _SHORTEST_NOTATION or text[0] in "pi"):
        raise InvalidGame(f"type a score from 0 to {MAX_SCORE}, all its balls, or a for missed")
    return read_box(text, stored, scoring)


def read_team_total(team_size: int, text: str, stored: GameRecord, scoring: str) -> GameRecord:
    """Raises InvalidGame."""
    text, most = text.strip().lower(), MAX_SCORE * team_size
    if not text or text in _MISSED_WORDS:
        return read_score(text, stored, scoring)
    if not (text.isdecimal() and len(text) <= _LONGEST_TOTAL and int(text) <= most):
        raise InvalidGame(f"type the team’s total from 0 to {most}, or a for missed")
    return GameRecord(stored.player_id, total=int(text))


def doubt_of(event: EventFacts, row: Row, total: int, *, is_team_total: bool = False) -> str:
    """Why a possible score may yet be a slip of the finger, or nothing. No-tap scores run high."""
    if event.scoring != "standard" and total >= (row.average or USUAL_SCORES.start) and not is_team_total:
        return ""
    if row.average is not None:
        return doubt_for(total, row.average)
    each = total // event.team_size if is_team_total else total
    return "" if each in USUAL_SCORES else f"{total} is an unusual score"


def cell_of(record: GameRecord) -> Cell:
    return MISSED if record.status == ABSENT else record.total


def groups_of(result: TournamentResult, event: EventResult, stage: StageFacts | None) -> list[Group]:
    """With no stage, those of qualifying, by squad and lane."""
    if stage is None:
        return _qualifying(result, event)
    divisions = sorted(results_of(event, stage).items(), key=lambda item: -len(item[1].rounds))
    groups = [group for name, each in divisions for group in _in_stage(result, event, each, name)]
    return [*groups, *_not_counted(result, event, stage, groups)]


def with_cells(
    result: TournamentResult,
    event: EventFacts,
    stage: StageFacts | None,
    cells: Mapping[tuple[str, int, int], Cell],
) -> EventResult:
    """The event as it would be with these scores, each by its entry, number and line."""
    if stage is None:
        entries = [_entry_with(entry, cells) for entry in event.entries]
        return event_result(event._replace(entries=entries), result.handicaps)
    games = {entry: dict(own) for entry, own in stage.games.items()}
    for (entry, number, _), cell in cells.items():
        games.setdefault(entry, {})[number] = cell
        if cell is None:
            del games[entry][number]
    return with_stage(result, event, stage._replace(games=games))


def with_stage(result: TournamentResult, event: EventFacts, stage: StageFacts) -> EventResult:
    stages = [stage if each.id == stage.id else each for each in event.stages]
    return event_result(event._replace(stages=stages), result.handicaps)


def _entry_with(entry: EntryFacts, cells: Mapping[tuple[str, int, int], Cell]) -> EntryFacts:
    games = [
        [cells.get((entry.code, number, line), cell) for number, cell in enumerate(own, 1)]
        for line, own in enumerate(entry.games)
    ]
    return entry._replace(games=games)


def _qualifying(result: TournamentResult, event: EventResult) -> list[Group]:
    facts, numbers = result.facts, range(1, event.facts.game_count + 1)
    squads = {squad.key: index for index, squad in enumerate(event.facts.squads)}
    groups = []
    for each in sorted(
        event.entries.values(),
        key=lambda it: (squads.get(it.facts.squad, math.inf), it.facts.lane or math.inf),
    ):
        entry, is_team = each.facts, event.facts.lines > 1
        bowlers = [facts.bowlers[player] for player in entry.bowlers]
        who = (
            [(facts.name_of(entry), None)]
            if event.facts.is_baker
            else [(it.name, it.average) for it in bowlers]
        )
        rows = [
            Row(f"0-{entry.id}-{line}", entry, line, name, average, run.handicap, numbers, total_of(run))
            for line, ((name, average), run) in enumerate(zip(who, each.runs, strict=True))
        ]
        title = _joined(f"Lane {entry.lane}" if entry.lane else "", facts.name_of(entry) * is_team)
        team_total = each.total if is_team else None
        groups.append(Group(entry.squad or NO_SQUAD, title, rows, bool(each.games_left), 0, team_total))
    return groups


def _in_stage(
    result: TournamentResult, event: EventResult, own: StageResult, division: str
) -> Iterator[Group]:
    stage = own.facts
    if stage.kind == BLOCK:
        for code, line in own.lines.items():
            row = _stage_row(result, event, stage, code)._replace(numbers=list(line.cells), total=line.total)
            yield Group("", division, [row], bool(line.games_left))
    for number, each in enumerate(own.rounds, 1):
        for index, bout in enumerate((bout for bout in each.bouts if bout.games), 1):
            rows = list(_bout_rows(result, event, own, bout))
            is_due = not bout.goes_on if stage.is_bouts else None in bout.games[0].scores
            if stage.kind == STEPLADDER:
                yield Group("", _joined(division, each.name), rows, is_due, number)
            else:
                title = f"Match {index}" if len(rows) > 1 else "Bowls alone, for pins"
                yield Group(each.name, _joined(division, title), rows, is_due, number)


def _bout_rows(result: TournamentResult, event: EventResult, own: StageResult, bout: Bout) -> Iterator[Row]:
    stage, codes, first = own.facts, list(filter(None, bout.entries)), bout.games[0].number
    for code, other in zip(codes, reversed(codes), strict=True):
        row = _stage_row(result, event, stage, code)
        yield row._replace(
            key=f"{stage.id}-{row.entry.id}-{event.entries[other].facts.id}-{first}",
            numbers=range(first, first + stage.best_of),
            total=bout.wins(code) if stage.is_bouts else own.lines[code].total,
        )


def _not_counted(
    result: TournamentResult, event: EventResult, stage: StageFacts, groups: Sequence[Group]
) -> Iterator[Group]:
    """Scores that a correction has left with no opponent. They can still be cleared."""
    shown = {(row.entry.code, number) for group in groups for row in group.rows for number in row.numbers}
    for code, own in stage.games.items():
        if numbers := sorted(number for number in own if (code, number) not in shown):
            row = _stage_row(result, event, stage, code)._replace(numbers=numbers)
            yield Group(NOT_COUNTED, "These count once the opponent is known", [row], is_due=False)


def _stage_row(result: TournamentResult, event: EventResult, stage: StageFacts, code: str) -> Row:
    facts, each = result.facts, event.entries[code]
    average = facts.bowlers[each.facts.bowlers[0]].average if event.facts.team_size == 1 else None
    key = f"{stage.id}-{each.facts.id}"
    return Row(key, each.facts, 0, facts.name_of(each.facts), average, each.handicap, (), 0)


def _joined(*words: str) -> str:
    return " · ".join(filter(None, words))
