"""From the lines of a whole file to its games: who is who, which date, and which game of the night."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import NAMESPACE_OID, UUID, uuid5

from leagues.exchange.spreadsheets.cells import MOST_NUMBER, read_name
from leagues.exchange.spreadsheets.dates import settle_dates
from leagues.exchange.spreadsheets.faults import BadCell, Fault, Place
from leagues.exchange.spreadsheets.rows import Line, Who
from leagues.exchange.spreadsheets.table import MAX_BOWLERS, too_many_bowlers
from leagues.exchange.spreadsheets.values import Person, ReadOptions, ScoreFile, SheetGame, spaceless_key


def add_games(file: ScoreFile, lines: Sequence[Line], options: ReadOptions) -> None:
    written: dict[str, Place] = {}
    for line in lines:
        written.setdefault(line.date, line.place)
    dates, faults = settle_dates(written, options.date_order)
    file.faults += faults
    people = _people(lines, file.faults)
    first_number = 0 if any(line.number == 0 for line in lines) else 1
    highest: Counter[tuple[str, datetime.date | None, int | None]] = Counter()
    for line in lines:
        person, date = people.get(line.who), dates.get(line.date) if line.date else options.date
        if person is None or (line.date and not date):
            continue
        if not date and line.week is None:
            file.faults.append(Fault("this row has neither a date nor a week number", line.place))
            continue
        night = (person.key, date, line.week)
        before = highest[night] if line.number is None else line.number - first_number
        if before + line.width > MOST_NUMBER:
            file.faults.append(Fault(f"{person.name} has too many games on one date", line.place))
            return
        highest[night] = max(highest[night], before + line.width)
        for number, score in line.scores:
            file.games.append(
                SheetGame(
                    line.place, person, date, before + number, score, line.scoring, line.week, line.team
                )
            )


def _people(lines: Sequence[Line], faults: list[Fault]) -> dict[Who, Person]:
    """The people in the file. A person keeps the spelling of their first row."""
    names: dict[Who, str] = {}
    places = {line.who: line.place for line in lines}
    if len(places) > MAX_BOWLERS:
        raise too_many_bowlers()
    for who, place in places.items():
        try:
            names[who] = read_name(who.name)
        except BadCell as error:
            faults.append(Fault(str(error), place))
    identifiers = defaultdict(set)
    for who, name in names.items():
        if who.identifier:
            identifiers[spaceless_key(name)].add(who.identifier)
    people: dict[Who, Person] = {}
    by_key: dict[str, Person] = {}
    for who, name in names.items():
        key = spaceless_key(name)
        known = identifiers[key]
        # Rows added by hand to an export have no id, and belong to the one bowler of that name in it.
        identifier = who.identifier or (min(known) if len(known) == 1 else "")
        uid = _uid(identifier)
        if uid is None and identifier and len(known) > 1:
            # Another program's ids tell namesakes apart, and must do so alike in the next import.
            uid = uuid5(NAMESPACE_OID, f"{key} {identifier}")
        key = str(uid) if uid else key
        people[who] = by_key.setdefault(key, Person(key, name, uid, who.is_guest))
    return people


def _uid(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None
