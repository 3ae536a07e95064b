"""Who is who within one file. Where two names could be one person, or one name two, it asks."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import NAMESPACE_OID, UUID, uuid5

from leagues.exchange.spreadsheets.cells import read_name
from leagues.exchange.spreadsheets.findings import BowlerScores, Findings, Who
from leagues.exchange.spreadsheets.values import NOBODY, Person
from leagues.rules.names import Likenesses, spaceless_key
from leagues.rules.settings import MAX_BOWLERS as MOST_COMPARED
from leagues.tables.faults import BadCell, Fault
from leagues.tables.rows import MAX_BOWLERS_IN_A_FILE, too_much
from scoring.errors import quoted

_ONE_OR_TWO = {"one": "One person", "two": "Different people"}


def part_namesakes(findings: Findings) -> None:
    """Ask about a name that bowls twice at once. If it is two people, its lines are told apart."""
    lines = findings.lines
    keys = {
        who: spaceless_key(who.name)
        for who in {line.who for line in lines}
        if who.name and not who.identifier
    }
    first: dict[object, BowlerScores] = {}
    twice: dict[str, tuple[BowlerScores, BowlerScores]] = {}
    for line in lines:
        if line.who in keys and line.scores and (line.team or line.width > 1 or line.number is not None):
            other = first.setdefault((keys[line.who], line.date, line.week, line.number), line)
            if other is not line and (other.team != line.team or line.width > 1 or line.number is not None):
                twice.setdefault(keys[line.who], (other, line))
    # When most people bowl twice on a date, there were two sessions.
    if len(twice) * 2 > len(set(keys.values())):
        twice = {
            key: pair
            for key, pair in twice.items()
            if pair[0].team != pair[1].team or len(twice) == 1 < len(keys)
        }
    by_team = {}
    for key, (one, other) in twice.items():
        teams = f", for {quoted(one.team)} and {quoted(other.team)}" * (one.team != other.team)
        twice_at = f"in {one.place} and {other.place}{teams}"
        text = f"{quoted(one.who.name)} bowls twice on one date, {twice_at}. Who is that?"
        if findings.questions.ask(f"namesake:{one.who.name}", text, _ONE_OR_TWO) == "two":
            by_team[key] = one.team != other.team
    times: Counter[object] = Counter()
    for at, line in enumerate(lines if by_team else ()):
        if (key := keys.get(line.who, "")) in by_team:
            times[night := (key, line.date, line.week, line.number)] += 1
            identifier = f"team {spaceless_key(line.team)}" if by_team[key] else f"row {times[night]}"
            who = line.who._replace(identifier=identifier, team=line.team * by_team[key])
            lines[at] = line._replace(who=who)


def join_spellings(people: dict[Who, Person], findings: Findings) -> dict[str, tuple[str, str]]:
    """Ask about names that are alike and never bowl on one date, and join those that are one person.

    Returns the keys of each two, by their question's key.
    """
    plain = {person.key: person for person in people.values() if person.key and not person.uid}
    if len(plain) > MOST_COMPARED:
        findings.remarks["Names whose spellings were not compared, as there are so many"] = len(plain)
        return {}
    nights = defaultdict(set)
    for line in findings.appearances:
        if person := people.get(line.who):
            nights[person.key].add((line.date, line.week))
    index, alike, joined = Likenesses[Person](), {}, {}
    # The spelling that is used most is the one that stays.
    for person in sorted(plain.values(), key=lambda person: -len(nights[person.key])):
        others = (
            other
            for other in index.like(person.name)
            if nights[other.key].isdisjoint(nights[person.key]) and _digits(other) == _digits(person)
        )
        if other := next(others, None):
            key = f"spelling:{person.name}"
            text = f"Is {quoted(person.name)} another spelling of {quoted(other.name)}?"
            alike[key] = person.key, other.key
            if findings.questions.ask(key, text, _ONE_OR_TWO) == "one":
                joined[person] = other
                continue
        index.add(person.name, person)
    people |= {who: joined[person] for who, person in people.items() if person in joined}
    return alike


def _digits(person: Person) -> list[str]:
    return re.findall(r"\d+", person.name)


def people_in(lines: Sequence[BowlerScores], faults: list[Fault]) -> dict[Who, Person]:
    """The people in the file. A person keeps the spelling of their first row."""
    names: dict[Who, str] = {}
    places = {line.who: line.place for line in lines if line.who.name}
    if len(places) > MAX_BOWLERS_IN_A_FILE:
        raise too_much(f"{MAX_BOWLERS_IN_A_FILE:,} bowlers")
    for who, place in places.items():
        try:
            names[who] = read_name(who.name, has_id=bool(who.identifier))
        except BadCell as error:
            faults.append(Fault(str(error), place))
    identifiers = defaultdict(set)
    for who, name in names.items():
        if who.identifier:
            identifiers[spaceless_key(name)].add(who.identifier)
    people = {Who(""): NOBODY}
    by_key: dict[str, Person] = {}
    for who, name in names.items():
        key = spaceless_key(name)
        known = identifiers[key]
        # Rows added by hand to an export have no id, and belong to the one bowler of that name in it.
        identifier = who.identifier or (min(known) if len(known) == 1 else "")
        uid = uid_in(identifier)
        if uid is None and identifier and len(known) > 1:
            # Another program's ids tell namesakes apart, and must do so alike in the next import.
            uid = uuid5(NAMESPACE_OID, f"{key} {identifier}")
        key = str(uid) if uid else key
        people[who] = by_key.setdefault(key, Person(key, name, uid, who.is_guest, who.team))
    return people


def uid_in(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None
