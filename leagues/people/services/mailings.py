"""Mail bowlers their links. With no `only`, each goes to all in the season whom it suits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leagues.accounts.services import INVITATION_DAYS, RESET_HOURS, issue_to_bowler, make_reset_link
from leagues.core.queries.contacts import site_url_of
from leagues.core.queries.mail_server import require_mail_server
from leagues.core.services.describing import describe_changes
from leagues.core.services.letters import drop_letters, remember_site_url, write_to
from leagues.core.services.links import bowler_links, team_links
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import League, Letter, Link, Player, Season
from leagues.people.queries.account_mail import why_no_invitations, why_no_reset
from leagues.people.queries.contacts import Person, people_of
from leagues.people.rules.reach import Reach
from leagues.reports.services.bowlers import follow_contacts
from leagues.rules.wording.phrases import counted

OWN_LINK, TEAM_LINK, INVITATION, RESET = "own_link", "team_link", "invitation", "reset"
_WORDING = {
    OWN_LINK: (
        "your own link",
        "This link shows your next match and lets you change your details. It needs no account.",
        "Keep it to yourself: whoever has it can act as you.",
    ),
    TEAM_LINK: (
        "your team’s link",
        "As captain, use this link to hand in and confirm your team’s scores, all season.",
        "Keep it within the team: whoever has it can enter your scores.",
    ),
    INVITATION: (
        "your invitation",
        "You are invited to make an account, to read the league and keep your practice games.",
        f"The link works once, within {INVITATION_DAYS} days.",
    ),
    RESET: (
        "set a new password",
        "Your league’s secretary has sent you a link to set a new password.",
        f"It works once, within {RESET_HOURS} hours. If you did not ask for it, do nothing.",
    ),
}
_LIVES = {INVITATION: timedelta(days=INVITATION_DAYS), RESET: timedelta(hours=RESET_HOURS)}


def mail_own_links(*, season: Season, only: Player | None = None, actor: Actor) -> Reach:
    with _mailing(season, OWN_LINK, only, actor) as (write, people):
        links = bowler_links(season.league, [each.player for each in people if not each.why_unreached])
        return _send(write, OWN_LINK, people, lambda person: _path(links[person.player]))


def mail_team_links(*, season: Season, only: Player | None = None, actor: Actor) -> Reach:
    with _mailing(season, TEAM_LINK, only, actor) as (write, people):
        teams = {each.player: each.team for each in people if each.is_captain and each.team}
        links = team_links(list(teams.values()))
        captains = [each for each in people if each.is_captain]
        reach = _send(write, TEAM_LINK, captains, lambda person: _path(links[teams[person.player]]))
        lacking = (
            [] if only else [team for team in season.teams.filter(withdrawn_week=None) if team not in links]
        )
        return reach._replace(missed=[*reach.missed, *((team.name, "no captain") for team in lacking)])


def mail_invitations(*, season: Season, only: Player | None = None, actor: Actor) -> Reach:
    with _mailing(season, INVITATION, only, actor) as (write, people):
        people = [each for each in people if not each.player.account_id]
        why_not = why_no_invitations(season.league, people, actor.user)
        return _send(
            write, INVITATION, people, lambda each: issue_to_bowler(each.player, by=actor.user), why_not
        )


def mail_reset_link(*, season: Season, only: Player, actor: Actor) -> Reach:
    def path(person: Person) -> str:
        assert person.player.account is not None
        return make_reset_link(account=person.player.account, actor=actor.continuing())

    with _mailing(season, RESET, only, actor) as (write, people):
        return _send(
            write, RESET, people, path, {each.player.pk: why_no_reset(each, actor.user) for each in people}
        )


def replace_own_link(*, season: Season, player: Player, actor: Actor) -> None:
    """Shut out everyone who came in by a bowler's own link. Asking for it again makes a new one."""
    scope = Scope(league=season.league_id, competition=season.pk, subject=f"own link:{player.pk}")
    with changing(scope, actor=actor, action="link", kind=Kind.UPKEEP) as write:
        if season.league.links.filter(Q(player=player) | Q(player__merged_into=player)).delete()[0]:
            drop_letters(
                Letter.objects.filter(season__league=season.league_id, player=player, topic=OWN_LINK)
            )
            write.note(f"Revoked the own link of {player}")


def set_reports_to_bowlers(*, season: Season, is_on: bool, actor: Actor) -> None:
    if is_on:
        require_mail_server()
    with changing(Scope(league=season.league_id), actor=actor, action="recipients", kind=Kind.EVENT) as write:
        write.log_under(season)
        write.note(*describe_changes(write.current(season.league), {"reports_to_bowlers": is_on}))
        League.objects.filter(pk=season.league_id).update(reports_to_bowlers=is_on)
        remember_site_url(season.league_id, actor.site_url)
        follow_contacts(season.league_id)


@contextmanager
def _mailing(
    season: Season, topic: str, only: Player | None, actor: Actor
) -> Iterator[tuple[Write, list[Person]]]:
    require_mail_server()
    scope = Scope(competition=season.pk, subject=f"{topic} mail:{only.pk if only else 'all'}")
    with changing(scope, actor=actor, action="mail") as write:
        remember_site_url(season.league_id, actor.site_url)
        yield write, [each for each in people_of(write.season) if only in (None, each.player)]


def _send(
    write: Write,
    topic: str,
    people: Sequence[Person],
    path_for: Callable[[Person], str],
    why_not: Mapping[int, str] | None = None,
) -> Reach:
    """A new letter takes the place of one that has not gone."""
    why_not = why_not or {each.player.pk: each.why_unreached for each in people}
    due = {each.player.pk: each for each in people if not why_not[each.player.pk]}
    if not people and topic != TEAM_LINK:
        raise Refused(Code.NOT_READY, "There is nobody to send that to.")
    season, site_url = write.season, site_url_of(write.season.league_id)
    subject, before, after = _WORDING[topic]
    drop_letters(Letter.objects.filter(season__league=season.league_id, topic=topic, player__in=due))
    reached = write_to(
        season,
        due,
        topic=topic,
        subject=subject,
        text=lambda to: (
            f"Hello {to.player},\n\n{before}\n\n{site_url}{path_for(due[to.player_id])}\n\n{after}\n"
        ),
        expires_at=timezone.now() + _LIVES[topic] if topic in _LIVES else None,
    )
    if reached:
        write.note(f"Mailed “{subject}” to {counted(len(reached), 'bowler')}")
    return Reach(
        len(reached), [(each.player.name, why) for each in people if (why := why_not[each.player.pk])]
    )


def _path(link: Link) -> str:
    return reverse("open_link", args=[link.secret])
