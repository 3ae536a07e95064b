"""A list of entries, with a row for each bowler or for each team."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import DIVISION_LENGTH
from leagues.rules.names import is_vacancy, name_key, one_line
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.phrases import counted
from leagues.setup.sheets.names import is_name, is_totals
from leagues.tables.faults import BadCell, Fault, InvalidSheet, Place, refusal
from leagues.tables.figures import is_blank, whole_number
from leagues.tables.questions import Questions
from leagues.tables.rows import Row
from leagues.tournaments.formats.entry_columns import (
    AVERAGE,
    DIVISION,
    ENTRIES,
    EVENT,
    FIRST,
    LANE,
    LAST,
    NAME,
    OF_A_BOWLER,
    SQUAD,
    TEAM,
    event_named,
    read_columns,
    squad_named,
)
from leagues.tournaments.rules.entering import NewBowler, NewEntry, in_parts
from leagues.tournaments.rules.facts import EventFacts

_LATER, _OUT, _BARE, _TITLED = "+", "!", "bare", "titled"


class EntryList(NamedTuple):
    entries: Sequence[NewEntry] = ()
    left_out: Sequence[Row] = ()


class _Line(NamedTuple):
    """A row. Its entry has no event yet, and its squad is as it was typed."""

    row: int
    entry: NewEntry
    events: Sequence[EventFacts]

    @property
    def size(self) -> int:
        """Of its largest event."""
        return max(event.team_size for event in self.events)


def read_entries(
    text: str, chosen: Sequence[EventFacts], events: Sequence[EventFacts], questions: Questions
) -> EntryList:
    """Each row goes into the `chosen` events, unless it names others. Raises InvalidSheet.

    There are no entries until every column is known.
    """
    roles, rows, titles = read_columns(text, chosen or events, questions)
    if "" in roles:
        return EntryList()
    if not (rows and (NAME in roles or FIRST in roles or LAST in roles)):
        raise refusal("no bowlers’ names were found: give one bowler on each line, or head a column Bowler")
    lines, left_out, faults = [], list(titles), []
    for row in rows:
        try:
            entry, named = _entry(row, roles), _value(row, roles, EVENT)
            if not (entry.bowlers or entry.name):
                left_out.append(row)
            elif own := _events(named, events, questions) if named else chosen:
                lines.append(_Line(row.number, entry, own))
            elif named:
                left_out.append(row)
            else:
                raise BadCell("it names no event, so tick one")
        except BadCell as error:
            faults.append(Fault(str(error), Place("", row.number)))
    entries = []
    for event in () if faults else events:
        own_lines = [line for line in lines if any(each.key == event.key for each in line.events)]
        for group in _groups(own_lines, event, questions):
            try:
                entries += [placed(each, event, questions) for each in _entries(group, event)]
            except BadCell as error:
                faults.append(Fault(str(error), Place("", group[0].row)))
    if faults:
        raise InvalidSheet(dict.fromkeys(faults))
    return EntryList(entries, left_out)


def placed(entry: NewEntry, event: EventFacts, questions: Questions) -> NewEntry:
    """With the key of the squad that it names, of the only one, or of the one that the director chooses."""
    typed, squads = entry.squad, event.squads
    if typed and (squad := squad_named(event, typed)):
        return entry._replace(squad=squad.key)
    if not squads or (len(squads) == 1 and not typed):
        return entry._replace(squad=squads[0].key if squads else "")
    text = f"Which squad of {event.name}" + (f" is “{typed}”?" if typed else "?")
    choices = {squad.key: squad.name for squad in squads} | {_LATER: "None yet"}
    answer = questions.ask(f"squad {event.key} {typed}", text, choices)
    return entry._replace(squad="", lane=None) if answer in ("", _LATER) else entry._replace(squad=answer)


def _value(row: Row, roles: Sequence[str], role: str, most: int = 200) -> str:
    cell = one_line(row.cell(roles.index(role))) if role in roles else ""
    if len(cell) > most:
        raise BadCell(f"the {role} can have at most {most} characters")
    return "" if is_blank(cell) and not cell.isalpha() else cell


def _entry(row: Row, roles: Sequence[str]) -> NewEntry:
    seats: list[dict[str, str]] = [{}]
    for column, role in enumerate(roles):
        if role in OF_A_BOWLER:
            # The second average is the second bowler's, wherever it stands.
            if all(role in seat for seat in seats):
                seats.append({})
            next(seat for seat in seats if role not in seat)[role] = one_line(row.cell(column))
    bowlers = [bowler for seat in seats for bowler in _bowlers(seat)]
    lane = _value(row, roles, LANE)
    if lane and not (whole_number(lane) and ENTRIES.by_role[LANE].value(lane)):
        raise BadCell(f"“{lane[:30]}” is not the number of one lane")
    return NewEntry(
        "",
        [bowler._replace(row=row.number, seat=seat) for seat, bowler in enumerate(bowlers)],
        name=_value(row, roles, TEAM, NAME_LENGTH),
        division=_value(row, roles, DIVISION, DIVISION_LENGTH),
        squad=_value(row, roles, SQUAD),
        lane=whole_number(lane),
    )


def _bowlers(seat: dict[str, str]) -> list[NewBowler]:
    name = seat.get(NAME) or f"{seat.get(FIRST, '')} {seat.get(LAST, '')}".strip()
    typed = seat.get(AVERAGE, "")
    if is_totals(name) or is_vacancy(name) or (is_blank(name) and is_blank(typed) and not name.isalpha()):
        return []
    if not name:
        raise BadCell(f"the average {typed[:30]} has no name beside it")
    if not (is_name(name) and any(map(str.isalpha, name))) or "@" in name:
        raise BadCell(f"“{name[:30]}” is not a name")
    if len(name) > NAME_LENGTH:
        raise BadCell(f"a name can have at most {NAME_LENGTH} characters")
    average = ENTRIES.by_role[AVERAGE].value(typed)
    if average is None or typed.startswith("###"):
        raise BadCell(f"“{typed[:30]}” is not an average: give one from 1 to {MAX_SCORE}, or none")
    names = [each.strip() for each in name.split("/") if each.strip()]
    if len(names) > 1 and average:
        raise BadCell(f"“{name}” names {len(names)} bowlers, but has one average")
    return [NewBowler(each, int(average) or None) for each in names]


def _events(named: str, events: Sequence[EventFacts], questions: Questions) -> list[EventFacts]:
    found = {}
    for name in [named] if event_named(events, named) else re.split(r" *[,;/+&] *| and ", named):
        event = event_named(events, name)
        if name and not event:
            choices = {each.key: each.name for each in events} | {_OUT: "None: leave it out"}
            answer = questions.ask(f"event {name}", f"Which event is “{name}”?", choices)
            event = next((each for each in events if each.key == answer), None)
        if event:
            found[event.key] = event
    return list(found.values())


def _groups(lines: Sequence[_Line], event: EventFacts, questions: Questions) -> list[list[_Line]]:
    """The rows of each team: by its name, which may stand only on its first, or else by the empty lines."""
    size = max((line.size for line in lines), default=1)
    if size == 1 or any(len(line.entry.bowlers) > 1 for line in lines):
        return [[line] for line in lines if line.entry.bowlers or event.team_size > 1]
    groups: list[list[_Line]] = []
    named: defaultdict[tuple[str, str], list[list[_Line]]] = defaultdict(list)
    for at, line in enumerate(lines):
        if line.entry.name:
            own = named[name_key(line.entry.name), line.entry.squad]
            if not own:
                own.append([])
                groups.append(own[0])
            group = own[0]
        elif at == 0 or line.row > lines[at - 1].row + 1:
            groups.append(group := [])
        group.append(line)
    if named:
        return groups
    if event.team_size == 1 and any(line.size == 1 for line in lines):
        return [[line] for line in lines]
    return [team for block in groups for team in _teams(block, size, questions, is_only=len(groups) == 1)]


def _teams(block: list[_Line], size: int, questions: Questions, *, is_only: bool) -> list[list[_Line]]:
    """A line with no average above a whole team may be its name, or one bowler too many."""
    titles = block[:: size + 1]
    choices = {}
    if len(block) % size == 0 and (is_only or len(block) == size):
        choices[_BARE] = f"Every {size} bowlers in order are one entry"
    if len(block) % (size + 1) == 0 and not any(each.average for it in titles for each in it.entry.bowlers):
        choices[_TITLED] = f"Each team’s name stands above its {size} bowlers"
    if len(block) == size or not choices:
        return [block]
    usual = next(iter(choices)) if len(choices) == 1 else ""
    answer = questions.ask(f"teams {list(choices)}", "How are the bowlers grouped?", choices, usual)
    if answer == _TITLED:
        return [
            [
                title._replace(entry=title.entry._replace(name=title.entry.title, bowlers=())),
                *block[at + 1 :][:size],
            ]
            for at, title in zip(range(0, len(block), size + 1), titles, strict=True)
        ]
    return [block[at : at + size] for at in range(0, len(block), size)] if answer else []


def _entries(group: Sequence[_Line], event: EventFacts) -> list[NewEntry]:
    """A team of a larger event is split in order for a smaller one."""
    if event.team_size == 1 and group[0].size > 1:
        return [part for line in group for part in in_parts(_shared(group, line.entry), event)]
    whole = _shared(group, NewEntry("", [bowler for line in group for bowler in line.entry.bowlers]))
    count = len(whole.bowlers)
    if count not in (event.team_size, group[0].size) or count % event.team_size:
        has = f"{whole.title[:120]} has {counted(count, 'bowler')}"
        raise BadCell(f"{has}, but an entry in {event.name} needs {event.team_size}")
    if whole.lane and not event.squads:
        raise BadCell(f"it has a lane, but {event.name} has no squads")
    return in_parts(whole, event)


def _shared(group: Sequence[_Line], entry: NewEntry) -> NewEntry:
    """With what its team's rows say of whatever it lacks."""
    values: dict[str, Any] = {"name": next((line.entry.name for line in group if line.entry.name), "")}
    for column in (DIVISION, SQUAD, LANE):
        if getattr(entry, column):
            continue
        given = {name_key(str(it)): it for line in group if (it := getattr(line.entry, column))}
        if len(given) > 1:
            raise BadCell(f"one entry’s rows give different {column}s: {', '.join(map(str, given.values()))}")
        if given:
            values[column] = given.popitem()[1]
    return entry._replace(**values)
