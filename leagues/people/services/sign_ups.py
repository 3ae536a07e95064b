"""A visitor signs up, and the secretary declines it or goes on to approve it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from leagues.core.queries.scopes import subject_of
from leagues.core.services.allowances import spend
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import Season, SignUp, SignUpLink
from leagues.people.queries.sign_ups import waiting
from leagues.people.rules.sign_ups import MOST_WAITING, Applicant
from leagues.people.services.sign_up_links import ACTION
from leagues.rules.wording.phrases import counted

COST = 50
"""In balls, of the link's own allowance."""


def send_sign_up(
    *,
    link: SignUpLink,
    kind: str,
    team_name: str = "",
    bowlers: Sequence[Applicant],
    note: str = "",
    actor: Actor,
) -> None:
    """It mails nobody and is not logged, as anyone can type anything here."""
    typed = {
        "kind": kind,
        "team_name": team_name,
        "bowlers": [each._asdict() for each in bowlers],
        "note": note,
    }
    # The link pays, so that no flood of sign-ups can use up what scoring draws on.
    uncharged = replace(actor, network="")
    with changing(Scope(competition=link.season_id), actor=uncharged, action=ACTION, kind=Kind.ROUTINE):
        if not SignUpLink.objects.filter(pk=link.pk, is_open=True).exists():
            raise Refused(
                Code.CLOSED, "Sign-up has closed, so this was not sent. Ask the league’s secretary."
            )
        others = list(waiting(link.season).values(*typed))
        if typed in others:
            return  # After Back, the page is made anew, so its receipt does not show that it is a repeat.
        if len(others) >= MOST_WAITING:
            raise Refused(
                Code.LIMIT,
                f"{MOST_WAITING} sign-ups are waiting for the league’s secretary, "
                "and there is no room for more. Tell the secretary, or try again later.",
            )
        link.season.sign_ups.create(**typed)
        if actor.network and not actor.account:
            spend(COST, network=actor.network, league_part=subject_of(link))


def check_waiting(sign_up: SignUp) -> None:
    if sign_up.status != SignUp.Status.WAITING:
        raise Refused(Code.STALE, f"{sign_up.decided_by} has already {sign_up.status} that sign-up.")


def decline(*, season: Season, ids: Collection[int], actor: Actor) -> int:
    """Decline those of these that still wait, and return how many. It works in an archived season."""
    with changing(Scope(competition=season.pk), actor=actor, action=ACTION, kind=Kind.UPKEEP) as write:
        declined = settle(waiting(season).filter(pk__in=ids), SignUp.Status.DECLINED, actor)
        if not declined:
            raise Refused(Code.STALE, "Nothing was declined, as someone has already decided.")
        write.note(f"Declined {counted(declined, 'sign-up')}")
        write.ask("Nobody is told. The names and details are deleted, and cannot be brought back.")
    return declined


def settle(sign_ups: QuerySet[SignUp], status: str, actor: Actor) -> int:
    return sign_ups.update(status=status, decided_by=actor.name, team_name="", bowlers=[], note="")
