"""What was answered about names and columns, for a league's next file, or an account's next of practice."""

import hashlib
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from leagues.exchange.planning.names import NEW, Known, Naming
from leagues.exchange.planning.plan import Plan, Target
from leagues.exchange.spreadsheets import ReadOptions, ScoreFile, read_scores
from leagues.models import Player, RememberedReading

# One file's zeros and disagreements say nothing about the next.
_OF_COLUMNS = (
    "letter:",
    "word:",
    "column:",
    "handicap",
    "worksheet:",
    "undated:",
    "unread:",
    "hidden-columns:",
)
_OF_NAMES = "namesake:"
_ANY_HEADINGS = ""


def remembered_names(target: Target) -> dict[str, UUID]:
    """The bowler whom each name was said to be, by Person.key."""
    return {key: UUID(uid) for key, uid in _stored(target, _ANY_HEADINGS).get("names", {}).items()}


def with_remembered(options: ReadOptions, *, target: Target, data: bytes) -> ReadOptions:
    """What is said now overrules what was said before."""
    has_any = _readings(target).exclude(headings=_ANY_HEADINGS).exists()
    said = _stored(target, _headings_of(data, options.max_rows)) if has_any else {}
    answers = _stored(target, _ANY_HEADINGS).get("answers", {}) | said.get("answers", {})
    columns = {key: role for key, role in said.get("columns", {}).items() if key not in options.columns}
    return replace(
        options,
        encoding=options.encoding or said.get("options", {}).get("encoding", ""),
        columns={**columns, **options.columns},
        answers={**answers, **options.answers},
    )


def remember(*, data: bytes, options: ReadOptions, file: ScoreFile, plan: Plan) -> None:
    """Call it once the file is imported, so that an answer that was thought better of is not kept."""
    answers = {question.key: question.answer for question in file.questions if question.answer}
    of_columns = {
        "options": {"encoding": options.encoding} if options.encoding else {},
        "columns": dict(options.columns),
        "answers": {key: answer for key, answer in answers.items() if key.startswith(_OF_COLUMNS)},
    }
    if any(of_columns.values()):
        headings = _headings_of(data, options.max_rows)
        _add(plan.target, headings, of_columns if headings else {"answers": of_columns["answers"]})
    chosen = {key: it for key, it in plan.namings.items() if it.is_chosen and it.answer != NEW}
    chosen |= {
        spelling: plan.namings[kept]
        for key, (spelling, kept) in file.alike.items()
        if answers.get(key) == "one" and kept in plan.namings
    }
    names = {key: str(uid) for key, naming in chosen.items() if (uid := _uid_of(naming))}
    namesakes = {key: answer for key, answer in answers.items() if key.startswith(_OF_NAMES)}
    if names or namesakes:
        _add(plan.target, _ANY_HEADINGS, {"names": names, "answers": namesakes})


def _uid_of(naming: Naming) -> UUID | None:
    """The id of the bowler whom a name turned out to be, who may have been made by the import."""
    if naming.answer == NEW:
        return (
            Player.objects.filter(name=naming.person.name).values_list("uid", flat=True).order_by("pk").last()
        )
    return naming.answer.uid if isinstance(naming.answer, Known) else None


def _owner(target: Target) -> dict[str, Any]:
    return {"league": target.season and target.season.league, "user": None if target.season else target.user}


def _readings(target: Target) -> QuerySet[RememberedReading]:
    return RememberedReading.objects.filter(**_owner(target))


def _stored(target: Target, headings: str) -> dict[str, Any]:
    return _readings(target).filter(headings=headings).values_list("choices", flat=True).first() or {}


def _add(target: Target, headings: str, said: dict[str, Any]) -> None:
    before = _stored(target, headings)
    choices = before | {part: before.get(part, {}) | values for part, values in said.items()}
    RememberedReading.objects.update_or_create(
        **_owner(target), headings=headings, defaults={"choices": choices}
    )


def _headings_of(data: bytes, max_rows: int) -> str:
    """A digest of the headings that a file has before anything is said about it."""
    file = read_scores(data, ReadOptions(max_rows=max_rows))
    if not (file.columns or file.rows):
        # The encoding is among what is remembered, so until then the headings are told apart by their bytes.
        file = read_scores(data, ReadOptions(max_rows=max_rows, encoding="latin-1"))
    headings = [(column.letter, column.heading.casefold()) for column in file.columns]
    return hashlib.sha256(repr(headings).encode()).hexdigest() if headings else _ANY_HEADINGS
