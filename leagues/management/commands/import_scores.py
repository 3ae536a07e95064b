import datetime
import shlex
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.errors import Code, Refused
from leagues.exchange.planning.names import NEW, SKIP, Known, Naming
from leagues.exchange.planning.plan import ADD, KEEP, REPLACE, Answers, Plan, Target
from leagues.exchange.queries import whereabouts
from leagues.exchange.services.imports import Proposal, carry_out, propose, read_for, roster_of
from leagues.exchange.services.remembering import remember, with_remembered
from leagues.exchange.spreadsheets import MAX_BYTES, ReadOptions, ScoreFile, is_season_file
from leagues.exchange.spreadsheets.headings import IGNORED, LABELS
from leagues.management.base import SiteCommand
from leagues.management.season_commands import Operator, add_reason, print_lines, season_named
from leagues.models import League, Player
from leagues.rules.names import spaceless_key
from leagues.tables.dates import ORDERS, readings
from leagues.tables.questions import Question
from scoring import VARIANTS
from scoring.management.terminal import add_encoding, progress_bar, read_bytes, why_unreadable
from scoring.readers import ORDERS as CARD_ORDERS
from scoring.text import terminal_safe

_LONG_RUN_BYTES = 100_000
_ID_LENGTH = 8
_MOST_QUESTIONS = 50


def _pair(text: str) -> tuple[str, str]:
    left, _, right = text.rpartition("=")
    if not (left and right):
        raise ArgumentTypeError(f"{text!r} needs something on each side of an =")
    return left, right


def _column(text: str) -> tuple[str, str]:
    column, role = _pair(text)
    role = role.lower().replace(" ", "-")
    if role != "ignore" and role not in LABELS:
        plain = ", ".join(name for name in LABELS if name and not name[-1].isdigit())
        raise ArgumentTypeError(
            f"{role!r} is not one of ignore, {plain}, game-1, frame-1, frame-1-ball-1, ball-1"
        )
    return column, IGNORED if role == "ignore" else role


def _date(text: str) -> datetime.date:
    dates = set(readings(text).values())
    if len(dates) != 1:
        raise ArgumentTypeError(f"write the date as YYYY-MM-DD, not {text!r}")
    return dates.pop()


