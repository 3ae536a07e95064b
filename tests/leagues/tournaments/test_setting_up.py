import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.accounts.queries import resettable_accounts
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.ledger import add_lines
from leagues.core.services.outdating import touch_tournament
from leagues.errors import Refused
from leagues.models import Game, Player, Sheet, Stage, Tournament
from leagues.nights.services.reverting import revert
from leagues.rules.money.facts import PAYMENT, MoneyLine
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts, Fee, SquadFacts
from tests.factories import RegistrationFactory, UserFactory
from tests.site.tabs import Tab
from tests.tournaments import DAY, facts, player_of, purse, score, singles, stage, stored

pytestmark = pytest.mark.django_db


@pytest.fixture
def director(client):
    account = UserFactory()
    client.force_login(account)
    return account


@pytest.fixture
def tournament(director):
    """Two bowlers on lane 1, with no scores, in singles and in Baker."""
    squads = [SquadFacts("a", "Squad A")]
    entries = [EntryFacts(f"s{player}", [player], squad="a", lane=1) for player in (1, 2)]
    event = singles(entries=entries, squads=squads, purse=purse(3000, fee=Fee(1500, 900), ratio=7))
    team = EntryFacts("t", [1, 3], squad="a", lane=2)
    baker = EventFacts("baker", "Baker", 2, 1, is_baker=True, squads=squads, entries=[team])
    whole = facts(event, baker, averages={1: 200}, all_events=AllEventsFacts(["singles"]))
    return stored(whole, director=director, is_public=False)


@pytest.fixture
def page(client, tournament):
    def open_page(route, *arguments, query=""):
        return Tab(client, reverse(route, args=[tournament.slug, *arguments]) + query)

    return open_page


def event_of(tournament, key="singles"):
    return result_of(tournament).event(key).facts


def pay(tournament):
    add_lines(tournament, [MoneyLine(1, DAY, PAYMENT, 2400, player_of(tournament, "b1").pk)])


def test_the_list_has_what_a_visitor_may_read_with_the_coming_first(client):
    today = timezone.localdate()
    for name, days in {"Old": -30, "Far": 30, "Recent": -5, "Near": 2, "Hidden": 1}.items():
        stored(facts(name=f"{name} Cup", date=today + timedelta(days)), is_public=name != "Hidden")
    text = Tab(client, reverse("tournament_list")).text
    assert re.findall(r"(\w+) Cup|Earlier", text) == ["Near", "Far", "", "Recent", "Old"]


@pytest.mark.parametrize("route", ["home", "league_list"])
def test_the_front_pages_offer_a_private_tournament_to_its_director_alone(client, tournament, route):
    link = f'href="{reverse("tournament", args=[tournament.slug])}"'
    assert link in client.get(reverse(route)).text
    assert "Tournaments" not in Tab(Client(), reverse(route)).text


def test_a_new_fee_says_what_those_who_paid_will_owe_and_keeps_the_prize_list(page, tournament):
    pay(tournament)
    asked = page("event_setup", "singles").submit("save", lineage="11")
    assert "Whoever has paid will owe $2.00 more" in asked.text
    asked.apply()
    assert event_of(tournament).purse == purse(3000, fee=Fee(1500, 1100), ratio=7)


def test_no_change_of_set_up_loses_a_score(page, tournament):
    score(tournament, {("s1", 3): 180})
    form = page("event_setup", "singles")
    assert "has a score in game 3" in form.submit("save", game_count="2").text
    assert "has a score in game 3" in form.submit("remove").text
    assert "team size cannot change" in form.submit("save", team_size="2").text
    assert "Delete" not in page("tournament_settings").text
    assert event_of(tournament).entries[0].games == [[None, None, 180]]


def test_an_event_is_added_and_moved_up(page, tournament):
    assert "already an event called" in page("tournament_manage").submit(name="singles").text
    page("tournament_manage").submit(name="Mixed doubles", team_size="2").submit("earlier")
    assert list(result_of(tournament).events) == ["singles", "mixed-doubles", "baker"]


@pytest.mark.parametrize(("key", "players"), [("singles", 3), ("baker", 2)])
def test_a_removed_event_leaves_nothing_behind_and_history_brings_it_back(page, tournament, key, players):
    before = result_of(tournament).facts
    page("event_setup", key).submit("remove").apply()
    assert (Player.objects.count(), Sheet.objects.count()) == (players, 1)
    assert (result_of(tournament).all_events is None) == (key == "singles")
    page("tournament_changes").submit("change").apply()
    assert result_of(tournament).facts == before


def test_squads_are_added_changed_and_removed(page, tournament):
    page("event_setup", "singles", query="?squad=new").submit("save", time="14:30", limit="20")
    first, second = event_of(tournament).squads
    assert (second.key, second.name, second.time.hour, second.limit) == ("b", "Squad B", 14, 20)
    form = page("event_setup", "singles", query=f"?squad={first.id}")
    assert "is on lane 1, but Squad A has lanes 3 to 12" in form.submit("save", first_lane="3").text
    assert "Squad A has 2 entries" in form.submit("remove").text
    form.submit("save", move="1")
    page("event_setup", "singles", query=f"?squad={second.id}").submit("remove")
    assert event_of(tournament).squads == [first._replace(move=1)]


