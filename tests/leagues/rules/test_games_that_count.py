"""The replay, a live sheet and a bowler's page all ask one rule which games count."""

import sys

import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.models import League, Match
from leagues.rules.averages import Pinfall, counts_in_average
from leagues.rules.terms import Terms
from leagues.setup.services.rule_changes import change_terms
from leagues.standings.queries.careers import career_of, seasons_of
from tests.caches import clear_caches
from tests.factories import doubles_season
from tests.seasons import generated_season
from tests.sheets import SheetClient


@pytest.fixture(autouse=True)
def _nothing_cached_under_another_rule():
    clear_caches()
    yield
    clear_caches()


def change_the_rule(monkeypatch):
    def without_second_games(game):
        return original(game) and game.number != 2

    original = counts_in_average
    for name, module in list(sys.modules.items()):
        if name.startswith("leagues.") and vars(module).get("counts_in_average") is original:
            monkeypatch.setattr(module, "counts_in_average", without_second_games)


def averages_in(match):
    return [score.in_force for side in match.sides for game in side.games for score in game.scores]


@pytest.mark.django_db
@pytest.mark.parametrize(("is_changed", "most_games"), [(False, 15), (True, 10)])
def test_they_agree(monkeypatch, is_changed, most_games):
    if is_changed:
        change_the_rule(monkeypatch)
    bylaws = {"average_floor": 150, "drop_limit": 5, "division_rules": {"Senior": {"handicap_basis": 200}}}
    season = generated_season(weeks=6, pin_level=1, rules={"entering_average_games": 2, **bylaws})
    change_terms(week=season.weeks.get(number=2), terms=Terms(in_averages=False), actor=COMMAND_LINE)
    result = season_result(season)
    assert max(each.games for each in result.bowlers()) == most_games

    for match in Match.objects.select_related("sheet"):
        _, live = score_live_match(load_sheet(find_sheet(match.sheet.key)))
        assert averages_in(live) == averages_in(result.matches[match.pk])
    for registration in season.registrations.select_related("player"):
        player, replayed = registration.player, result.bowler(registration.player_id)
        [spell] = career_of(player, seasons_of(player, League.objects.all())).spells.values()
        assert spell.figures.pinfall == Pinfall(replayed.pins, replayed.games)
        assert spell.figures.high_game == replayed.high_game


@pytest.mark.django_db
def test_a_live_sheet_counts_a_game_of_an_earlier_night_once_it_is_finished():
    doubles_season(weeks=2, rules={"games_per_night": 1, "entering_average_games": 1})
    earlier, tonight = (SheetClient.captain(match) for match in Match.objects.order_by("week__number"))

    def pins_before_tonight():
        setting, _ = score_live_match(load_sheet(find_sheet(tonight.key)))
        return sorted(pinfall.pins for pinfall in setting.earlier.values())

    earlier.bowl("x" * 19)
    assert pins_before_tonight() == []
    earlier.bowl("xx")
    assert pins_before_tonight() == [300]
