"""What an import would do."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from leagues.exchange.planning.names import NEW, Known, Naming
from leagues.exchange.spreadsheets import Fault, Place, SheetGame
from leagues.exchange.spreadsheets.values import Score
from leagues.models import Game, Player, Season
from leagues.rules.match.record import GameRecord
from leagues.tables.questions import Question

KEEP, REPLACE, ADD = "keep", "replace", "add"


@dataclass(frozen=True, kw_only=True)
class Target:
    """Where the games go: a season, or else practice. `players` are those whom names may match."""

    players: QuerySet[Player]
    season: Season | None = None
    may_create: bool = True
    user: User | None = None
    """Who imports, unless it is a command."""


@dataclass(frozen=True, kw_only=True)
class Answers:
    """What the user has decided.

    `names` are by Person.key and `conflicts` by Conflict.key. `other_conflicts` settles the rest.
    """

    names: Mapping[str, int | str] = field(default_factory=dict)
    conflicts: Mapping[str, str] = field(default_factory=dict)
    other_conflicts: str = ""


class Conflict(NamedTuple):
    """A game that is stored with another score. `choice` is one of `choices`, or empty while undecided."""

    key: str
    game: SheetGame
    stored: str
    incoming: str
    choices: Sequence[str]
    choice: str


class PlannedScore(NamedTuple):
    """A row of the file, and the place in a lineup or the stored game that it fills."""

    source: SheetGame
    game: Game
    before: GameRecord
    is_substitute: bool = False
    instead: GameRecord | None = None
    """What the place is left with, if the row only moves its bowler out of it."""


@dataclass
class Plan:
    """All that an import would do. With faults or open questions, it must not be carried out."""

    target: Target
    namings: dict[str, Naming] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    asked: list[Question] = field(default_factory=list)
    """The file's own questions."""
    lacking: list[str] = field(default_factory=list)
    """What each match that the file reaches will still have no score for."""
    unplaced: list[Place] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    practice: list[SheetGame] = field(default_factory=list)
    """New practice games."""
    writes: list[PlannedScore] = field(default_factory=list)
    lineups: list[Game] = field(default_factory=list)
    """The unsaved lineups of the sides that have none yet and that `writes` reach."""
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    left_out: int = 0

    @property
    def doubts(self) -> list[Question]:
        return [question for question in self.asked if not question.answer]

    @property
    def questions(self) -> list[Naming]:
        return [naming for naming in self.namings.values() if naming.answer is None]

    @property
    def undecided(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if not conflict.choice]

    @property
    def open_questions(self) -> int:
        return len(self.doubts) + len(self.questions) + len(self.undecided)

    @property
    def is_ready(self) -> bool:
        return not (self.faults or self.open_questions)

    @property
    def newcomers(self) -> list[Naming]:
        """The new people who get a game."""
        keys = {game.person.key for game in self.practice} | {each.source.person.key for each in self.writes}
        keys |= {person.key for game in self.practice for person in game.thrown_by}
        return [naming for key, naming in self.namings.items() if naming.answer == NEW and key in keys]

    def player_of(self, game: SheetGame) -> int | None:
        answer = game.person.key and self.namings[game.person.key].answer
        return answer.id if isinstance(answer, Known) else None

    def decide(
        self,
        game: SheetGame,
        stored: GameRecord,
        scoring: str,
        choices: Sequence[str],
        answers: Answers,
        holder: str = "",
    ) -> str:
        """Note a conflict, and return the user's choice. `holder` names another whose score it is."""
        was = stored.describe(scoring) + f" for {holder}" * bool(holder)
        now = record_for(game.score, stored.player_id).describe(game.scoring or scoring)
        # The key holds the stored score, so an answer never applies to one that its giver did not see.
        key = hashlib.sha256(repr((game.place, game.person.key, game.number, was)).encode()).hexdigest()[:16]
        choice = answers.conflicts.get(key) or answers.other_conflicts
        choice = choice if choice in choices else ""
        self.conflicts.append(Conflict(key, game, was, now, choices, choice))
        self.left_out += choice == KEEP
        return choice


def record_for(score: Score, player_id: int | None, *, is_substitute: bool = False) -> GameRecord:
    return GameRecord(
        player_id, score.status, score.total, score.rolls, score.first_frame, score.last_frame, is_substitute
    )


def agrees(score: Score, stored: GameRecord) -> bool:
    """Whether the file's game is the stored one. A total agrees with any balls that make it."""
    if (score.status, score.total) != (stored.status, stored.total):
        return False
    if (score.first_frame, score.last_frame) != (stored.first_frame, stored.last_frame):
        return False
    if not (score.rolls and stored.rolls):
        return True
    return [roll.pins for roll in score.rolls] == [roll.pins for roll in stored.rolls]


def adds_balls(score: Score, stored: GameRecord) -> bool:
    return bool(score.rolls) and not stored.rolls
