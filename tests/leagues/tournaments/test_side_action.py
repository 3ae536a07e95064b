import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.forms.side_action import SideActionForm
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import SquadFacts
from tests.pots import terms
from tests.tournaments import facts, singles, stored

pytestmark = pytest.mark.django_db


@pytest.fixture
def tournament():
    """Bowlers 1 to 8 are in squad A, which has brackets and a high series. 9 and 10 are in B, with a pot."""
    event = singles(*[[None] * 3] * 10, squads=[SquadFacts("a", "Squad A"), SquadFacts("b", "Squad B")])
    entries = [each._replace(squad="a" if at < 8 else "b") for at, each in enumerate(event.entries)]
    pots = [
        terms("brackets", 500, (2500, 1000), key="brackets", name="Brackets", squad="a"),
        terms("high", 200, ("100%",), key="high", name="High", squad="a"),
        terms("high", 200, ("100%",), key="late", name="Late", squad="b"),
    ]
    whole = facts(event._replace(entries=entries), averages={1: 150}, pots=list(map(PotFacts, pots)))
    return stored(whole)


@pytest.fixture
def bowlers(tournament):
    return dict(enumerate(result_of(tournament).facts.bowlers, 1))


def pot(tournament, key):
    return next(each for each in result_of(tournament).facts.pots if each.terms.key == key)


def test_check_in_sells_the_pots_of_a_bowlers_own_squad_once(tournament, bowlers):
    page = render_to_string(
        "tournaments/side_action_fields.html", {"side_action": SideActionForm(None, tournament, bowlers[1])}
    )
    assert 'name="shown-brackets" value="0"' in page
    assert "Late" not in page

    sent = "shown-brackets=0&wanted-brackets={}&shown-high=0&wanted-high=on"
    form, stale = (SideActionForm(QueryDict(sent.format(count)), tournament, bowlers[1]) for count in (3, 2))
    assert form.is_valid()
    assert form.added_cost == 1700
    form.sell(COMMAND_LINE)
    assert stale.is_valid()
    with pytest.raises(Refused, match="now has 3 entries in Brackets"):
        stale.sell(COMMAND_LINE)
    assert [pot(tournament, key).entries for key in ("brackets", "high")] == [
        {bowlers[1]: 3},
        {bowlers[1]: 1},
    ]
