from collections.abc import Sequence

from django.db import transaction

from leagues.models import Grant, League, Link, Sheet, Side
from leagues.models.tokens import new_revision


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


@transaction.atomic
def revoke(link: Link) -> None:
    """Shut out everyone who came in by this link. Asking for it again makes a new one."""
    Link.objects.filter(
        kind=link.kind, sheet=link.sheet_id, side=link.side_id, league=link.league_id
    ).delete()
    Sheet.objects.filter(pk=link.sheet_id or 0).update(revision=new_revision())


def grant(*, link: Link, device: str) -> None:
    Grant.objects.bulk_create([Grant(link=link, device=device)], ignore_conflicts=True)
