"""An event or all-events as spectators see it. It arranges the results, and works out no place or prize."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from leagues.rules.divisions import division_title
from leagues.rules.playoffs.bracket import Column
from leagues.rules.pots.facts import Run
from leagues.tournaments.rules.chasing import Chaser
from leagues.tournaments.rules.drawing import columns_of, series_of
from leagues.tournaments.rules.events import (
    DivisionResult,
    EntryResult,
    EventResult,
    Placing,
    scratch_of,
    total_of,
)
from leagues.tournaments.rules.facts import (
    ALL_EVENTS,
    MISSED,
    ROUND_ROBIN,
    Cell,
    EventFacts,
    Purse,
    SquadFacts,
    TournamentFacts,
)
from leagues.tournaments.rules.purses import prizes_in
from leagues.tournaments.rules.rankings import Ranking
from leagues.tournaments.rules.results import AllEventsResult, TournamentResult, first_runs
from leagues.tournaments.rules.set_up_wording import describe_start
from leagues.tournaments.rules.stages import StageResult
from leagues.tournaments.rules.tables import CASH, CUT, RE_ENTRY, WITHDRAWN, Member, Row, Table

QUALIFYING: Final = "Qualifying"
_UNPLACED = Placing(None, None, is_decided=False)


class Part(NamedTuple):
    """One division in qualifying, which is `number` 0, or in a stage. `columns` are its matches."""

    number: int
    title: str
    division: str
    table: Table
    is_over: bool
    notices: Sequence[str] = ()
    stage: StageResult | None = None
    columns: Sequence[Column] = ()
    series: Sequence[str] = ()

    @property
    def is_bouts(self) -> bool:
        return bool(self.stage and self.stage.facts.is_bouts)

    @property
    def current_round(self) -> int:
        """The first of its columns that lacks a score, or else the last."""
        lacking = (
            number
            for number, each in enumerate(self.stage.rounds if self.stage else (), 1)
            if any(not bout.games or None in bout.games[0].scores for bout in each.bouts)
        )
        return next(lacking, len(self.columns))


class Division(NamedTuple):
    """Its `parts` run up to the latest that has begun. `rows` are the first one's, in their final order."""

    title: str
    parts: Sequence[Part]
    rows: Sequence[Row]
    later: Mapping[str, Sequence[tuple[Row, Part]]]
    """By entry, its row in each stage that it has reached."""

    @property
    def leaders(self) -> list[tuple[Row, Part]]:
        """The first three places, each with its row in the last part that it reached."""
        leading = [row for row in self.rows if row.standing.place and row.standing.place <= 3]
        return [self.path_of(row)[-1] for row in leading[:5]]

    def path_of(self, row: Row) -> list[tuple[Row, Part]]:
        return [(row, self.parts[0]), *(self.later.get(row.entry.code, ()) if row.entry else ())]


class Standings(NamedTuple):
    """All-events has no `event`."""

    name: str
    event: EventFacts | None
    purse: Purse
    divisions: Sequence[Division]
    is_decided: bool
    has_begun: bool

    @property
    def squads(self) -> list[tuple[SquadFacts, int]]:
        """Each with the number of its entries."""
        entries = self.event.entries if self.event else ()
        entered = Counter(entry.squad for entry in entries if not entry.is_withdrawn)
        return [(squad, entered[squad.key]) for squad in (self.event.squads if self.event else ())]

    @property
    def stages(self) -> list[str]:
        """The titles of qualifying and of each stage that has begun."""
        parts = max((division.parts for division in self.divisions), key=len, default=())
        return [part.title for part in parts]

    @property
    def size(self) -> int:
        return sum(len(division.rows) for division in self.divisions)


def standings_in(result: TournamentResult) -> list[Standings]:
    """Each event's, and then any all-events."""
    found = [_event(result.facts, event) for event in result.events.values()]
    return [*found, _all_events(result, result.all_events)] if result.all_events else found


