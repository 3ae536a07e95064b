"""Takes an erased name out of the words that were stored with it: reasons, notes, reports and the log."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import CharField, Q, QuerySet

from leagues import models
from leagues.core.queries.log import notes_of
from leagues.core.queries.rows import TABLES, Row, from_log
from leagues.models.players import erased_code
from leagues.models.seasons import PARTICULARS
from leagues.rules.masks import NameMask
from leagues.rules.names import name_words
from leagues.rules.pots.facts import NAME_LENGTH
from leagues.rules.wording.notes import Note, in_sentences

ERASE = "erase"
_LINES_PER_QUERY = 200
_WORDED_COLUMNS = ("points_reason", "reason", "report_message", "file_name", *PARTICULARS)


@dataclass(frozen=True, kw_only=True)
class Erasure:
    """One person, with the players that were merged into them. `name` is their new one."""

    name: str
    players: Collection[int]
    leagues: Collection[int]
    tournaments: Collection[int]
    teams: Collection[int]
    """Those that may be named after them."""
    old_names: Collection[str]
    mask: NameMask
    account: int | None
    """Theirs, if it is deleted too."""
    username: str


def scrub_words(erasure: Erasure) -> None:
    leagues = erasure.leagues
    seasons = models.Season.objects.filter(league__in=leagues)
    on_lanes = Q(sheet__lane__event__tournament__in=erasure.tournaments)
    sides = models.Side.objects.filter(_on_their_sheets(erasure) | Q(team__season__in=seasons) | on_lanes)
    competitions = Q(competition__in=seasons.values("pk")) | Q(competition__in=erasure.tournaments)
    entries = models.EventEntry.objects.filter(event__tournament__in=erasure.tournaments)
    stored: list[tuple[QuerySet[Any], list[str]]] = [
        (seasons, ["report_message", *PARTICULARS]),
        (models.Team.objects.filter(pk__in=erasure.teams), ["name"]),
        (entries, ["name"]),
        (models.EntryRequest.objects.filter(tournament__in=erasure.tournaments), ["team_name", "note"]),
        (models.Player.objects.filter(pk__in=entries.values("guest")), ["name"]),
        (sides, ["points_reason", "steps", "undone"]),
        (models.HandicapOverride.objects.filter(side__in=sides), ["reason"]),
        (models.SignOff.objects.filter(side__in=sides), ["note"]),
        (models.Settlement.objects.filter(match__week__season__in=seasons), ["note"]),
        (models.LedgerLine.objects.filter(competitions), ["note"]),
        (models.Report.objects.filter(season__in=seasons), ["content"]),
        (models.Letter.objects.filter(season__in=seasons), ["subject", "text"]),
        (models.Notice.objects.filter(season__in=seasons), ["text"]),
        (models.SignUp.objects.filter(season__in=seasons), ["team_name", "note"]),
        (models.ImportBatch.objects.filter(season__in=seasons), ["file_name"]),
        (models.Move.objects.filter(season__in=seasons), ["sheet", "tables"]),
        (models.Receipt.objects.all(), ["messages"]),
    ]
    for rows, columns in stored:
        for row in list(rows.values("pk", *columns)):
            if (scrubbed := erasure.mask.values(row)) != row:
                values = {name: _fitted(rows.model, name, scrubbed[name]) for name in columns}
                rows.model.objects.filter(pk=row["pk"]).update(**values)
    with_pots = seasons.exclude(pot_currency="")
    for named, column in (
        (with_pots, "usual_pots"),
        (models.Pot.objects.filter(competitions), "terms"),
    ):
        for pk, terms in list(named.values_list("pk", column)):
            if (renamed := _scrubbed_terms(erasure, terms)) != terms:
                named.filter(pk=pk).update(**{column: renamed})
    _forget_answers(erasure)


def scrub_log(erasure: Erasure) -> None:
    of_no_season = Q(competition=None) & (Q(sheet=None) | _on_their_sheets(erasure))
    theirs = Q(competition__season__league__in=erasure.leagues) | Q(competition__in=erasure.tournaments)
    lines = models.Change.objects.filter(theirs | of_no_season)
    ids = list(lines.values_list("pk", flat=True))
    for start in range(0, len(ids), _LINES_PER_QUERY):
        for line in models.Change.objects.filter(pk__in=ids[start : start + _LINES_PER_QUERY]):
            values = _scrubbed_line(erasure, line)
            if any(getattr(line, name) != value for name, value in values.items()):
                models.Change.objects.filter(pk=line.pk).update(**values)


def _on_their_sheets(erasure: Erasure) -> Q:
    own = models.Game.objects.filter(player__in=erasure.players).values("side__sheet")
    baker = models.BakerTurn.objects.filter(player__in=erasure.players).values("game__side__sheet")
    return Q(sheet__in=own) | Q(sheet__in=baker)


def _fitted(model: Any, column: str, value: Any) -> Any:
    field = model._meta.get_field(column)
    return value[: field.max_length] if isinstance(field, CharField) else value


def _scrubbed_terms(erasure: Erasure, terms: Any) -> Any:
    """One pot's, or a list of them. Only the name is words: the rest must go on meaning what it did."""
    if isinstance(terms, list):
        return [_scrubbed_terms(erasure, each) for each in terms]
    return terms | {"name": erasure.mask.text(terms["name"])[:NAME_LENGTH]}


