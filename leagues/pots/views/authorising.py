"""Who may sell and pay."""

from leagues.core.queries.access import runs_pots
from leagues.web.keepers import Keepers

_RUNNERS = Keepers(
    includes=runs_pots,
    refusal="Only those who run this league’s side action can do that.",
    currency_of=lambda season: season.pot_currency,
    route_to_start="pot_setup",
)
season_run_by, runner_of_pots = _RUNNERS.season, _RUNNERS.only