def _title(division: str, among: int) -> str:
    return division_title(division) if division or among > 1 else ""


def _event(facts: TournamentFacts, event: EventResult) -> Standings:
    squads = {squad.key: squad for squad in event.facts.squads}
    divisions = []
    for division in event.divisions:
        title = _title(division.name, len(event.divisions))
        rows = {code: _row(facts, event, division, code, squads) for code in division.entries}
        parts = list(_parts(event, division, title, rows))
        final = {row.entry.code: row for row in parts[0].table.rows if row.entry}
        order = dict.fromkeys([*division.places, *final])
        later: dict[str, list[tuple[Row, Part]]] = {}
        for part in parts[1:]:
            for row in part.table.rows:
                later.setdefault(row.entry.code if row.entry else "", []).append((row, part))
        divisions.append(Division(title, parts, [final[code] for code in order], later))
    return Standings(
        event.facts.name, event.facts, event.facts.purse, divisions, event.is_decided, _has_begun(divisions)
    )


def _has_begun(divisions: Sequence[Division]) -> bool:
    return any(row.place for division in divisions for row in division.rows)


def _row(
    facts: TournamentFacts,
    event: EventResult,
    division: DivisionResult,
    code: str,
    squads: Mapping[str, SquadFacts],
) -> Row:
    """In qualifying."""
    entry, place = event.entries[code], division.qualifying.places.get(code)
    lines = [_cells(run) for run in entry.runs]
    has_bowled = any(isinstance(cell, int) for line in lines for cell in line)
    is_placed = has_bowled or event.facts.is_closed or any(code in each.seeds for each in division.stages)
    return Row(
        facts.name_of(entry.facts),
        entry.facts.bowlers,
        place if is_placed else None,
        [_together(cells) for cells in zip(*lines, strict=True)] if lines[1:] else lines[0],
        [entry.scratch, entry.total - entry.scratch] * event.facts.has_handicap,
        Chaser(entry.total, _to_come(entry.runs) if entry.games_left else ()),
        event.placings[code] if is_placed else _UNPLACED,
        has_bowled,
        entry.facts,
        _members(facts, event.facts, entry),
        describe_start(entry.facts, squads.get(entry.facts.squad)),
        entry.handicap,
        marks=[WITHDRAWN] * entry.facts.is_withdrawn + [RE_ENTRY] * (place is None),
    )


def _cells(run: Run) -> list[Cell]:
    return [MISSED if number in run.missed else pins for number, pins in enumerate(run.games, 1)]


def _together(cells: Sequence[Cell]) -> Cell:
    """A team's game, with the pins that are in so far."""
    pins = [cell for cell in cells if isinstance(cell, int)]
    return sum(pins) if pins else None if None in cells else MISSED


def _to_come(runs: Sequence[Run]) -> list[int]:
    left = [(at, run.handicap) for run in runs for at, cell in enumerate(_cells(run)) if cell is None]
    return [handicap for _, handicap in sorted(left)]


def _members(facts: TournamentFacts, event: EventFacts, entry: EntryResult) -> list[Member]:
    if event.team_size == 1 and not entry.facts.name:
        return []
    members = [Member(player, facts.bowlers[player].name) for player in entry.facts.bowlers]
    if event.is_baker:
        return members
    return [
        member._replace(games=_cells(run), handicap_pins=total_of(run) - scratch_of(run), total=total_of(run))
        for member, run in zip(members, entry.runs, strict=True)
    ]


