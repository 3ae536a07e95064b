from collections.abc import Mapping, Sequence
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.queries.sheets import competition_of_sheet
from leagues.core.services.allowances import BALL, spend
from leagues.core.services.writing import Actor, Kind, changing
from leagues.models import Browser, Grant, League, Link, Player, Sheet, Side, Team, Tournament

_Holder = TypeVar("_Holder", Player, Side, Team)
_NAMES: dict[str, str] = {
    Link.Kind.SCORE: "scoring",
    Link.Kind.WATCH: "watch",
    Link.Kind.LEAGUE: "private",
    Link.Kind.TOURNAMENT: "private",
}


def _existing_or_new(**fields: object) -> Link:
    return Link.objects.filter(**fields).order_by("pk").first() or Link.objects.create(**fields)


def scoring_link(side: Side) -> Link:
    return scoring_links([side])[side]


def scoring_links(sides: Sequence[Side]) -> dict[Side, Link]:
    return _one_each(
        Link.Kind.SCORE, "side", {side: Link(sheet_id=side.sheet_id, side=side) for side in sides}
    )


def captains_scoring_link(side: Side) -> Link:
    """What a team's link gives for scoring ball by ball. Unlike a lane card, it ends when the week closes."""
    return _existing_or_new(kind=Link.Kind.SCORE, sheet=side.sheet, side=side, team=side.team)


def team_links(teams: Sequence[Team]) -> dict[Team, Link]:
    return _one_each(Link.Kind.TEAM, "team", {team: Link(team=team) for team in teams})


def bowler_links(league: League, players: Sequence[Player]) -> dict[Player, Link]:
    """Each bowler's own link, which needs no account."""
    new = {player: Link(league=league, player=player) for player in players}
    return _one_each(Link.Kind.BOWLER, "player", new, league=league)


def _one_each(kind: str, field: str, new: Mapping[_Holder, Link], **within: object) -> dict[_Holder, Link]:
    """Each holder's link of this kind. One that has none gets its `new` one."""
    existing = Link.objects.filter(kind=kind, **{f"{field}__in": list(new)}, **within).order_by("-pk")
    own = existing.exclude(kind=Link.Kind.SCORE, team__isnull=False)
    oldest = {getattr(link, f"{field}_id"): link for link in own}
    for link in new.values():
        link.kind = kind
    Link.objects.bulk_create(link for holder, link in new.items() if holder.pk not in oldest)
    return {holder: oldest.get(holder.pk, link) for holder, link in new.items()}


def watch_link(sheet: Sheet) -> Link:
    return _existing_or_new(kind=Link.Kind.WATCH, sheet=sheet)


def league_link(league: League) -> Link:
    return _existing_or_new(kind=Link.Kind.LEAGUE, league=league)


def tournament_link(tournament: Tournament) -> Link:
    return _existing_or_new(kind=Link.Kind.TOURNAMENT, tournament=tournament)


def calendar_link(team: Team) -> Link:
    return _existing_or_new(kind=Link.Kind.CALENDAR, team=team)


def revoke_team_link(*, team: Team, actor: Actor) -> None:
    """Shut out everyone who came in by a team's link, and by the scoring and calendar links that it gave."""
    scope = Scope(league=team.season.league_id, competition=team.season_id, subject=f"team link:{team.pk}")
    with changing(scope, actor=actor, action="link", kind=Kind.UPKEEP) as write:
        if Link.objects.filter(Q(team=team) | Q(side__team=team)).delete()[0]:
            write.note(f"Revoked the team link of {team}")
            write.ask(f"The link that {team} have will stop working, and so will their lane cards.")


def revoke(*, kind: str, of: League | Tournament | Sheet | Side, actor: Actor) -> None:
    """Shut out everyone who came in by a link. Asking for it again makes a new one."""
    holder = {str(of._meta.model_name): of}
    sheet = of.sheet_id if isinstance(of, Side) else of.pk if isinstance(of, Sheet) else None
    scope = Scope(
        league=of.pk if isinstance(of, League) else None,
        competition=of.pk if isinstance(of, Tournament) else competition_of_sheet(pk=sheet or 0),
        sheet=sheet,
        subject=f"{kind} link:{of.pk}",
    )
    with changing(scope, actor=actor, action="link", kind=Kind.UPKEEP) as write:
        if Link.objects.filter(kind=kind, **holder).delete()[0]:
            if isinstance(of, League):
                # Its readers were given these.
                Link.objects.filter(kind=Link.Kind.CALENDAR, team__season__league=of).delete()
            whose = f" of {of}" if isinstance(of, League) or (isinstance(of, Side) and of.team_id) else ""
            write.note(f"Revoked the {_NAMES[kind]} link{whose}")


def grant(*, link: Link, device: str, network: str = "") -> None:
    """`network` is given for a visitor with no account. Raises Refused."""
    if Grant.objects.filter(link=link, device=device).exists():
        return
    with transaction.atomic():
        Grant.objects.bulk_create([Grant(link=link, device=device)], ignore_conflicts=True)
        if network:
            is_leagues = not link.sheet_id or competition_of_sheet(pk=link.sheet_id)
            spend(BALL, network=network, league_part=subject_of(link) if is_leagues else "")


def note_browser(*, account: User, device: str) -> None:
    Browser.objects.get_or_create(account=account, device=device)
