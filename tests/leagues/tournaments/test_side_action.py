from functools import partial

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.ledger import add_lines
from leagues.core.services.outdating import touch_tournament
from leagues.core.services.writing import Scope, changing
from leagues.errors import Refused
from leagues.models import Entrant, Event, EventEntry, Game, Player, Squad, Tournament
from leagues.pots.formats.draw_file import read_draw
from leagues.pots.rules.draws import first_difference
from leagues.pots.services.dealing import close_sales, deal_again, reopen_sales
from leagues.pots.services.selling import sell
from leagues.pots.services.sold_pots import cancel_sold_pot
from leagues.rules.match.record import GameRecord
from leagues.rules.money.facts import PAYOUT, MoneyLine
from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.forms.side_action import SideActionForm
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EntryFacts, SquadFacts
from leagues.tournaments.rules.pot_groups import PotGroup, Seats, named_for
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.pot_host import TournamentHost
from leagues.tournaments.services.pot_setup import EACH_SQUAD, add_pots
from leagues.tournaments.services.storing import store_event
from scoring import Roll
from tests.copies import built_once
from tests.pots import terms
from tests.site.tabs import Tab
from tests.tournaments import DAY, change, facts, score, singles, stored
from tests.writes import preview_of, store_records

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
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


def squad_a(tournament):
    return TournamentHost(tournament, "singles.a")


def buy(tournament, players, actor=COMMAND_LINE, **wanted):
    for player in players:
        sell(TournamentHost(tournament), player=player, wanted=wanted, shown={}, actor=actor)


@pytest.fixture
def dealt(tournament, bowlers):
    """All of squad A are in both its pots, whose sales are closed."""
    buy(tournament, list(bowlers.values())[:8], brackets=1, high=1)
    close_sales(squad_a(tournament), actor=COMMAND_LINE)
    return tournament


def entry(code):
    return EventEntry.objects.filter(code=code)


def test_check_in_sells_the_pots_of_a_bowlers_own_squad_once(tournament, bowlers):
    page = render_to_string(
        "tournaments/side_action_fields.html", {"side_action": SideActionForm(None, tournament, bowlers[1])}
    )
    assert 'name="shown-brackets" value="0"' in page
    assert "Late" not in page

    sent = "shown-brackets=0&wanted-brackets={}&shown-high=0&wanted-high=on"
    form, stale = (SideActionForm(QueryDict(sent.format(count)), tournament, bowlers[1]) for count in (3, 2))
    assert form.is_valid()
    form.sell(COMMAND_LINE)
    assert stale.is_valid()
    with pytest.raises(Refused, match="now has 3 entries in Brackets"):
        stale.sell(COMMAND_LINE)
    assert [pot(tournament, key).entries for key in ("brackets", "high")] == [
        {bowlers[1]: 3},
        {bowlers[1]: 1},
    ]


@pytest.mark.parametrize(
    ("limits", "player", "why"),
    [
        ({"squad": "a"}, 2, "they have no entry in Singles, Squad A"),
        ({}, 3, "they have withdrawn from Singles"),
        ({"events": ("singles", "late")}, 2, "they have no entry in Late"),
        ({"events": ("singles", "late"), "games": (1,)}, 2, ""),
        ({"division": "seniors"}, 1, ""),
        ({"division": "seniors"}, 2, "it is only for the seniors division"),
        ({"highest_average": 149}, 1, "it is for averages up to 149, and theirs is 150"),
    ],
)
def test_who_may_enter(limits, player, why):
    entries = [
        EntryFacts("s1", [1], squad="a", division="Seniors"),
        EntryFacts("s2", [2]),
        EntryFacts("s3", [3], is_withdrawn=True),
    ]
    event = singles(entries=entries, squads=[SquadFacts("a", "Squad A")])
    seats = Seats(facts(event, singles(100, key="late"), averages={1: 150}))
    high = terms("high", **{"events": ("singles",)} | limits)
    assert (seats.why_absent(high, player) or seats.why_limited(high, player, is_junior=False)) == why