def _parts(
    event: EventResult, division: DivisionResult, title: str, rows: Mapping[str, Row]
) -> Iterator[Part]:
    facts, names = event.facts, {code: row.name for code, row in rows.items()}
    following = [*division.stages, None]
    games = [f"G{number}" for number in range(1, facts.game_count + 1)]
    table = Table(games, ["Scratch", "Hcp"] * facts.has_handicap, [])
    table = _ranked(table, rows, division.qualifying, following[0], facts, division)
    notices = list(_about_cut(following[0], names))
    yield Part(0, QUALIFYING, title, table, division.qualifying.is_over, notices)
    for number, stage in enumerate(division.stages, 1):
        if not stage.ranking:
            return
        table, own = _stage_rows(event, stage, stage.ranking, rows)
        table = _ranked(
            table, own, stage.ranking, following[number], facts, division, has_lines=bool(stage.lines)
        )
        notices = [*_overtaken(stage, names), *_about_cut(following[number], names)]
        drawn = columns_of(stage, names), series_of(stage, names)
        yield Part(number, stage.facts.title, title, table, stage.ranking.is_over, notices, stage, *drawn)


def _stage_rows(
    event: EventResult, stage: StageResult, ranking: Ranking, qualified: Mapping[str, Row]
) -> tuple[Table, dict[str, Row]]:
    terms, is_match_play = stage.facts, stage.facts.kind == ROUND_ROBIN
    numbers = sorted({number for line in stage.lines.values() for number in line.cells})
    shown = {
        "Carried": terms.carry,
        "Hcp": event.facts.has_handicap,
        "W-L-T": is_match_play,
        "Bonus": is_match_play,
    }
    headings = [heading for heading, is_shown in shown.items() if is_shown and stage.lines]
    beaten = {code for bout in stage.bouts for code in bout.entries if bout.goes_on not in (None, code)}
    rows = {}
    for code in stage.seeds:
        row = qualified[code]
        row = row._replace(members=[Member(each.player, each.name) for each in row.members], start="")
        if not (line := stage.lines.get(code)):
            place = ranking.places[code] if ranking.is_over or code in beaten else None
            rows[code] = row._replace(place=place, games=[], figures=[], chaser=Chaser(0), has_bowled=False)
            continue
        pins = [cell for cell in line.cells.values() if isinstance(cell, int)]
        figures: dict[str, int | str] = {
            "Carried": line.carried,
            "Hcp": line.pins - sum(pins),
            "W-L-T": f"{line.wins}-{line.losses}-{line.ties}",
            "Bonus": line.bonus,
        }
        to_come = [event.entries[code].handicap, *[0] * (event.facts.lines - 1)] * line.games_left
        open_matches = len(line.cells) - line.wins - line.losses - line.ties
        bonus = (
            open_matches * max(terms.win_bonus, terms.tie_bonus)
            if is_match_play and not ranking.is_over
            else 0
        )
        has_bowled = bool(pins or terms.carry)
        rows[code] = row._replace(
            place=ranking.places[code] if has_bowled or ranking.is_over else None,
            games=[line.cells.get(number) for number in numbers],
            figures=[figures[heading] for heading in headings],
            chaser=Chaser(line.total, to_come, bonus),
            has_bowled=has_bowled,
        )
    return Table([f"G{number}" for number in numbers], headings, []), rows


def _ranked(
    table: Table,
    rows: Mapping[str, Row],
    ranking: Ranking,
    following: StageResult | None,
    event: EventFacts,
    division: DivisionResult,
    *,
    has_lines: bool = True,
) -> Table:
    """With its rows in order, and the lines that fall among them."""
    cut = following.cut if following else None
    due = set[str]() if not cut else {*cut.due, *cut.level} if cut.needs_roll_off else set(cut.due)
    going_on = set(following.seeds) if following and following.seeds else due
    places = ranking.places
    order = [*sorted(places, key=lambda code: (places[code], code not in due))]
    order += sorted((code for code in rows if code not in places), key=lambda code: -rows[code].chaser.total)
    shown = [
        (row := rows[code])._replace(
            prize=row.standing.prize if row.place and code not in going_on else 0,
            marks=[*row.marks, *_marks_at_cut(code, following, due, going_on)] if row.place else row.marks,
        )
        for code in order
    ]
    table = table._replace(rows=shown)
    if not has_lines:
        return table

    def indexes(codes: Collection[str]) -> list[int]:
        return [at for at, code in enumerate(order) if code in codes]

    if following:
        about = f"top {following.facts.keep} go on to {following.facts.title}"
        table = table.with_line(CUT, indexes(due), about, event.lines)
    paid = len(prizes_in(event.purse, division.name))
    if following and paid < following.facts.keep:
        return table
    return table.with_line(CASH, indexes(division.wins), _paid(paid), event.lines)


