from collections.abc import Sequence

from django.db import transaction

from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.actors import Actor
from leagues.core.services.allowances import BALL, spend
from leagues.core.services.writing import changing
from leagues.models import Grant, League, Link, Match, Sheet, Side

_NAMES: dict[str, str] = {Link.Kind.SCORE: "scoring", Link.Kind.WATCH: "watch", Link.Kind.LEAGUE: "private"}


def _existing_or_new(**fields: object) -> Link:
    return Link.objects.filter(**fields).order_by("pk").first() or Link.objects.create(**fields)


def scoring_link(side: Side) -> Link:
    return scoring_links([side])[side]


def scoring_links(sides: Sequence[Side]) -> dict[Side, Link]:
    existing = Link.objects.filter(kind=Link.Kind.SCORE, side__in=sides).order_by("-pk")
    oldest = {link.side_id: link for link in existing}
    made = Link.objects.bulk_create(
        Link(kind=Link.Kind.SCORE, sheet_id=side.sheet_id, side=side)
        for side in sides
        if side.pk not in oldest
    )
    links = oldest | {link.side_id: link for link in made}
    return {side: links[side.pk] for side in sides}


def watch_link(sheet: Sheet) -> Link:
    return _existing_or_new(kind=Link.Kind.WATCH, sheet=sheet)


def league_link(league: League) -> Link:
    return _existing_or_new(kind=Link.Kind.LEAGUE, league=league)


def revoke(*, kind: str, of: League | Sheet | Side, actor: Actor) -> None:
    """Shut out everyone who came in by a link. Asking for it again makes a new one."""
    holder = {str(of._meta.model_name): of}
    sheet = of.sheet_id if isinstance(of, Side) else of.pk if isinstance(of, Sheet) else None
    scope = Scope(
        league=of.pk if isinstance(of, League) else None,
        season=Match.objects.filter(sheet=sheet or 0).values_list("week__season", flat=True).first(),
        sheet=sheet,
        subject=f"{kind} link:{of.pk}",
    )
    with changing(scope, actor=actor, action="link", watched=False, even_archived=True) as write:
        if Link.objects.filter(kind=kind, **holder).delete()[0]:
            whose = f" of {of}" if isinstance(of, League) or (isinstance(of, Side) and of.team_id) else ""
            write.note(f"Revoked the {_NAMES[kind]} link{whose}")


def grant(*, link: Link, device: str, network: str = "") -> None:
    """`network` is given for a visitor with no account. Raises Refused."""
    if Grant.objects.filter(link=link, device=device).exists():
        return
    with transaction.atomic():
        Grant.objects.bulk_create([Grant(link=link, device=device)], ignore_conflicts=True)
        if network:
            is_leagues = link.league_id or Match.objects.filter(sheet=link.sheet_id or 0).exists()
            spend(BALL, network=network, league_part=subject_of(link) if is_leagues else "")
