"""What goes into the reader, and what comes out."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from leagues.rules.facts import ABSENT, AWAY, FRAMES, INJURED
from leagues.tables.faults import Fault, Place
from leagues.tables.questions import Question
from leagues.tables.rows import MAX_ROWS
from scoring import Roll


class KnownTeam(NamedTuple):
    number: int
    name: str
    bowlers: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. `bowler`, `date` and `scoring` stand in where it does not say."""

    bowler: str = ""
    date: datetime.date | None = None
    date_order: str = ""
    scoring: str = ""
    card_order: str = ""
    worksheet: str = ""
    encoding: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    """To the file's questions, by their keys."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Roles that overrule the headings, by heading or by column letter."""
    is_for_season: bool = False
    """Its schedule will date the rows that have only a week number, and its lineups take vacancies."""
    teams: Sequence[KnownTeam] = ()
    """The season's, so that each block of a recap finds its own."""
    team_size: int = 0
    max_rows: int = MAX_ROWS


class Person(NamedTuple):
    """Someone in the file. `key` is the same for all their rows. `team` is set if it parts namesakes."""

    key: str
    name: str
    uid: UUID | None = None
    is_guest: bool = False
    team: str = ""


NOBODY = Person("", "Vacant")


class Score(NamedTuple):
    """`figure` is what the file gives an absence or a vacancy. `letter` is a code that is not known."""

    status: str
    total: int | None = None
    rolls: tuple[Roll, ...] = ()
    figure: int | None = None
    letter: str = ""
    is_substitute: bool | None = None
    first_frame: int = 1
    last_frame: int = FRAMES

    @property
    def written(self) -> int | None:
        return self.figure if self.total is None else self.total

    def as_status(self, status: str) -> "Score":
        if status in AWAY:
            return Score(status, figure=self.written)
        rolls = () if status == INJURED else self.rolls
        return self._replace(status=status, total=self.written, rolls=rolls, figure=None, letter="")


class SheetGame(NamedTuple):
    """One game in the file.

    `date` is None only where `week` stands for it. `scoring` is empty where nothing names one.
    """

    place: Place
    person: Person
    date: datetime.date | None
    number: int
    score: Score
    scoring: str = ""
    week: int | None = None
    team: str = ""
    position: int | None = None
    in_place_of: str = ""
    """The name of the regular whom a substitute stood in for."""
    thrown_by: tuple[Person, ...] = ()
    """Who threw each ball of a Baker game. Its `person` then stands for the team."""

    @property
    def throwers(self) -> list[str]:
        return [person.name for person in dict.fromkeys(self.thrown_by)]

    @property
    def is_blind(self) -> bool:
        """Whether it is an absence that does not say whose."""
        return self.person == NOBODY and self.score.status == ABSENT


class Column(NamedTuple):
    letter: str
    heading: str
    role: str
    samples: Sequence[str]


@dataclass
class ScoreFile:
    """What was understood of a file. With a fault or an open question, none of it may be stored."""

    games: list[SheetGame] = field(default_factory=list)
    baker_games: list[SheetGame] = field(default_factory=list)
    """Apart from `games`, as they are no one bowler's."""
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    """What became of every row, such as `2 of totals (rows 5, 9)`."""
    ignored: list[str] = field(default_factory=list)
    """The columns that were not read, from every table."""
    alike: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The two people whom a question about spelling compares, by its key."""
    columns: list[Column] = field(default_factory=list)
    worksheets: list[str] = field(default_factory=list)

    @property
    def all_games(self) -> list[SheetGame]:
        """In the file's order, with any Baker games among the rest."""
        if not self.baker_games:
            return self.games
        return sorted(self.games + self.baker_games, key=lambda game: game.place)

    @property
    def people(self) -> list[Person]:
        """Every bowler, once."""
        own = {game.person.key: game.person for game in self.games if game.person != NOBODY}
        return list((own | {each.key: each for game in self.baker_games for each in game.thrown_by}).values())