def _forget_answers(erasure: Erasure) -> None:
    """An import's answers are kept under a name as some file spelt it, so any word of theirs counts."""
    words = {word for name in erasure.old_names for word in name_words(name)}
    uids = {
        str(uid) for uid in models.Player.objects.filter(pk__in=erasure.players).values_list("uid", flat=True)
    }
    for reading in models.RememberedReading.objects.filter(league__in=erasure.leagues, headings=""):
        reading.choices = {
            part: {
                key: said
                for key, said in answers.items()
                if said not in uids and words.isdisjoint(name_words(key))
            }
            for part, answers in reading.choices.items()
        }
        reading.save(update_fields=["choices"])


def _scrubbed_line(erasure: Erasure, line: models.Change) -> dict[str, Any]:
    notes, was = [_scrubbed_note(erasure, note) for note in notes_of(line)], notes_of(line)
    if erasure.username and line.action in ("account", "league"):
        notes = NameMask({erasure.username: erasure.name}).values(notes)
    values = {
        "reason": _fitted(models.Change, "reason", erasure.mask.text(line.reason)),
        "notes": [note.to_json() for note in notes],
        "summary": line.summary if notes == was else "; ".join(in_sentences(line.action, notes)),
    }
    for side, tables in (("before", line.before), ("after", line.after)):
        values[side] = (
            erasure.mask.values(tables)
            if line.version == 1
            else {
                table: {pk: row and _scrubbed_row(erasure, table, int(pk), row) for pk, row in rows.items()}
                for table, rows in tables.items()
            }
        )
    if line.action == ERASE:
        # What it replaced is gone, but must still differ, or an older page could put it back.
        for change in from_log(line.before, line.after):
            values["before"][change.table][str(change.id)] |= dict.fromkeys(change.columns, "erased")
    return values


def _scrubbed_note(erasure: Erasure, note: Note) -> Note:
    note = erasure.mask.values(note)
    is_number = note.text.endswith(f"{erasure.name}, association number: ")
    return note._replace(was="erased", now="erased") if is_number else note


def _scrubbed_row(erasure: Erasure, table: str, pk: int, row: Row) -> Row:
    """So that a revert brings back no name. Rows go by id, which spares a namesake's."""
    if table == "player" and pk in erasure.players:
        return row | {"name": erasure.name, "account_id": None, "is_junior": False, "asks_privacy": False}
    if table == "registration" and row["player_id"] in erasure.players:
        return row | {"code": erased_code(row["player_id"]), "association_number": ""}
    if table == "entrant" and row["player_id"] in erasure.players:
        return row | {"code": erased_code(row["player_id"]), "average_source": ""}
    is_a_team = table == "evententry" or row.get("is_guest") or (table == "team" and pk in erasure.teams)
    worded = ("name",) if is_a_team else _WORDED_COLUMNS
    model = TABLES[table]
    row = row | {
        name: _scrubbed_terms(erasure, row[name]) for name in ("terms", "usual_pots") if row.get(name)
    }
    return row | {
        name: _fitted(model, name, erasure.mask.text(row[name])) for name in worded if row.get(name)
    }
