"""What a revert, a swap, a deletion or a lane's Undo must keep."""

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import scoring_link
from leagues.errors import Refused
from leagues.models import Change, Entrant, EventEntry, Game, Player, Sheet, Side
from leagues.nights.services.reverting import revert
from leagues.pots.services.selling import sell
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.queries.books import books_of
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.rules.entering import NewBowler, NewEntry
from leagues.tournaments.rules.facts import MISSED, AllEventsFacts, BowlerFacts, SquadFacts
from leagues.tournaments.rules.results import tournament_result
from leagues.tournaments.services.entries import enter
from leagues.tournaments.services.entry_edits import remove_entry, swap_bowler
from leagues.tournaments.services.importing import import_tournament
from leagues.tournaments.services.lanes import Start, place_entries
from leagues.tournaments.services.paying import settle
from leagues.tournaments.services.pot_host import TournamentHost
from leagues.tournaments.services.settings import delete_tournament
from leagues.tournaments.tournament_file.contents import TournamentFile
from tests.leagues.tournaments.test_any_order import a_tournament
from tests.pots import terms
from tests.sheets import SheetClient, message
from tests.tournaments import facts, player_of, score, singles, stored
from tests.writes import preview_of

pytestmark = pytest.mark.django_db
HIGH = terms("high", 300, ("100%",))


def revert_the_last(actor=COMMAND_LINE):
    revert(change=Change.objects.latest("pk"), actor=actor)


@pytest.mark.database
def test_two_who_traded_lanes_can_be_put_back():
    tournament = a_tournament()
    before = list(Game.objects.order_by("pk").values())
    place_entries(tournament, "singles", {"s1": Start("a", 2), "s2": Start("a", 1)}, actor=COMMAND_LINE)
    revert_the_last()
    assert list(Game.objects.order_by("pk").values()) == before


def test_reverting_a_file_keeps_contacts_and_check_ins_and_reverting_a_removal_says_they_are_gone():
    whole = facts(singles([None]))
    tournament = stored(whole)
    file = TournamentFile(slug=tournament.slug, facts=whole, currency=Currency("USD"))
    import_tournament(file=file, actor=COMMAND_LINE, replace=True)
    Entrant.objects.update(contact="555 0100", is_checked_in=True)
    revert_the_last()
    assert Entrant.objects.values_list("contact", "is_checked_in").get() == ("555 0100", True)
    remove_entry(entry=EventEntry.objects.get(), actor=COMMAND_LINE)
    assert "1 bowler will come back without them" in preview_of(revert_the_last).doubts[0]


def test_an_entry_is_not_reverted_from_under_its_side_action():
    tournament = stored(facts(singles([None]), pots=[PotFacts(HIGH, {})]))
    enter(tournament=tournament, entries=[NewEntry("singles", [NewBowler("Zed")])], actor=COMMAND_LINE)
    line, zed = Change.objects.latest("pk"), Player.objects.get(name="Zed")
    sell(TournamentHost(tournament), player=zed.pk, wanted={"high": 1}, shown={}, actor=COMMAND_LINE)
    with pytest.raises(Refused, match="everyone who has entered it must be in the tournament"):
        revert(change=line, actor=COMMAND_LINE)


def test_a_missed_game_is_not_dropped_unseen():
    tournament = stored(facts(singles([MISSED, None])))
    entry, leaving = EventEntry.objects.get(), player_of(tournament, "b1").pk
    with pytest.raises(Refused, match="Bowler 1 is marked as missing game 1"):
        remove_entry(entry=entry, actor=COMMAND_LINE)

    def swap(actor):
        swap_bowler(entry=entry, leaving=leaving, joining=NewBowler("Zed"), actor=actor)

    assert preview_of(swap).doubts == ["Bowler 1 missed 1 game, which will count as missed by Zed."]
    swap(COMMAND_LINE)
    assert read_tournament(tournament.pk).events[0].entries[0].games == [[MISSED, None]]


def test_a_substitute_with_no_entry_is_not_in_all_events():
    whole = facts(singles(200), all_events=AllEventsFacts(["singles"]))
    whole = whole._replace(bowlers={**whole.bowlers, 9: BowlerFacts(9, "substitute-1", "Zed")})
    assert tournament_result(whole).all_events.totals == {1: 200}


def test_a_lane_cannot_undo_a_game_whose_prize_has_been_paid():
    event = singles([None], [200], squads=[SquadFacts("a", "A")])
    event = event._replace(entries=[each._replace(squad="a", lane=1) for each in event.entries])
    tournament = stored(facts(event, pots=[PotFacts(HIGH, {1: 1, 2: 1}, is_selling=False)]))
    lane = SheetClient.by_link(scoring_link(Side.objects.get())).bowl([*"x" * 12, "undo", "x"])
    winner = books_of(tournament).accounts[player_of(tournament, "b1").pk]
    amounts = {"shown": winner.due, "keeping_back": winner.fees_in_doubt}
    settle(tournament=tournament, player=winner.bowler.player, actor=COMMAND_LINE, **amounts)
    assert "Ask the director" in message(lane.send("undo"))
    assert preview_of(lambda actor: score(tournament, {("s2", 1): None}, actor=actor)).needs_reason


@pytest.mark.database
def test_a_deleted_tournament_leaves_no_guest_sheet_or_player():
    delete_tournament(tournament=a_tournament(), actor=COMMAND_LINE)
    assert [model.objects.count() for model in (Player, Sheet, Game)] == [0, 0, 0]
