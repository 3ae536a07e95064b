from contextlib import AbstractContextManager
from dataclasses import replace

from django.db import IntegrityError

from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, SheetState
from leagues.models import Entry
from leagues.rules.match.turns import SheetLine


def changing_sheet(
    ref: SheetRef, *, actor: Actor, action: str, kind: Kind = Kind.EDIT
) -> AbstractContextManager[Write]:
    """A write from the lanes, where nobody can be shown a season's figures or correct what is settled."""
    scope = Scope(
        season=ref.season_id, week=ref.week_id, match=ref.match_id, tournament=ref.tournament_id, sheet=ref.id
    )
    return changing(scope, actor=replace(actor, may_correct=False), action=action, kind=kind)


def claim_entry(side_id: int, token: str) -> None:
    """Call this first in an entry's write, so that it acts once."""
    try:
        Entry.objects.create(side_id=side_id, token=token)
    except IntegrityError as error:
        raise Refused(Code.REPEAT, "That form was already sent. Check the sheet, and go on.") from error


def check_open(state: SheetState) -> None:
    if state.lane and state.lane.lock:
        raise Refused(Code.CLOSED, state.lane.lock)
    if state.is_closed:
        raise Refused(Code.CLOSED, "This match is closed. Ask the league's secretary to change it.")


def check_still_in(line: SheetLine) -> None:
    if line.is_withdrawn:
        raise Refused(
            Code.CLOSED, f"{line.name} has withdrawn. Ask the director to change a score of theirs."
        )