def test_a_long_name_keeps_its_squad():
    event = singles(name="Open " * 20, squads=[SquadFacts("a", "Squad A"), SquadFacts("b", "Squad B")])
    name = named_for(facts(event, singles(key="late")), PotGroup([event], "b"), "Scratch brackets")
    assert (len(name), name[:19], name[-10:]) == (54, "Scratch brackets (…", ", Squad B)")


def test_sixty_squads_each_get_the_same_pots():
    tournament = stored(facts(singles(squads=[SquadFacts(f"s{at}", f"Squad {at}") for at in range(60)])))
    add = partial(add_pots, tournament=tournament, events=["singles"], actor=COMMAND_LINE)
    add(pots=[terms()], squad=EACH_SQUAD)
    assert [each.terms.name for each in result_of(tournament).pots] == [
        f"Brackets (Squad {at})" for at in range(60)
    ]
    with pytest.raises(Refused, match="Singles, Squad 7 can have at most 20 pots"):
        add(pots=[terms()] * 20, squad="s7")
    with pytest.raises(Refused, match="there is no game 4 in a series of 3 games"):
        add(pots=[terms("high", games=(4,))], squad="")


def test_a_change_for_all_squads_leaves_one_that_has_sold_it(client, secretary):
    squads = [SquadFacts(key, f"Squad {key.upper()}") for key in "abc"]
    event = singles(squads=squads, entries=[EntryFacts("s1", [1], squad="c")])
    tournament = stored(facts(event), director=secretary)
    client.force_login(secretary)
    page = Tab(client, reverse("tournament_pots", args=[tournament.slug])).submit("add", presets="game-1")
    editing = Tab(client, f"{page.address}?pot=game-1")
    buy(tournament, result_of(tournament).facts.bowlers, **{"game-1-3": 1})

    editing.submit("save-all", name="Jackpot (Squad A)", fee="3")
    assert [(each.terms.name, each.terms.fee) for each in result_of(tournament).pots] == [
        ("Jackpot (Squad A)", 300),
        ("Jackpot (Squad B)", 300),
        ("High game 1 (Squad C)", 200),
    ]
    Tab(client, editing.address).submit("remove-all").submit()
    assert [each.terms.squad for each in result_of(tournament).pots] == ["c"]


def test_each_squad_is_dealt_alone_and_one_ball_fixes_its_draw(dealt, bowlers):
    assert [each.is_selling for each in result_of(dealt).facts.pots] == [False, False, True]
    score(dealt, {("s9", 1): 200})
    deal_again(squad_a(dealt), key="brackets", times_dealt=1, actor=COMMAND_LINE)

    game = Game.objects.get(player=bowlers[1], number=1)
    store_records({game: GameRecord(bowlers[1], rolls=(Roll(7),))})
    with pytest.raises(Refused, match="A score is in"):
        deal_again(squad_a(dealt), key="brackets", times_dealt=2, actor=COMMAND_LINE)
    reopen_sales(squad_a(dealt), actor=COMMAND_LINE)
    assert [pot(dealt, key).is_selling for key in ("brackets", "high")] == [False, True]
    assert preview_of(lambda actor: buy(dealt, [bowlers[9]], actor, late=1)).needs_reason


def test_moving_winnings_that_were_paid_needs_a_reason(dealt, bowlers):
    score(dealt, {(f"s{at}", game): 100 + at for at in range(1, 9) for game in (1, 2, 3)})
    reopen = partial(reopen_sales, squad_a(dealt))
    with changing(Scope(competition=dealt.pk), actor=COMMAND_LINE, action="pay"):
        add_lines(dealt, [MoneyLine(1, DAY, PAYOUT, 4100, bowlers[8], at=timezone.now())])

    for write in (reopen, partial(cancel_sold_pot, squad_a(dealt), key="high")):
        preview = preview_of(lambda actor, write=write: write(actor=actor))
        assert preview.needs_reason
        [moved] = preview.work_out()[dealt].prizes
        assert moved[:4] == ("Bowler 8", "winnings", "$41.00", "$25.00")


