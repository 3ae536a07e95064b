"""What every write by a team's link begins with."""

from collections.abc import Iterator
from contextlib import contextmanager

from leagues.captains.queries import Captain, lock_on
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.lanes.services.sheets import changing_sheet, claim_entry
from leagues.models import Side, SignOff


@contextmanager
def handing_in(captain: Captain, *, token: str, actor: Actor, action: str) -> Iterator[tuple[Write, SignOff]]:
    """One entry, which acts once. It gives what the captain has said so far, and stores that at the end."""
    with changing_sheet(captain.ref, actor=actor, action=action, kind=Kind.KEY_PRESS) as write:
        side = Side.objects.get(sheet=captain.ref.id, team=captain.team)
        claim_entry(side.pk, token)
        if reason := lock_on(captain):
            raise Refused(Code.CLOSED, reason)
        said = SignOff.objects.filter(side=side).first() or SignOff(side=side)
        yield write, said
        said.save()
