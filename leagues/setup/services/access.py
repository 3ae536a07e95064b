"""Take someone's place in a league away: one role, or every way in."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User

from leagues.accounts.duties import Duty
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.letters import drop_letters
from leagues.core.services.writing import Actor, changing
from leagues.errors import Code, Refused
from leagues.models import League, Letter, Link, Recipient
from leagues.rules.wording.phrases import counted, listed
from leagues.setup.queries.ways_in import WaysIn, ways_in


def remove_secretary(*, league: League, account: User, actor: Actor) -> None:
    with changing(_about(league, account), actor=actor, action="league") as write:
        others = league.secretaries.filter(is_active=True).exclude(pk=account.pk)
        if not (actor.user.is_superuser or others.exists()):
            raise Refused(Code.IN_USE, "A league needs a secretary. Invite another first.")
        league.secretaries.remove(account)
        write.note(f"Removed {account} as a secretary of {league}")


def remove_from_duty(*, duty: Duty, league: League, account: User, actor: Actor) -> None:
    with changing(_about(league, account), actor=actor, action="league") as write:
        duty.take(league, account)
        write.note(f"Removed {account} from the {duty.role.label} role in {league}")


def revoke_access(*, league: League, account: User, actor: Actor) -> None:
    """End every way that someone has into the league. Links end for all who hold them, so it asks first."""
    if account == actor.account:
        raise Refused(Code.INVALID, "You cannot revoke your own access. Ask another secretary.")
    if account.is_superuser:
        raise Refused(Code.INVALID, f"{account} is an administrator, and so can open every league.")
    with changing(_about(league, account), actor=actor, action="league") as write:
        if league.shut_out.contains(account):
            return
        ways = ways_in(league, account)
        write.note(f"Revoked the access of {account} to {league}")
        for loss in _losses(ways, account):
            write.ask(loss)
        league.shut_out.add(account)
        league.secretaries.remove(account)
        for duty in ways.duties:
            duty.take(league, account)
        Link.objects.filter(pk__in=[link.pk for link in ways.links]).delete()
        Recipient.objects.filter(pk__in=[recipient.pk for recipient in ways.recipients]).delete()
        ways.invitations.delete()
        drop_letters(ways.letters)
        listed_at = [recipient.email for recipient in ways.recipients]
        drop_letters(Letter.objects.filter(season__league=league, player=None, address__in=listed_at))


def restore_access(*, league: League, account: User, actor: Actor) -> None:
    """Let them read the league as its bowler again. Their roles and the old links do not come back."""
    with changing(_about(league, account), actor=actor, action="league") as write:
        if league.shut_out.contains(account):
            league.shut_out.remove(account)
            write.note(f"Restored the access of {account} to {league}")


def _losses(ways: WaysIn, account: User) -> Iterator[str]:
    roles = ["Secretary"] * ways.is_secretary + [duty.role.label for duty in ways.duties]
    if roles:
        yield f"{account} loses the {listed(roles)} role{'s' * (len(roles) > 1)} in the league."
    if links := _named(ways.links):
        yield (
            f"{account} may have these, so they stop working for everyone: {'; '.join(links)}. "
            "Hand out new ones to those who stay."
        )
    if ways.recipients:
        yield f"Reports are no longer mailed to {listed([each.email for each in ways.recipients])}."


def _named(links: Sequence[Link]) -> list[str]:
    kinds = {link.kind for link in links}
    teams = [link.team for link in links if link.kind == Link.Kind.TEAM and link.team]
    current = [team.name for team in teams if not team.season.is_archived]
    own = sum(link.kind == Link.Kind.BOWLER for link in links)
    names = {
        "the league’s private link": Link.Kind.LEAGUE in kinds,
        f"the team link{'s' * (len(current) > 1)} of {listed(current)}": bool(current),
        "the lane cards and watch links of their matches": bool(kinds & {Link.Kind.SCORE, Link.Kind.WATCH}),
        f"the own link{'s' * (own > 1)} of {counted(own, 'bowler')}": bool(own),
        "the teams’ calendar addresses": Link.Kind.CALENDAR in kinds,
    }
    return [name for name, is_among in names.items() if is_among]


def _about(league: League, account: User) -> Scope:
    return Scope(league=league.pk, subject=f"{subject_of(account)} in {subject_of(league)}")