def test_an_entrant_stays_in_their_squad_until_the_draw_stands_without_them(dealt):
    move = partial(change, dealt, squad=Squad.objects.get(key="b"))
    with pytest.raises(Refused, match="Bowler 1 is entered in Brackets, so must stay in Singles, Squad A"):
        move(entry("s1"))
    cancel_sold_pot(squad_a(dealt), key="high", actor=COMMAND_LINE)
    score(dealt, {("s2", 1): 150})
    with pytest.raises(Refused, match="Bowler 2 is entered in Brackets, so must stay"):
        move(entry("s2"))
    assert preview_of(partial(move, entry("s1"))).doubts == [
        "Bowler 1 is entered in Brackets, whose draw stands. Their games in it count 0 once Singles closes."
    ]


def test_other_writes_that_reach_what_was_sold_are_refused_or_asked_about(tournament, bowlers):
    tournament.pots.filter(key="high").update(
        terms=pot(tournament, "high").terms._replace(highest_average=160).to_json()
    )
    touch_tournament(tournament.pk)
    buy(tournament, [bowlers[1]], high=1)

    def asked(rows, **columns):
        [doubt] = preview_of(partial(change, tournament, rows, **columns)).doubts
        return doubt

    def add_event(actor):
        with changing_tournament(tournament, actor=actor, action="edit"):
            store_event(tournament, singles(key="late", squads=result_of(tournament).facts.events[0].squads))

    assert "It will count games 1, 2, 3, 4 of Singles." in asked(Event.objects, game_count=4)
    assert "games 1, 2, 3 of Singles; games 1, 2, 3 of Late." in preview_of(add_event).doubts[0]
    assert "each game that they do not bowl counts 0" in asked(entry("s1"), is_withdrawn=True)
    assert "but it is for averages up to 160" in asked(Entrant.objects.filter(code="b1"), average=170)
    assert "which a junior cannot be" in asked(Player.objects.filter(pk=bowlers[1]), is_junior=True)
    with pytest.raises(Refused, match="its currency cannot change"):
        change(tournament, Tournament.objects, currency="EUR", pot_currency="EUR")
    with pytest.raises(Refused, match="there is no game 3 in a series of 2 games"):
        change(tournament, Event.objects, game_count=2)


def test_two_who_are_in_the_same_pot_cannot_be_merged():
    event = singles([None] * 3, [None] * 3)
    tournament = stored(facts(event, pots=[PotFacts(terms(), {1: 2, 2: 1})]))
    kept, other = result_of(tournament).facts.bowlers
    with (
        pytest.raises(Refused, match="They both have entries in Brackets"),
        changing(Scope(players=(kept, other), is_merge=True), actor=COMMAND_LINE, action="merge"),
    ):
        Player.objects.filter(pk=other).update(merged_into=kept)


def test_an_outsider_finds_a_bowler_and_checks_the_draw_with_short_names(client, dealt, bowlers):
    Player.objects.filter(pk=bowlers[1]).update(name="Kim Secret", asks_privacy=True)
    touch_tournament(dealt.pk)
    overview = reverse("tournament_pots", args=[dealt.slug])
    assert "Nobody in a pot" in Tab(client, f"{overview}?q=secret").text
    own = f"{overview}for/singles.a/?bowler={bowlers[1]}"
    assert own in client.get(f"{overview}?q=kim").text
    assert "Alive in 1 of 1." in Tab(client, own).text

    file = read_draw(client.get(f"{overview}for/singles.a/draw.json").content)
    assert "Kim S." in file.names
    assert first_difference(file.deal) is None
    assert client.get(f"{overview}for/singles.a/wall.pdf").content.startswith(b"%PDF")
    assert client.get(f"{overview}for/singles.z/").status_code == 404
