import pytest
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Match, Player
from leagues.pots.rules.prospects import prospects_of
from leagues.pots.services.dealing import close_sales
from leagues.pots.services.league_night import LeagueNight
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.nights import PotNight
from leagues.rules.pots.results import work_out
from tests.leagues.rules.build import replayed
from tests.pots import buy, run_of, terms

TO_COME = [None] * 3
DRAW = [[1, 2, 3, 4, 5, 6, 7, 8], [1, 3, 2, 4, 5, 6, 7, 8]]


def told(pot_terms, games, *, handicap=0, provisional=False, **facts):
    """What bowler 1 reads. Eight are in, and those whom `games` leaves out have bowled 100s."""
    runs = {player: run_of(games.get(player, [100 + player] * 3)) for player in range(1, 9)}
    runs[1] = runs[1]._replace(handicap=handicap, is_provisional=provisional)
    is_brackets = pot_terms.kind == "brackets"
    pot = PotFacts(pot_terms, dict.fromkeys(runs, 1 + is_brackets), False, draw=DRAW if is_brackets else None)
    result = work_out(pot._replace(**facts), runs, 3)
    night = PotNight(replayed(dict.fromkeys(runs, 150)), None, [result], runs)
    [prospect] = prospects_of(night, 1, is_reader=True)
    return prospect.text


@pytest.mark.parametrize(
    ("games", "text"),
    [
        ({1: TO_COME, 2: TO_COME, 3: TO_COME}, "Alive in 2 of 2. Game 1 is against Bowler 2 and Bowler 3."),
        ({1: TO_COME, 2: [186] * 3, 3: TO_COME}, "Alive in 2 of 2. You need 187 to beat Bowler 2."),
        ({1: TO_COME, 2: [300] * 3}, "Alive in 2 of 2. You need 104 to beat Bowler 3."),
        ({1: [150, None, None], 2: [186] * 3}, "Alive in 1 of 2. You need 187 to beat Bowler 2."),
        ({1: [200, 200, 200], 8: [200, 200, None]}, "Alive in 2 of 2."),
        ({1: [200, 200, 200]}, "1st in 2 of 2."),
        ({1: [50, None, None]}, "Out of both."),
    ],
)
def test_brackets(games, text):
    assert told(terms(), games) == text


def test_what_is_needed_is_in_scratch_pins_and_names_a_game_that_is_not_next():
    text = told(terms(handicap=True, games=(3, 2, 1)), {1: TO_COME, 3: TO_COME}, handicap=20)
    assert text == "Alive in 2 of 2. You need 83 to beat Bowler 2 in game 3."


def test_a_provisional_handicap_gives_no_figure_to_aim_at():
    text = told(terms(handicap=True), {1: [200, None, None]}, provisional=True)
    assert text == "Alive in 2 of 2. Waiting for tonight’s games to set a handicap."


@pytest.mark.parametrize(
    ("kind", "games", "facts", "text"),
    [
        ("brackets", {}, {"is_selling": True}, "2 entries, waiting for the draw."),
        ("brackets", {}, {"draw": []}, "It was cancelled, so it is refunded."),
        (
            "mystery-doubles",
            {},
            {"draw": [[2, 3]]},
            "The draw had no room for this entry, so it is refunded.",
        ),
        ("high", {1: TO_COME}, {}, "In, as one of 8."),
        ("high", {1: [300, 21, None]}, {}, "Joint 2nd of 8 so far."),
        ("eliminator", {}, {}, "Out in game 1, where the cut was 105."),
        ("eliminator", {1: [200, None, None]}, {}, "Still in, as one of 4."),
        ("mystery-doubles", {}, {"draw": [[1, 8], [2, 3]]}, "With Bowler 8. 1st of 2."),
    ],
)
def test_other_states(kind, games, facts, text):
    assert told(terms(kind), games, **facts) == text


def test_the_home_card_and_the_sheet_say_it_with_short_names_and_no_amount(client, season, bowlers):
    buy(season, 2, bowlers, brackets=1)
    close_sales(LeagueNight(season, 2), actor=COMMAND_LINE)
    Player.objects.filter(pk__in=bowlers[1:]).update(asks_privacy=True)
    surnames = {player.name.split()[-1] for player in Player.objects.filter(pk__in=bowlers[1:])}
    surnames -= set(Player.objects.get(pk=bowlers[0]).name.split())
    key = Match.objects.filter(week__number=2).first().sheet.key
    client.post(reverse("this_is_me", args=[bowlers[0]]))
    for url in (reverse("home"), reverse("sheet_pots", args=[key])):
        text = client.get(url).text
        assert "Alive in 1 of 1. Game 1 is against" in text
        assert not [each for each in ("$", *surnames) if each in text]
