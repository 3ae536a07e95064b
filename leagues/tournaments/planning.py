"""Whose games those in a score file are, among an event's entries. A doubt is a question, never a guess."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.exchange.planning.names import SKIP
from leagues.exchange.spreadsheets import SheetGame
from leagues.rules.names import Likenesses, spaceless_key
from leagues.tables.questions import Questions
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.facts import SquadFacts
from leagues.tournaments.rules.grids import Row, groups_of
from leagues.tournaments.rules.results import TournamentResult
from scoring.errors import quoted

WHO = "who:"
_MOST_OFFERED = 150


class _Source(NamedTuple):
    """One person's games in the file, on one date and under one team or squad."""

    person: str
    date: datetime.date | None
    team: str


class Entries:
    """The rows of an event's qualifying, by name."""

    def __init__(self, result: TournamentResult, event: EventResult) -> None:
        self._squads = {squad.key: squad for squad in event.facts.squads}
        self._rows = {row.key: row for group in groups_of(result, event, None) for row in group.rows}
        self._named: defaultdict[str, list[Row]] = defaultdict(list)
        self._likenesses = Likenesses[str]()
        for row in self._rows.values():
            self._named[spaceless_key(row.name)].append(row)
            self._likenesses.add(row.name, row.key)

    def named(self, name: str) -> list[Row]:
        """A centre's export may put the last name first."""
        last, _, first = name.partition(",")
        return self._named.get(spaceless_key(name)) or self._named.get(spaceless_key(first + last), [])

    def match(
        self, games: Sequence[SheetGame], squad: str, questions: Questions
    ) -> Iterator[tuple[Row, SheetGame]]:
        """Each game that has a row. With a `squad`, by its key, the file is of that squad alone."""
        sources = defaultdict(list)
        for game in games:
            sources[_Source(game.person.key, game.date, game.team)].append(game)
        found = {}
        for source, own in sources.items():
            written = self._squad_called(source.team)
            if not (squad and written and written.key != squad):
                found[source] = self._candidates(own[0], written.key if written else squad)
        taken = {rows[0].key for rows in found.values() if len(rows) == 1}
        free = [row for row in self._rows.values() if row.key not in taken and squad in ("", row.entry.squad)]
        for source, rows in found.items():
            row = rows[0] if len(rows) == 1 else self._ask(source, sources[source][0], free, questions)
            yield from ((row, game) for game in sources[source] if row)

    def _squad_called(self, text: str) -> SquadFacts | None:
        """`B` is Squad B."""
        called = [
            squad
            for squad in self._squads.values()
            if spaceless_key(squad.name) in (spaceless_key(text), spaceless_key(f"Squad {text}"))
        ]
        return called[0] if text and len(called) == 1 else None

    def _candidates(self, game: SheetGame, squad: str) -> list[Row]:
        rows = [row for row in self.named(game.person.name) if squad in ("", row.entry.squad)]
        on_team = [
            row for row in rows if game.team and spaceless_key(row.entry.name) == spaceless_key(game.team)
        ]
        return on_team or rows

    def _ask(self, source: _Source, game: SheetGame, free: Sequence[Row], questions: Questions) -> Row | None:
        name = game.person.name
        likely = self.named(name) or [self._rows[key] for key in self._likenesses.like(name)]
        choices = {row.key: self._label(row) for row in likely} | {SKIP: "Leave these games out"}
        choices |= {row.key: self._label(row) for row in free[:_MOST_OFFERED]}
        who = quoted(name) + (f" ({game.team})" if game.team else "")
        text = f"which entry of {who} is this?" if self.named(name) else f"who is {who}?"
        key = f"{WHO}{source.person}:{source.date}:{source.team}"
        return self._rows.get(questions.ask(key, f"{game.place}: {text}", choices))

    def _label(self, row: Row) -> str:
        entry, squad = row.entry, self._squads.get(row.entry.squad)
        where = [
            entry.name * (entry.name != row.name),
            squad.name if squad else "",
            f"lane {entry.lane}" if entry.lane else f"entry {entry.code}",
            "withdrawn" * entry.is_withdrawn,
        ]
        return f"{row.name} ({', '.join(filter(None, where))})"