class Command(SiteCommand):
    help = "Import games from a spreadsheet, a PDF, a web page or text. It is all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help="the file, or - for standard input")
        add("--season", metavar="SLUG", help="put the games in this season, not in practice history")
        add("--dry-run", action="store_true", help="say what would happen, and store nothing")
        add_reason(parser)
        add = parser.add_argument_group("what the file does not say").add_argument
        add("--bowler", metavar="NAME", default="", help="the owner of a sheet with no name column")
        add("--date", type=_date, help="the date of games that have none, as YYYY-MM-DD")
        add("--date-order", choices=ORDERS, default="", help="how to read a date such as 03/04/2026")
        add("--scoring", choices=VARIANTS, default="", help="default: the season's, or standard")
        add("--order", choices=CARD_ORDERS, default="", help="how a card's frame lines run")
        add("--worksheet", metavar="NAME", default="", help="read only this worksheet")
        add_encoding(parser)
        repeated: dict[str, Any] = {"action": "append", "default": []}
        add(
            "--column", metavar="HEADING=ROLE", type=_column, help="such as Pts=score or C=ignore", **repeated
        )
        add = parser.add_argument_group("answers to its questions").add_argument
        add("--answer", metavar="QUESTION=ANSWER", type=_pair, help="such as zeros=absent", **repeated)
        add("--match", metavar="NAME=BOWLER", type=_pair, help="NAME is this bowler (name or id)", **repeated)
        add("--new", metavar="NAME", help="this doubtful name is someone new", **repeated)
        add("--all-new", action="store_true", help="every other doubtful name is someone new")
        add("--skip", metavar="NAME", help="leave out this bowler's games", **repeated)
        add(
            "--on-conflict",
            choices=(KEEP, REPLACE, ADD),
            default="",
            help="where a stored score differs: keep it, replace it, or add the file's as another game",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        source = "standard input" if file == "-" else terminal_safe(str(file))
        try:
            data = read_bytes(str(file), MAX_BYTES)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot read {source}: {why_unreadable(error)}.") from None
        if is_season_file(data):
            raise CommandError(f"{source} is a season file, not a sheet of scores: use import_season.")
        season = season_named(options["season"]) if options["season"] else None
        target = Target(players=Player.objects.all(), season=season)
        is_long = len(data) >= _LONG_RUN_BYTES and self.stderr.isatty()
        with progress_bar("Reading", shown=is_long) as progress:
            said = with_remembered(given := _read_options(options), target=target, data=data)
            contents = read_for(target, data, said, progress)
        with progress_bar("Checking", shown=is_long):
            proposal = _answered(contents, target, options)
        plan = proposal.plan
        if not plan.is_ready:
            for line in (*_obstacles(plan), *(() if contents.all_games else contents.notes)):
                self.stderr.write(terminal_safe(line))
            raise CommandError(f"Nothing was imported from {source}.")
        name, is_dry = Path(source).name, options["dry_run"]
        operator = Operator(reason=options["reason"] or f"Imported from {name}", is_trial=is_dry)
        batch = None
        try:
            # In a season, only trying it shows what would follow.
            if season or not is_dry:
                with progress_bar("Storing", shown=is_long) as progress:
                    batch = carry_out(
                        proposal=proposal, file_name=name, actor=operator.actor, progress=progress
                    )
        except Refused as error:
            if error.code != Code.TRIAL:
                raise CommandError(terminal_safe(str(error))) from error
        if not is_dry:
            remember(data=data, options=said, file=contents, plan=plan)
        end = f"Imported. To take it back: undo_import {batch.pk}" if batch else "Nothing new to import."
        end = "This was a dry run: nothing was stored." if is_dry else end
        print_lines(
            self,
            [
                *_as_before(given, said, proposal),
                *_understood(contents),
                *_summary(plan),
                *operator.lines(),
                end,
            ],
        )


def _read_options(options: dict[str, Any]) -> ReadOptions:
    named = {
        name: options[name] for name in ("bowler", "date", "date_order", "scoring", "worksheet", "encoding")
    }
    return ReadOptions(
        card_order=options["order"], columns=dict(options["column"]), answers=dict(options["answer"]), **named
    )


def _answered(contents: ScoreFile, target: Target, options: dict[str, Any]) -> Proposal:
    people = contents.people

    def keys(name: str) -> list[str]:
        found = [each.key for each in people if spaceless_key(name) in (each.key, spaceless_key(each.name))]
        if not found and contents.all_games and not contents.faults:
            raise CommandError(f"There is no {name!r} in the file.")
        return found

    names: dict[str, int | str] = {key: SKIP for name in options["skip"] for key in keys(name)}
    names |= {key: _player(target, player) for name, player in options["match"] for key in keys(name)}
    answers = Answers(names=names, other_conflicts=options["on_conflict"])
    proposal = propose(file=contents, target=target, answers=answers)
    # Only a question is answered, so that running the same command again finds the bowler that it made.
    new = {key for name in options["new"] for key in keys(name)}
    namings = proposal.plan.namings
    asked = [each.person.key for each in proposal.plan.questions]
    alike = (key for doubt in proposal.plan.doubts for key in contents.alike.get(doubt.key, ()))
    asked += [key for key in alike if key in namings and namings[key].answer == NEW]
    asked += [key for key in new - names.keys() if namings[key].is_chosen]
    if answered := {key: NEW for key in asked if options["all_new"] or key in new}:
        names |= answered
        proposal = propose(file=contents, target=target, answers=answers)
    return proposal


def _player(target: Target, text: str) -> int:
    roster = roster_of(target)
    found = roster.named(text)
    if not found and len(text) >= _ID_LENGTH:
        found = [player for player in roster.by_id.values() if str(player.uid).startswith(text.lower())]
    if len(found) != 1:
        why = f"could be {_listed(found)}: give the id" if found else "is no bowler's name or id"
        raise CommandError(terminal_safe(f"--match: {text!r} {why}."))
    return found[0].id


def _listed(players: list[Known]) -> str:
    where = whereabouts([player.id for player in players], League.objects.all())
    return " or ".join(f"{each.name} (id {str(each.uid)[:_ID_LENGTH]}, {where[each.id]})" for each in players)


def _obstacles(plan: Plan) -> Iterator[str]:
    yield from map(str, plan.faults)
    yield from _questions(plan.doubts)
    yield from map(_question, plan.questions)
    for conflict in plan.undecided:
        game = conflict.game
        when = game.date or f"week {game.week}"
        yield (
            f"{game.place}: conflict: {game.person.name}, {when}, game {game.number} "
            f"is stored as {conflict.stored}, but the file has {conflict.incoming}: "
            f"choose with --on-conflict {' or '.join(conflict.choices)}"
        )


def _questions(questions: Sequence[Question]) -> Iterator[str]:
    for each in questions[:_MOST_QUESTIONS]:
        flags = [
            f"--answer {shlex.quote(f'{each.key}={answer}')} ({label})"
            for answer, label in each.choices.items()
        ]
        yield " ".join(filter(None, [each.text, each.hint, "Answer with", " or ".join(flags)]))
    if len(questions) > _MOST_QUESTIONS:
        yield f"There are {len(questions) - _MOST_QUESTIONS:,} more such questions."


def _question(naming: Naming) -> str:
    name, first = naming.person.name, naming.candidates[0]
    who = f"{name} of {naming.person.team}" if naming.person.team else name
    key = naming.person.uid or name
    return (
        f"{who} could be {_listed(list(naming.candidates))}: answer with "
        f'--match "{key}={str(first.uid)[:_ID_LENGTH]}", --new "{key}" or --skip "{key}"'
    )


def _as_before(given: ReadOptions, said: ReadOptions, proposal: Proposal) -> Iterator[str]:
    """The answers that were remembered, and not given now."""
    used = [
        f"{key.lstrip(':')}={role or 'ignore'}"
        for key, role in said.columns.items()
        if key not in given.columns
    ]
    now = set(map(spaceless_key, given.answers))
    used += [f"{it.key}={it.answer}" for it in proposal.plan.asked if spaceless_key(it.key) not in now]
    used += [
        f"{naming.person.name}={naming.answer.name}"
        for key, naming in proposal.plan.namings.items()
        if naming.is_chosen and key not in proposal.answers.names and isinstance(naming.answer, Known)
    ]
    if used:
        yield f"As answered before: {', '.join(used)}."


def _understood(contents: ScoreFile) -> Iterator[str]:
    if contents.rows:
        yield f"Rows: {'; '.join(contents.rows)}."
    if contents.ignored:
        yield f"Columns ignored: {', '.join(contents.ignored)}."
    yield from contents.notes
    if dates := {game.date for game in contents.all_games if game.date}:
        yield f"Dates: {min(dates)} to {max(dates)}."


def _summary(plan: Plan) -> Iterator[str]:
    yield from (*plan.notes, *plan.lacking)
    yield (
        f"Games for {plan.target.season or 'practice'}: {plan.added:,} new, {plan.changed:,} changed, "
        f"{plan.unchanged:,} already stored, {plan.left_out:,} left out. "
        f"New bowlers: {len(plan.newcomers):,}."
    )
