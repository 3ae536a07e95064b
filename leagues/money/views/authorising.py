"""Who may see the books."""

from leagues.core.queries.access import keeps_books
from leagues.web.keepers import Keepers

_KEEPERS = Keepers(
    includes=keeps_books,
    refusal="Only this league’s treasurers and secretaries can see its books.",
    currency_of=lambda season: season.currency,
    route_to_start="fees",
)
kept_season, keeper_of_books = _KEEPERS.season, _KEEPERS.only
