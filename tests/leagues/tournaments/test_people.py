"""Merging and erasing bowlers who are in a tournament, and who has the say over them."""

import pytest

from leagues.accounts.queries import exclusive_players, may_invite
from leagues.errors import Refused
from leagues.models import Change, EventEntry, Invitation
from leagues.nights.services.reverting import revert
from leagues.people.services.erasing import erase_player
from leagues.setup.services.players import merge_players
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.entering import NewBowler
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.entry_edits import swap_bowler
from leagues.tournaments.tournament_file.writer import export_tournament
from tests.factories import RegistrationFactory, UserFactory
from tests.tournaments import facts, player_of, score, singles, stored
from tests.writes import acting

pytestmark = pytest.mark.django_db


@pytest.fixture
def director():
    return UserFactory(secretary=True)


@pytest.fixture
def tournament(director):
    pairs = EventFacts("pairs", "Pairs", 2, 1, entries=[EntryFacts("p", [2, 3], [[110], [120]])])
    baker = EventFacts("baker", "Baker", 2, 1, is_baker=True, entries=[EntryFacts("t", [3, 2], [[150]])])
    whole = facts(singles(100), pairs, baker, all_events=AllEventsFacts(["singles", "pairs"]))
    return stored(whole, director=director)


def test_a_merge_joins_two_spellings_in_all_events_and_can_be_reverted(tournament, director):
    one, two, three = (player_of(tournament, code) for code in ("b1", "b2", "b3"))
    with pytest.raises(Refused, match="has the same bowler twice"):
        merge_players(keep=two, duplicates=[three], actor=acting(director))
    before = export_tournament(tournament)
    merge_players(keep=one, duplicates=[three], actor=acting(director))
    assert result_of(tournament).all_events.totals == {one.pk: 220, two.pk: 110}
    revert(change=Change.objects.filter(action="merge").get(), actor=acting(director))
    assert export_tournament(tournament) == before


def test_entering_a_leagues_bowler_gives_a_director_no_say_over_them(tournament, director):
    secretary = UserFactory(secretary=True)
    in_league = RegistrationFactory(
        player=player_of(tournament, "b1"), season__league__secretary=secretary
    ).player
    assert list(exclusive_players(secretary)) == [in_league]
    assert not may_invite(secretary, Invitation(player=in_league))
    assert {each.name for each in exclusive_players(director)} == {"Bowler 2", "Bowler 3"}


def test_an_erased_name_leaves_entries_teams_and_history(tournament, director):
    with changing_tournament(tournament, actor=acting(director), action="entries"):
        EventEntry.objects.filter(code="p").update(name="Bowler 3 and friend")
    score(tournament, {("p", 1, 1): 130}, key="pairs")
    score(tournament, {("t", 1): 160}, key="baker")
    erase_player(player=player_of(tournament, "b3"), actor=acting(director))
    assert "Bowler 3" not in export_tournament(tournament) + str(list(Change.objects.values()))
    assert 130 in result_of(tournament).all_events.totals.values()


@pytest.mark.database
def test_an_erased_name_leaves_what_they_are_no_longer_part_of(tournament, director):
    gone = player_of(tournament, "b3")
    RegistrationFactory(player=gone, season__league__secretary=director)
    EventEntry.objects.filter(code="p").update(name="Bowler 3 and friend")
    score(tournament, {("t", 1): None}, key="baker")
    for entry in EventEntry.objects.filter(members__player=gone):
        joining = NewBowler("Bowler 1", player=player_of(tournament, "b1").pk)
        swap_bowler(entry=entry, leaving=gone.pk, joining=joining, actor=acting(director))
    assert not gone.entrants.exists()
    erase_player(player=gone, actor=acting(director))
    assert "Bowler 3" not in export_tournament(tournament) + str(list(Change.objects.values()))
