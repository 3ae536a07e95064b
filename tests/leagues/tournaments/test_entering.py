import pytest
from django.http import QueryDict

from leagues.core.services.actors import COMMAND_LINE
from leagues.tournaments.forms.pasted import PastedEntries
from leagues.tournaments.queries.reach import reach_of
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EventFacts, SquadFacts
from leagues.tournaments.services.entries import enter
from tests.tournaments import facts, stored

pytestmark = pytest.mark.django_db


def test_a_paste_is_stored(admin_user):
    tournament = stored(facts(EventFacts("singles", "Singles", squads=[SquadFacts("a", "A")])))
    data = QueryDict(mutable=True)
    data["text"] = "Ann Lee 163\nBen Ode"
    form = PastedEntries(data, events=result_of(tournament).facts.events, reach=reach_of(admin_user, ""))
    assert form.is_valid()
    assert form.is_answered
    assert form.mark
    enter(tournament=tournament, entries=[it._replace(lane=2) for it in form.entries], actor=COMMAND_LINE)
    assert [it.average for it in result_of(tournament).facts.bowlers.values()] == [163, None]
