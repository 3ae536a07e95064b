"""The desk, the prize list and the payout, as a director uses them."""

import pytest
from django.urls import reverse

from leagues.core.queries.pots import pots_version
from leagues.models import Player
from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.queries.books import books_of, checked_in
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts, Fee, SquadFacts
from tests.factories import UserFactory
from tests.pots import terms
from tests.reporting import pdf_pages
from tests.site.tabs import Tab
from tests.tournaments import facts, player_of, purse, score, singles, stored

FEE = Fee(prizes=1000, lineage=700, expenses=300)


@pytest.fixture
def directing(client, secretary):
    """Stores a tournament, and gives it with a way to open its pages."""

    def start(*events, **more):
        tournament = stored(facts(*events, **more), director=secretary)
        client.force_login(secretary)
        return tournament, lambda name, query="", *args: Tab(
            client, reverse(f"tournament_{name}", args=[tournament.slug, *args]) + query
        )

    return start


def lines(tournament):
    return [(line.kind, line.amount) for line in books_of(tournament).standing]


def finished(*prizes):
    return singles(200, 190, 180, is_closed=True, purse=purse(*prizes, fee=FEE))


def test_one_tap_takes_the_fees_and_checks_in_and_outdates_nothing(directing):
    squads = [SquadFacts("a", "Early"), SquadFacts("b", "Late")]
    event = singles([None], [None], purse=purse(fee=FEE), squads=squads)
    event = event._replace(entries=[each._replace(squad="a", lane=3) for each in event.entries])
    tournament, page = directing(event)
    version, stale = pots_version(tournament), page("check_in", "?q=bowler+2")
    after = page("check_in", "?q=bowler+2").submit("take")
    assert "Bowler 2 is in" in after.text
    assert "Singles, Early: 1 of 2 in" in after.text
    assert "lane 3" in after.text
    assert "Bowler 2 has $0.00 to pay now" in stale.submit("take").text
    assert (lines(tournament), pots_version(tournament)) == ([("payment", 2000)], version)
    after.submit("undo").submit("out")
    assert (lines(tournament), checked_in(tournament)) == ([], set())


def test_side_action_is_added_before_a_total_is_taken(directing):
    tournament, page = directing(singles([None], purse=purse(fee=FEE)), pots=[PotFacts(terms("high", 500))])
    bowler = page("check_in", f"?bowler={player_of(tournament, 'b1').pk}")
    sold = bowler.submit("take", **{"wanted-high": "on"})
    assert "Take $25.00 and check in" in sold.text
    assert not lines(tournament)
    assert "has only $25.00 to pay" in sold.submit("part", amount="30").text
    assert "Bowler 1 is in, and owes $15.00" in sold.submit("part", amount="10").text


def test_one_bowler_pays_for_a_team_and_it_is_undone_as_one(directing):
    team = EventFacts("team", "Team", 3, purse=purse(fee=FEE), entries=[EntryFacts("t", [1, 2, 3])])
    tournament, page = directing(team)
    paid = page("check_in", f"?bowler={player_of(tournament, 'b2').pk}").submit("team", all_here="on")
    assert "$60.00 taken in" in paid.text
    assert "One payment for the team" in paid.text
    assert (books_of(tournament).owed, len(checked_in(tournament))) == (0, 3)
    paid.submit("undo")
    assert lines(tournament) == []


def test_nothing_is_paid_until_a_list_is_saved(directing):
    tournament, page = directing(finished())
    assert "No prize list is saved for Singles" in page("payout").text
    proposed = page("prizes").submit("propose", ratio="2", unit="1", prizes="nonsense")
    assert proposed.value("prizes").split() == ["20.00", "10.00"]
    assert books_of(tournament).without_list
    assert "2nd place: “ten” is not an amount" in proposed.submit("save", prizes="20\nten").text
    over = proposed.submit("save", prizes="25\n50%")
    assert "The list is $10.00 over the fund of $30.00" in over.text
    assert over.is_preview
    over.submit()
    assert [account.winnings for account in books_of(tournament).by_name] == [2500, 1500, 0]


def test_a_divisions_list_and_that_of_all_events_leave_the_rest_alone(directing):
    event = singles(200, 190, purse=purse(500, fee=FEE, added=700))
    event = event._replace(entries=[event.entries[0]._replace(division="A"), event.entries[1]])
    tournament, page = directing(event, all_events=AllEventsFacts(["singles"], purse=purse(fee=Fee(300))))
    assert (
        "The list leaves $4.50" in page("prizes", "?event=singles&division=").submit("save", prizes="9").text
    )
    page("prizes", "?event=").submit("save")
    now = result_of(tournament).facts
    assert now.events[0].purse == event.purse._replace(division_prizes={"": purse(900).prizes})
    assert now.all_events.purse == purse(600, fee=Fee(300))


def test_an_unpaid_fee_comes_off_a_prize_only_when_the_director_says_so(directing):
    tournament, page = directing(finished(3000))
    asked = page("payout")
    assert "Did they pay $20.00 in fees?" in asked.text
    assert asked.submit("settle", unpaid=None).refusal == "stale"
    asked.submit("settle").submit("undo")
    assert [line.cash for line in books_of(tournament).ledger] == [2000, -3000, -2000, 3000]
    page("payout").submit("paid").submit("settle")
    assert lines(tournament) == [("payment", 2000), ("payout", 3000)]


def test_a_correction_shows_who_is_overpaid_and_who_underpaid(directing):
    tournament, page = directing(finished(2000, 1000))
    stale = page("payout").submit("fees")
    page("payout").submit("settle").submit("settle")
    score(tournament, {("s2", 1): 210})
    assert "Bowler 1 owes $10.00 now" in stale.submit("settle").text
    moved = page("payout", "?show=mispaid")
    assert "Overpaid by $10.00" in moved.text
    assert "Underpaid by $10.00" in moved.text
    moved.submit("settle").submit("settle")
    assert lines(tournament)[-2:] == [("payout_returned", 1000), ("payout", 1000)]


def test_another_amount_is_kept_within_what_is_due(directing):
    tournament, page = directing(finished(3000))
    assert "is due only $30.00" in page("payout").submit("pay", amount="31").text
    assert "owes only $20.00" in page("payout").submit("write_off", amount="21").text
    page("payout").submit("write_off", amount="20").submit("pay", amount="5")
    assert books_of(tournament).by_name[0].due == 2500


def test_a_juniors_prize_is_marked_and_asked_about(directing):
    tournament, page = directing(singles(200, is_closed=True, purse=purse(3000)))
    Player.objects.update(is_junior=True)
    assert "Bowler 1 (junior)" in pdf_pages(page("money_printout_pdf", "", "pay-list").response.content)[0]
    asked = page("payout").submit("settle")
    assert "Bowler 1 is a junior" in asked.text
    assert not lines(tournament)
    asked.submit()
    accounts = page("money_download", "", "accounts", "csv").response.content.decode()
    assert accounts.splitlines()[1] == "b1,Bowler 1,0.00,0.00,30.00,0.00,0.00,30.00,0.00,,yes"


def test_a_bowler_sees_their_own_working_and_no_other(directing, client):
    tournament, page = directing(finished(3000))
    own, other = player_of(tournament, "b1"), player_of(tournament, "b2")
    own.account = UserFactory()
    own.save()
    client.force_login(own.account)
    assert "Singles: 1st $30.00" in page("account", "", own.pk).text
    assert page("account", "", other.pk).response.status_code == 403
