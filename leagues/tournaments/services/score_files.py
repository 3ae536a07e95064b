"""An event's qualifying scores from a file: all or nothing, and only as they were previewed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor
from leagues.errors import Code, Refused
from leagues.exchange.planning.plan import KEEP, REPLACE, agrees, record_for
from leagues.exchange.spreadsheets import Fault, ReadOptions, ScoreFile, SheetGame, read_scores
from leagues.exchange.spreadsheets.headings import IGNORED
from leagues.exchange.spreadsheets.values import Score
from leagues.models import Game, Tournament
from leagues.rules.facts import ABSENT, AWAY, BOWLED, PACER
from leagues.rules.match.record import GameRecord
from leagues.rules.match.shown import mark_of
from leagues.rules.wording.phrases import counted
from leagues.setup.sheets.values import digest
from leagues.tables.questions import Question, Questions
from leagues.tournaments.planning import Entries
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.facts import EventFacts
from leagues.tournaments.rules.grids import Row, doubt_of
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.grids import box_of, stored_in
from leagues.tournaments.services.scores import Box
from scoring import InvalidGame

DIFFERS = "differs:"
_NAMESAKE = "namesake:"
_SQUAD_HEADING = re.compile(r"(squad|shift)( name)?", re.IGNORECASE)
_RESOLUTIONS = {KEEP: "Keep the stored score", REPLACE: "Use the file’s score"}


class Aim(NamedTuple):
    """Where a file's games go: the key of their squad, if they have one, and the number of the first."""

    squad: str = ""
    first_game: int = 1


class Incoming(NamedTuple):
    row: Row
    game: Game
    stored: GameRecord
    record: GameRecord
    doubt: str

    @property
    def replaces(self) -> bool:
        return self.stored.has_score or self.stored.status != BOWLED


@dataclass
class FilePlan:
    faults: list[Fault]
    questions: list[Question] = field(default_factory=list)
    writes: list[Incoming] = field(default_factory=list)
    unchanged: int = 0
    left_out: int = 0

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def is_ready(self) -> bool:
        return not (self.faults or self.open_questions)

    @property
    def mark(self) -> str:
        """Differs if it would store or replace anything else."""
        writes = [(each.game.pk, mark_of(each.stored), mark_of(each.record)) for each in self.writes]
        return digest(writes)


def read_for_event(
    result: TournamentResult, event: EventResult, data: bytes, options: ReadOptions
) -> ScoreFile:
    """A squad's column is read as the reader's team, and a name with several entries as so many people."""
    options = replace(options, date=result.facts.date, scoring=event.facts.scoring)
    file = read_scores(data, options)
    if roles := _roles(file, event.facts, options.columns):
        file = read_scores(data, options := replace(options, columns={**roles, **options.columns}))
    entries = Entries(result, event)
    asked = [question.key for question in file.questions if question.key.startswith(_NAMESAKE)]
    if apart := {key: "two" for key in asked if len(entries.named(key.removeprefix(_NAMESAKE))) > 1}:
        file = read_scores(data, replace(options, answers={**options.answers, **apart}))
        file.questions = [question for question in file.questions if question.key not in apart]
    return file


def _roles(file: ScoreFile, event: EventFacts, said: Mapping[str, str]) -> dict[str, str]:
    columns = [column for column in file.columns if f":{column.letter}" not in said]
    teams = [f":{column.letter}" for column in columns if column.role == "team"]
    squads = [f":{column.letter}" for column in columns if _SQUAD_HEADING.fullmatch(column.heading.strip())]
    has_names = any(column.role in ("bowler", "last-name") for column in file.columns)
    roles = dict.fromkeys(teams, IGNORED) | {squads[0]: "team"} if squads else {}
    return roles | {teams[0]: "bowler"} if event.is_baker and teams and not has_names else roles


def plan_file(
    result: TournamentResult, event: EventResult, file: ScoreFile, aim: Aim, answers: Mapping[str, str]
) -> FilePlan:
    """What importing it would do, and what stands in the way. Stores nothing."""
    plan, questions = FilePlan(list(file.faults)), Questions(answers)
    games = [game for game in file.games if game.score.status != PACER]
    matched = list(Entries(result, event).match(games, aim.squad, questions))
    plan.left_out = len(file.games) - len(matched)
    placed = _placed(event.facts, matched, aim, plan.faults)
    for box, (game, stored) in stored_in(event, None, placed).items():
        row, read = placed[box]
        score = Score(ABSENT) if read.score.status in AWAY else read.score
        try:
            record = record_for(score, stored.player_id).checked(game.scoring)
        except InvalidGame as error:
            plan.faults.append(Fault(f"{row.name}, game {box.number}: {error}", read.place))
            continue
        is_typed = record.total is not None and not record.rolls
        new = Incoming(row, game, stored, record, doubt_of(event.facts, row, record.total or 0) * is_typed)
        if agrees(score, stored):
            plan.unchanged += 1
        elif not new.replaces or _is_to_replace(new, read, questions):
            plan.writes.append(new)
        else:
            plan.left_out += 1
    plan.questions = [*file.questions, *questions]
    return plan


def _placed(
    event: EventFacts, matched: Sequence[tuple[Row, SheetGame]], aim: Aim, faults: list[Fault]
) -> dict[Box, tuple[Row, SheetGame]]:
    placed: dict[Box, tuple[Row, SheetGame]] = {}
    for row, game in matched:
        box, fault = box_of(row, game.number + aim.first_game - 1), ""
        if box.number > event.game_count:
            fault = f"{event.name} has only {counted(event.game_count, 'game')}"
        elif box in placed:
            fault = f"{placed[box][1].place} has this game too"
        elif game.score.status not in (BOWLED, *AWAY):
            fault = f"it is marked {game.score.status}, but a tournament takes only whole or missed games"
        elif game.score.rolls and game.scoring not in ("", event.scoring):
            fault = f"its scoring is {game.scoring}, but the event’s is {event.scoring}"
        else:
            placed[box] = row, game
        faults += [Fault(f"{row.name}, game {box.number}: {fault}", game.place)] * bool(fault)
    return placed


def _is_to_replace(new: Incoming, read: SheetGame, questions: Questions) -> bool:
    """An answer holds only for the two scores that it was asked about."""
    was, now = (record.describe(new.game.scoring) for record in (new.stored, new.record))
    key = f"{DIFFERS}{new.game.pk}:{mark_of(new.stored)}:{mark_of(new.record)}"
    text = f"{new.row.name}, game {new.game.number}: {was} is stored, but {read.place} has {now}."
    return questions.ask(key, text, _RESOLUTIONS) == REPLACE


def import_file(
    tournament: Tournament,
    key: str,
    file: ScoreFile,
    *,
    aim: Aim,
    answers: Mapping[str, str],
    mark: str,
    actor: Actor,
) -> int:
    """Store the plan that has this `mark`. Returns how many games that was."""
    event_id = result_of(tournament).event(key).facts.id
    # The mark covers every game that is replaced, and its balls, as the log cannot.
    actor = replace(actor, seen=None)
    with changing_tournament(tournament, actor=actor, action="score", event=event_id) as (write, now):
        plan = plan_file(now, now.event(key), file, aim, answers)
        if not plan.is_ready or (plan.writes and plan.mark != mark):
            raise Refused(Code.STALE, "Nothing is imported yet, as the preview has changed. Check it again.")
        write_records(write, {each.game: each.record for each in plan.writes})
    return len(plan.writes)
