"""A tournament for the site-wide tests: one event under way, one at its stepladder, and one Baker."""

from datetime import date, time

from leagues.core.services.ledger import enter_lines
from leagues.core.services.outdating import touch_tournament
from leagues.models import EntryLink, Player
from leagues.people.rules.sign_ups import Applicant
from leagues.rules.money.facts import PAYMENT, MoneyLine
from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.queries.results import currency_of
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts, Fee, SquadFacts
from leagues.tournaments.rules.holding import Wanted
from tests.pots import terms
from tests.tournaments import facts, in_squad, player_of, purse, score, singles, stage, stored

TOURNAMENT_NAME = "Harbour Classic"
ENTRY_FEE = Fee(prizes=1301, lineage=907, expenses=211)
OWN_FEES_PAID, OTHERS_FEES_PAID = 1_873, 2_791


def _in_a_squad(event, hour, lanes, markup):
    squad = SquadFacts("a", f"Squad A{markup}", time=time(hour), last_lane=4, limit=8)
    return in_squad(event._replace(name=event.name + markup), squad, *lanes)


def sample_tournament(director, *, account=None, markup="", surname="", is_public=True):
    """Bowler 1 has the `account`, and bowler 4 is a junior with that `surname`."""
    money = {"purse": purse(3000, 1500, fee=ENTRY_FEE)}
    under_way = singles([150, None, None], [160, None, None], [170, None, None], [None] * 3, **money)
    ladder = stage("stepladder", 3, {"s1": [], "s2": [150], "s3": [160]})
    at_its_finals = singles(200, 190, 180, 170, key="open", is_closed=True, stages=[ladder], **money)
    teams = [EntryFacts("t1", [1, 2], name=f"Anchors{markup}"), EntryFacts("t2", [3, 4])]
    baker = EventFacts("baker", "Baker", 2, 2, is_baker=True, entries=teams, **money)
    events = [
        _in_a_squad(under_way, 9, [1, 1, 2, 2], markup),
        _in_a_squad(at_its_finals, 12, [1, 1, 2, 2], markup),
        _in_a_squad(baker, 15, [1, 2], markup),
    ]
    pot = PotFacts(
        terms("high", 307, ("60%",), name=f"High series{markup}", events=("singles",)), {1: 1, 2: 1}
    )
    whole = facts(
        *events,
        averages={1: 171, 2: 180, 3: 190},
        name=TOURNAMENT_NAME + markup,
        date=date(2026, 8, 1),
        all_events=AllEventsFacts(["singles", "open"]),
        pots=[pot],
    )
    names = {player: f"Entrant {player}{f' {surname}' * (player == 4)}{markup}" for player in whole.bowlers}
    bowlers = {player: each._replace(name=names[player]) for player, each in whole.bowlers.items()}
    tournament = stored(
        whole._replace(bowlers=bowlers), director=director, is_public=is_public, slug="harbour-classic"
    )
    Player.objects.filter(pk=player_of(tournament, "b1").pk).update(account=account)
    Player.objects.filter(pk=player_of(tournament, "b4").pk).update(is_junior=bool(surname))
    for code, amount in (("b1", OWN_FEES_PAID), ("b2", OTHERS_FEES_PAID)):
        line = MoneyLine(0, whole.date, PAYMENT, amount, player_of(tournament, code).pk, f"By cheque{markup}")
        enter_lines(tournament, [line], currency_of(tournament), by="")
    EntryLink.objects.create(tournament=tournament)
    tournament.entry_requests.create(
        bowlers=[Applicant(f"Hopeful{markup}", 150, phone="555 0177")._asdict()],
        places=[Wanted(0, "singles", "a", [0])._asdict()],
        note=f"Late{markup}",
    )
    touch_tournament(tournament.pk)
    score(tournament, {("s1", 1): 151})
    return tournament
