from datetime import timedelta
from itertools import count

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.core.services.actors import COMMAND_LINE, Actor
from leagues.errors import Refused
from leagues.models import Change, EntryRequest, Letter, Tournament
from leagues.people.rules.sign_ups import Applicant
from leagues.tournaments.queries.requests import link_of, read_holds
from leagues.tournaments.rules.entering import NewBowler, NewEntry
from leagues.tournaments.rules.facts import EventFacts, SquadFacts
from leagues.tournaments.rules.holding import Room, Wanted, holds_of
from leagues.tournaments.services import requests
from leagues.tournaments.services.entries import enter
from tests.site.tabs import Tab
from tests.threads import at_once
from tests.tournaments import facts, stored
from tests.writes import preview_of

PLACE = Wanted(0, "singles", "a", [0])


@pytest.fixture
def tournament(secretary):
    events = [
        EventFacts("singles", "Singles", squads=[SquadFacts("a", "Early", limit=1)]),
        EventFacts("doubles", "Doubles", 2),
    ]
    tournament = stored(facts(*events), director=secretary, is_public=False)
    requests.set_form_open(tournament=tournament, is_open=True, actor=COMMAND_LINE)
    return tournament


def send(link, name):
    return requests.send_request(link=link, bowlers=[Applicant(name)], places=[PLACE], actor=Actor("Visitor"))


def test_requests_hold_the_free_places_in_order_and_the_rest_wait():
    holds = holds_of(
        {("singles", "a"): Room(4, 2)}, {9: [PLACE], 5: [PLACE], 7: [PLACE, PLACE._replace(number=1)]}
    )
    assert holds.turns == {(5, 0): 0, (7, 0): 0, (7, 1): 1, (9, 0): 2}
    room = holds.rooms["singles", "a"]
    assert (room.held, room.waiting, room.left) == (2, 2, 0)


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
def test_two_people_never_get_the_last_place(tournament):
    link, numbers = link_of(tournament.pk), count()
    turns = at_once(4, lambda: send(link, f"Hopeful {next(numbers)}"))
    assert sorted(turns) == [[0], [1], [2], [3]]


def test_a_repeat_keeps_its_turn_and_the_list_moves_up(tournament):
    link = link_of(tournament.pk)
    assert [send(link, name) for name in ("Ann", "Ben", "Ann")] == [[0], [1], [0]]
    requests.decline(tournament=tournament, ids=[EntryRequest.objects.first().pk], actor=COMMAND_LINE)
    assert (list(read_holds(tournament.pk).turns.values()), send(link, "Cy")) == ([0], [1])
    requests.set_form_open(tournament=tournament, is_open=False, actor=COMMAND_LINE)
    with pytest.raises(Refused, match="Entries have closed"):
        send(link, "Di")


def test_the_director_is_asked_before_taking_a_held_place(tournament):
    send(link_of(tournament.pk), "Ann")
    entries = [NewEntry("singles", [NewBowler("Ben")], squad="a")]
    preview = preview_of(lambda actor: enter(tournament=tournament, entries=entries, actor=actor))
    assert preview.doubts == ["This takes a place that the entry form held for Ann, who will have to wait."]


def test_a_stranger_asks_and_the_director_approves_what_has_room(tournament, secretary, client, smtp):
    form = Tab(Client(), reverse("enter_by_link", args=[link_of(tournament.pk).secret]))
    assert "1 place left" in form.text
    typed = {
        "event-singles": "a",
        "event-doubles": "+",
        "bowler1-name": "Ann Lee",
        "bowler1-email": "a@example.org",
    }
    assert "An entry needs 2 bowlers, and you have named 1" in form.submit(**typed).text
    sent = form.submit(**typed, **{"bowler2-name": "Ben Ode", "bowler2-is_junior": "on"})
    assert "Singles: 1 place held" in sent.text
    assert "1 entry on the waiting list, at number 1" in sent.text

    client.force_login(secretary)
    page = reverse("entry_request", args=[tournament.slug, EntryRequest.objects.get().pk])
    assert "Approved 2 entries. Mail is on its way" in Tab(client, page).submit("decide").text
    assert list(tournament.entrants.values_list("player__name", "player__is_junior", "contact")) == [
        ("Ann Lee", False, "a@example.org"),
        ("Ben Ode", True, "a@example.org"),
    ]
    assert "Singles, Early\nDoubles\n\nNot decided yet: 1 entry." in Letter.objects.get().text
    assert "example.org" not in repr(list(Change.objects.values()))
    assert "Early is limited to 1" in Tab(client, page).submit("decide", place1="a").submit("decide").text


def test_requests_and_contacts_are_forgotten_some_time_after_the_last_squad(tournament):
    send(link_of(tournament.pk), "Ann")
    enter(
        tournament=tournament,
        entries=[NewEntry("singles", [NewBowler("Ben", contact="555")])],
        actor=COMMAND_LINE,
    )
    last_kept = timezone.localdate() - requests.KEPT_FOR
    Tournament.objects.update(date=last_kept - timedelta(7))
    for day, left in ((last_kept, (1, "555")), (None, (0, ""))):
        tournament.events.get(key="singles").squads.update(date=day)
        requests.forget_old_requests()
        assert (EntryRequest.objects.count(), tournament.entrants.get().contact) == left
