from itertools import count

from django.db import IntegrityError
from django.utils.text import slugify

from leagues.errors import Code, Refused
from leagues.models import League, Season, Tournament
from leagues.models.players import NAME_LENGTH
from leagues.rules.names import one_line


def clean_name(text: str) -> str:
    """A typed name on one line, without control characters."""
    name = one_line(text)
    if not name:
        raise Refused(Code.INVALID, "Enter a name.")
    if len(name) > NAME_LENGTH:
        raise Refused(Code.LIMIT, f"A name can have at most {NAME_LENGTH} characters.")
    return name


def free_slug(model: type[League | Season | Tournament], wanted: str) -> str:
    """`wanted`, or that with a number after it if it is taken."""
    taken = set(model.objects.filter(slug__startswith=wanted[:70]).values_list("slug", flat=True))
    numbered = (f"{wanted[:70]}-{number}" for number in count(2))
    return wanted if wanted not in taken else next(slug for slug in numbered if slug not in taken)


def save_with_slug(row: League | Season | Tournament, name: str) -> None:
    """Store a new league, season or tournament at an address made from a name."""
    row.slug = free_slug(type(row), slugify(name)[:70].strip("-") or type(row).__name__.lower())
    try:
        row.save()
    except IntegrityError as error:
        raise Refused(Code.TAKEN, "Someone has just taken that name. Try again.") from error