def _paid(places: int) -> str:
    return "1 place is paid" if places == 1 else f"{places} places are paid"


def _marks_at_cut(
    code: str, following: StageResult | None, due: Collection[str], going_on: Collection[str]
) -> Iterator[str]:
    if not (following and following.cut and following.before):
        return
    if code in following.cut.level:
        if not following.cut.needs_roll_off:
            yield "Won the roll-off" if code in due else "Lost the roll-off"
        elif following.before.is_over and not following.seeds:
            yield "Waits for a roll-off"
        else:
            yield "Tied for the last place"
    if (code in due) != (code in going_on):
        yield "Went on" if code in going_on else "Did not go on"


def _about_cut(following: StageResult | None, names: Mapping[str, str]) -> Iterator[str]:
    if not (following and following.cut and following.before and following.before.is_over):
        return
    if following.seeds:
        yield from _reseeded(following)
    elif following.cut.needs_roll_off:
        level = ", ".join(names[code] for code in following.cut.level)
        yield f"A roll-off will decide the last place in {following.facts.title}. Tied for it: {level}."
    elif following.cut.due:
        yield f"{following.facts.title} starts when the director confirms who is in it."


def _reseeded(stage: StageResult) -> Iterator[str]:
    if not stage.is_as_due:
        yield (
            f"A correction since {stage.facts.title} was confirmed would change who is in it, "
            "or their seeds. It stands as it was confirmed."
        )


def _overtaken(stage: StageResult, names: Mapping[str, str]) -> Iterator[str]:
    yield from _reseeded(stage)
    for each in stage.rounds:
        for bout in each.bouts:
            if bout.goes_on and bout.goes_on != bout.winner:
                yield (
                    f"{each.name}: after a correction, the scores no longer show a win for "
                    f"{names[bout.goes_on]}, who had already bowled again and so stays in."
                )


def _all_events(result: TournamentResult, found: AllEventsResult) -> Standings:
    events = [result.events[key] for key in found.facts.events]
    runs = [first_runs(event) for event in events]

    def row(player: int) -> Row:
        own = [each.get(player) for each in runs]
        bowled = [run is not None and run.games.count(None) < len(run.games) for run in own]
        to_come = [each * found.facts.has_handicap for each in _to_come([run for run in own if run])]
        standing = found.placings[player] if any(bowled) or found.is_decided else _UNPLACED
        return Row(
            result.facts.bowlers[player].name,
            [player],
            standing.place,
            [part if is_in else None for part, is_in in zip(found.parts[player], bowled, strict=True)],
            [],
            Chaser(found.totals[player], to_come),
            standing,
            any(bowled),
            prize=standing.prize,
        )

    divisions = []
    for division in found.divisions:
        title, rows = _title(division.name, len(found.divisions)), [*map(row, division.places)]
        paid = _paid(len(prizes_in(found.facts.purse, division.name)))
        table = Table([event.facts.name for event in events], [], rows)
        table = table.with_line(
            CASH, [at for at, each in enumerate(rows) if found.placings[each.players[0]].win], paid
        )
        divisions.append(
            Division(title, [Part(0, ALL_EVENTS, title, table, found.is_decided)], table.rows, {})
        )
    return Standings(ALL_EVENTS, None, found.facts.purse, divisions, found.is_decided, _has_begun(divisions))
