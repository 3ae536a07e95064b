"""A squad's lane cards and recap sheets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.reports.printout.value import BOX, CARDS, NAME, RECAP, Cell, Column, Printout, Section, Table
from leagues.rules.pots.facts import Run
from leagues.rules.wording.phrases import listed
from leagues.tournaments.queries.lanes import LaneInUse
from leagues.tournaments.rules.events import EntryResult, scratch_of, total_of
from leagues.tournaments.rules.facts import EventFacts, SquadFacts, TournamentFacts

_GAMES_ACROSS = 8


class _Line(NamedTuple):
    name: str
    average: int | None
    run: Run


class Card(NamedTuple):
    lane: LaneInUse
    url: str
    table: Table

    @property
    def moves(self) -> str:
        return _moves(self.lane)


def for_squad(
    facts: TournamentFacts,
    event: EventFacts,
    squad: SquadFacts | None,
    title: str,
    sections: Sequence[Section],
) -> Printout:
    """The squad's name goes with the event's, as only its time is sure to fit in the corner."""
    whose = f"{event.name} · {squad.name}" if squad else event.name
    day = (squad and squad.date) or facts.date
    time = f"{squad.time:%H:%M}" if squad and squad.time is not None else "Qualifying"
    return Printout(facts.name, whose, title, 0, 0, day, sections, occasion=time)


def cards_of(
    facts: TournamentFacts, event: EventFacts, lanes: Sequence[LaneInUse], urls: Mapping[int, str]
) -> list[Card]:
    """`urls` are the lanes' scoring links, by number."""
    columns = [Column("Bowler", NAME), Column("Avg"), Column("Hcp")]
    cards = []
    for lane in lanes:
        rows: list[list[Cell]] = []
        for entry in lane.entries:
            if entry.facts.name or event.is_baker:
                rows.append([entry.facts.name or "Team", None, entry.handicap])
            for at, bowler in enumerate(facts.bowlers[player] for player in entry.facts.bowlers):
                rows.append(
                    [bowler.name, bowler.average, None if event.is_baker else entry.runs[at].handicap]
                )
        cards.append(Card(lane, urls[lane.number], _as_needed(Table("", columns, rows), event)))
    return cards


def card_sections(cards: Sequence[Card]) -> list[Section]:
    return [Section(CARDS, _title(card.lane), [card.table], footnote=card.url) for card in cards]


def recap_sections(
    facts: TournamentFacts, event: EventFacts, lanes: Sequence[LaneInUse], *, is_filled: bool
) -> list[Section]:
    """One for each lane. Many games go in several tables, and the last has the totals."""
    numbers = range(1, event.game_count + 1)
    parts = [numbers[at : at + _GAMES_ACROSS] for at in range(0, len(numbers), _GAMES_ACROSS)]
    sections = []
    for lane in lanes:
        groups = [[entry] for entry in lane.entries] if event.lines > 1 else [list(lane.entries)]
        tables = [_recap(facts, event, group, part, is_filled) for group in groups for part in parts]
        initials = "" if is_filled else "Write each score without handicap, and initial the sheet."
        footnote = " ".join(filter(None, [_moves(lane), initials]))
        sections.append(Section(RECAP, f"Lane {lane.number} · {event.name}", tables, footnote=footnote))
    return sections


def _title(lane: LaneInUse) -> str:
    return f"Lane {lane.number}\n{_moves(lane)}"


def _moves(lane: LaneInUse) -> str:
    return f"Game by game: lanes {listed([str(each) for each in lane.route])}." if lane.route else ""


def _as_needed(table: Table, event: EventFacts) -> Table:
    return table if event.has_handicap else table.without("Hcp", "Scratch")


def _lines(facts: TournamentFacts, event: EventFacts, entry: EntryResult) -> list[_Line]:
    if event.is_baker:
        return [_Line(facts.name_of(entry.facts), None, entry.runs[0])]
    bowlers = [facts.bowlers[player] for player in entry.facts.bowlers]
    return [_Line(each.name, each.average, run) for each, run in zip(bowlers, entry.runs, strict=True)]


def _recap(
    facts: TournamentFacts, event: EventFacts, entries: Sequence[EntryResult], games: range, is_filled: bool
) -> Table:
    lines = [line for entry in entries for line in _lines(facts, event, entry)]
    rows: list[list[Cell]] = []
    for name, average, run in lines:
        scores: list[Cell] = ["–" if number in run.missed else run.games[number - 1] for number in games]
        sums = [scratch_of(run), total_of(run)] if _has_bowled(run) else [None, None]
        rows.append([name, average, run.handicap, *scores, *sums])
    if event.lines > 1:
        [team] = entries
        by_game = [[run.games[number - 1] for run in team.runs] for number in games]
        pins = [sum(filter(None, each)) or None for each in by_game]
        sums = [team.scratch, team.total] if any(map(_has_bowled, team.runs)) else [None, None]
        rows.append(["Team", None, team.handicap, *pins, *sums])
    if not is_filled:
        rows = [[*row[:3], *[None] * (len(row) - 3)] for row in rows]
    boxes = [*(f"G{number}" for number in games), "Scratch", "Total"]
    columns = [Column("Team" if event.is_baker else "Bowler", NAME), Column("Avg"), Column("Hcp")]
    columns += [Column(label, BOX) for label in boxes]
    table = _as_needed(Table(entries[0].facts.name if event.lines > 1 else "", columns, rows), event)
    table = table.without("Avg") if event.is_baker else table
    return table if games[-1] == event.game_count else table.without("Scratch", "Total")


def _has_bowled(run: Run) -> bool:
    return any(game is not None for game in run.games)
