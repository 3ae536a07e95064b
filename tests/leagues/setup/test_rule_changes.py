import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Game
from leagues.setup.services.rule_changes import change_rules
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.nights.paper import NIGHT, enter, match_of, texts_of


@pytest.fixture
def season(db):
    return doubles_season(weeks=2)


def change(season, **settings):
    return change_rules(season_id=season.pk, settings=settings, actor=COMMAND_LINE.because("League vote"))


def test_the_log_names_each_setting_that_changed(season):
    logged = change(season, handicap_negative=True, handicap_max=60, tie_breaks=["games_won"], team_size=2)
    assert logged.summary == (
        "Handicap max: none → 60; Handicap negative: no → yes; "
        "Tie breaks: handicap pins, scratch pins → games won"
    )


@pytest.mark.parametrize(
    ("texts", "settings", "fault"),
    [
        (NIGHT, {"team_size": 3}, "lineups of 2 over 3 games"),
        (NIGHT, {"games_per_night": 4}, "lineups of 2 over 3 games"),
        ({2: "150"}, {"games_per_night": 2}, "drop scores of week 1"),
        ({3: "150"}, {"team_size": 1}, "drop scores of week 1"),
        (["X" * 12], {"scoring": "no-tap-9"}, "ball by ball"),
        ([], {"legal_lineup": 3}, "more than team_size"),
    ],
)
def test_a_change_that_stored_games_contradict_is_refused(season, texts, settings, fault):
    enter(match_of(season), texts)
    with pytest.raises(Refused, match=fault):
        change(season, **settings)


def test_lineups_are_reshaped_around_what_is_typed(season):
    enter(match_of(season), ["150", "", "", "a", "a", "a"])
    RegistrationFactory(season=season, team=season.teams.first(), position=3)
    change(season, team_size=3, games_per_night=4, scoring="no-tap-9")
    assert texts_of(match_of(season)) == ["150", "", "", "", *"aaaa", *[""] * 12, *"vvvv"]
    assert set(Game.objects.values_list("scoring", flat=True)) == {"no-tap-9"}

    change(season, team_size=1, games_per_night=2)
    assert texts_of(match_of(season)) == ["150", "", "", ""]
    assert Game.objects.count() == 4
