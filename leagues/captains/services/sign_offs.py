"""A captain confirms a match's scores, or disputes them."""

from leagues.captains.queries import Captain
from leagues.captains.services.captains import handing_in
from leagues.core.services.actors import Actor
from leagues.errors import Code, Refused
from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import load_sheet
from leagues.rules.match.hand_in import hand_in, marks_of


def confirm(captain: Captain, *, token: str, mark: str, actor: Actor) -> None:
    """Agree to the scores, provided that they are still those whose `mark` the captain was shown."""
    with handing_in(captain, token=token, actor=actor, action="confirm") as (write, said):
        setting, match = score_live_match(load_sheet(captain.ref))
        if not match.finished:
            raise Refused(Code.NOT_READY, "Some scores are missing, so the match cannot be confirmed yet.")
        if mark != hand_in(match, {}).mark:
            raise Refused(Code.STALE, "A score has changed since you looked. Check it, then confirm again.")
        marks = marks_of(match.facts)
        if said.note or said.agreed != marks:
            said.agreed, said.disputed, said.note = marks, {}, ""
            write.note(f"Week {setting.week}, {match.title}: confirmed by {captain.team}")


def dispute(captain: Captain, *, token: str, note: str, actor: Actor) -> None:
    with handing_in(captain, token=token, actor=actor, action="dispute") as (write, said):
        setting, match = score_live_match(load_sheet(captain.ref))
        marks = marks_of(match.facts)
        if (said.disputed, said.note) != (marks, note):
            said.disputed, said.note = marks, note
            write.note(f"Week {setting.week}, {match.title}: disputed by {captain.team}: {note}")
