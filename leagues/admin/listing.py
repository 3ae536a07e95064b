"""One page of an admin list. It costs the same over a million rows, as nothing is counted."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.http import QueryDict

from leagues.admin.filters import is_id
from leagues.admin.links import address_of

_PAGE = "p"
_LAST_PAGE = 100_000


class Line(NamedTuple):
    """A row of the table. `cells` is by column, and the first links to the row's own page."""

    row: Model
    cells: Mapping[str, object]

    @property
    def address(self) -> str:
        return address_of(self.row)


@dataclass(frozen=True)
class Page:
    """One page of rows. `previous` and `next` are query strings, or empty where there is no such page."""

    rows: list[Any]
    previous: str
    next: str


def read_page(rows: QuerySet[Any], *, details: QuerySet[Any], query: QueryDict, size: int) -> Page:
    """The page of `rows` that the query string asks for, each fetched through `details`."""
    asked = query.get(_PAGE, "")
    number = min(max(int(asked), 1), _LAST_PAGE) if is_id(asked) else 1
    start = (number - 1) * size
    # Ids come first, from an index, so that only the rows shown are joined to anything.
    ids = list(rows.values_list("pk", flat=True)[start : start + size + 1])
    found = details.in_bulk(ids[:size])
    return Page(
        rows=[found[pk] for pk in ids if pk in found],
        previous=_turned_to(number - 1, query) if number > 1 else "",
        next=_turned_to(number + 1, query) if len(ids) > size else "",
    )


def _turned_to(number: int, query: QueryDict) -> str:
    turned = query.copy()
    turned[_PAGE] = str(number)
    return f"?{turned.urlencode()}"