def test_a_stage_has_only_its_own_fields_and_goes_where_the_field_narrows(page, tournament):
    ladder = page("event_setup", "singles", query="?stage=stepladder")
    assert ("best_of" in ladder.forms[0].kinds, "carry" in ladder.forms[0].kinds) == (True, False)
    ladder.submit("save", best_of="3")
    page("event_setup", "singles", query="?stage=block").submit("save", keep="10")
    block, last = event_of(tournament).stages
    assert (block.kind, block.keep, block.carry, last.best_of) == ("block", 10, True, 3)
    page("event_setup", "singles", query=f"?stage={block.id}").submit("remove")
    assert event_of(tournament).stages == [last]


def test_a_drawn_stage_keeps_its_shape_even_from_history(client, director):
    tournament = stored(facts(singles(3, 2, is_closed=True, stages=[stage("block", 2)])), director=director)
    address = reverse("event_setup", args=[tournament.slug, "singles"]) + f"?stage={Stage.objects.get().pk}"
    Tab(client, address).submit("save", game_count="2")
    lengthened = tournament.changes.first()
    Stage.objects.update(seeds=["s1", "s2"])
    touch_tournament(tournament.pk)
    score(tournament, {("s1", 2): 200}, stage=1)
    assert "game_count" not in Tab(client, address).forms[0].kinds
    assert "has scores" in Tab(client, address).submit("remove").text
    with pytest.raises(Refused, match="has been drawn"):
        revert(change=lengthened, actor=COMMAND_LINE)


def test_the_handicap_and_all_events_are_set(page, tournament):
    page("tournament_settings").submit("handicap", handicap_percent="50")
    page("tournament_settings").submit("all-events", is_limited="on", prizes="5").apply()
    result = result_of(tournament)
    assert max(result.handicaps.values()) == 10
    assert (result.facts.all_events.purse.fee, result.all_events.totals) == (Fee(500), {})


def test_no_amount_is_misread_in_another_currency(page, tournament):
    page("event_setup", "singles").submit("save", lineage="11")
    in_dollars = tournament.changes.first()
    asked = page("tournament_settings").submit("details", currency="JPY")
    assert "$25.00 would read as" in asked.text
    asked.apply()
    assert Tournament.objects.values_list("currency", "pot_currency", "pot_decimals").get() == (
        "JPY",
        "JPY",
        0,
    )
    assert not tournament.changes.first().is_revertible
    with pytest.raises(Refused, match="currency has changed"):
        revert(change=in_dollars, actor=COMMAND_LINE)
    pay(tournament)
    assert (
        "Money has been recorded in JPY" in page("tournament_settings").submit("details", currency="USD").text
    )


def test_an_invited_director_runs_it_and_the_last_one_stays(page, tournament, director):
    assert "needs a director" in page("tournament_settings").submit("remove").text
    shown = page("tournament_settings").submit("invite").response.context["url"]
    newcomer, theirs = UserFactory(), Client()
    theirs.force_login(newcomer)
    assert "Tournaments you direct" in Tab(theirs, shown).fill(route="invitation").send().text
    page("tournament_settings").submit("remove", id=director.pk).apply()
    assert list(tournament.directors.values_list("pk", "is_staff")) == [(newcomer.pk, False)]
    settings = Tab(theirs, reverse("tournament_settings", args=[tournament.slug]))
    assert "No account has" in settings.submit("director", username="nobody").text
    settings.submit("director", username=director.username)
    assert tournament.directors.count() == 2


def test_a_secretary_cannot_reset_their_way_into_a_tournament(tournament, director, secretary):
    RegistrationFactory(player__account=director, season__league__secretary=secretary)
    assert not resettable_accounts(secretary).contains(director)
    tournament.directors.add(secretary)
    assert resettable_accounts(secretary).contains(director)


def test_the_private_link_lets_a_reader_in_until_it_is_revoked(page, tournament):
    made, reader = page("tournament_settings").submit("link"), Client()
    assert tournament.name in Tab(reader, made.response.context["url"]).text
    made.submit("revoke")
    assert reader.get(reverse("tournament", args=[tournament.slug])).status_code == 404


def test_an_archived_tournament_cannot_be_changed(page):
    archived = page("tournament_settings").submit("archive").apply()
    assert page("event_setup", "singles").submit("save", name="Other").refusal == "archived"
    assert "Next: enter scores" in archived.submit("unarchive").text


def test_deleting_leaves_nothing_behind(page):
    page("tournament_settings").submit("delete").apply()
    assert [model.objects.count() for model in (Tournament, Game, Sheet, Player)] == [0, 0, 0, 0]


def test_a_payment_since_the_page_was_opened_stops_deleting(page, tournament):
    opened = page("tournament_settings")
    pay(tournament)
    assert "can only be archived" in opened.submit("delete").text
