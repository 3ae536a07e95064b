import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.errors import Refused
from leagues.models import Game, Match, Player, Registration
from leagues.rules.match.record import GameRecord
from leagues.setup.queries.schedule import playing_teams
from leagues.setup.services import rosters, teams
from leagues.setup.sheets import read_sheet
from scoring import Roll
from tests.factories import RegistrationFactory, TeamFactory, doubles_season
from tests.seasons import generated_season
from tests.writes import acting, store_records

pytestmark = pytest.mark.django_db


@pytest.fixture
def season(secretary):
    """Two weeks, both with their lineups prepared."""
    season = doubles_season(weeks=2, league__secretary=secretary)
    for match in Match.objects.all():
        ensure_lineups(match)
    return season


def bowler(name):
    return Registration.objects.get(player__name=name)


def games(week, team="Pin Pals"):
    return Game.objects.filter(side__match__week__number=week, side__team__name=team).order_by("position")


def lineup(week, team="Pin Pals"):
    return list(games(week, team).filter(number=1).values_list("player__name", flat=True))


def enter(week, team="Pin Pals", **record):
    game = games(week, team).filter(number=1).first()
    store_records({game: GameRecord(**{"player_id": game.player_id} | record)})


def move(registration, team):
    name = registration.player.name
    rosters.update_bowler(registration=registration, name=name, values={"team": team}, actor=COMMAND_LINE)


def paste(season, text):
    rosters.add_rosters(season=season, teams=read_sheet(text).teams, known={}, actor=COMMAND_LINE)


@pytest.mark.parametrize(
    "entry", [{"total": 150}, {"rolls": (Roll(7),)}, {"status": "absent"}, {"status": "vacant"}]
)
def test_only_untouched_lineups_follow_the_roster(season, entry):
    enter(1, **entry)
    move(bowler("Ben"), None)
    assert (lineup(1), lineup(2)) == (["Ann", "Ben"], ["Ann", None])
    paste(season, "pin pals: Eve 140")
    assert (lineup(1), lineup(2)) == (["Ann", "Ben"], ["Ann", "Eve"])
    assert set(games(2).values_list("status", flat=True)) == {"bowled"}


def test_lineups_follow_the_order_of_the_roster_until_the_week_is_closed(season):
    season.weeks.filter(number=1).update(is_closed=True)
    for _ in range(2):
        rosters.move_up(registration=bowler("Ben"), actor=COMMAND_LINE)
    assert (lineup(1), lineup(2)) == (["Ann", "Ben"], ["Ben", "Ann"])


def test_a_transfer_never_puts_a_bowler_on_both_sides(season):
    enter(1, total=150)
    move(bowler("Dev"), None)
    move(bowler("Ben"), bowler("Cat").team)
    assert (lineup(1), lineup(1, "Alley Cats")) == (["Ann", "Ben"], ["Cat", None])
    assert (lineup(2), lineup(2, "Alley Cats")) == (["Ann", None], ["Cat", "Ben"])


def test_filling_an_empty_team_does_not_reopen_its_results(season):
    for name in ("Cat", "Dev"):
        move(bowler(name), None)
    enter(1, total=150)
    paste(season, "Alley Cats: Eve")
    assert (lineup(1, "Alley Cats"), lineup(2, "Alley Cats")) == ([None, None], ["Eve", None])


def test_a_transfer_changes_no_past_result():
    season = generated_season(weeks=3, bowled=2)
    before = season_result(season).standings()
    first, second, *_ = season.teams.all()
    move(first.roster.first(), second)
    assert season_result(season).standings() == before


def test_only_a_bowler_without_games_can_be_removed(season):
    enter(1, total=150)
    with pytest.raises(Refused, match="make them a substitute"):
        rosters.remove_bowler(registration=bowler("Ben"), actor=COMMAND_LINE)
    assert (lineup(2), bowler("Ben").team.name) == (["Ann", "Ben"], "Pin Pals")
    rosters.remove_bowler(registration=bowler("Cat"), actor=COMMAND_LINE)
    assert lineup(1, "Alley Cats") == ["Dev", None]
    assert not Player.objects.filter(name="Cat").exists()


def test_a_paste_past_the_limit_adds_nothing(season):
    with pytest.raises(Refused, match="at most 64 teams"):
        paste(season, "\n".join(f"T{number}: B{number}" for number in range(63)))
    assert (season.teams.count(), Player.objects.count()) == (2, 4)


def test_a_substitute_turns_out_to_be_last_seasons_bowler(season, secretary):
    known = RegistrationFactory(season__league=season.league).player
    added = RegistrationFactory(season=season, needs_confirming=True)
    enter(1, player_id=added.player_id, total=201, is_substitute=True)
    rosters.identify_substitute(registration=added, player=known, actor=acting(secretary))
    assert season_result(season).bowler(known.pk).pins == 201
    assert not season.registrations.get(player=known).needs_confirming


def test_a_team_with_results_is_only_withdrawn():
    season = generated_season(weeks=3, bowled=1)
    before, team = season_result(season).standings(), season.teams.first()
    assert not teams.remove_team(team=team, actor=COMMAND_LINE)
    result = season_result(season)
    assert [line[1:] for line in result.standings()] == [line[1:] for line in before]
    assert result.teams[team.pk].withdrawn_week == 2
    assert [sum(match.bye for match in week.matches) for week in result.weeks.values()] == [0, 1, 1]
    assert team not in playing_teams(season)


def test_teams_without_results_are_deleted_with_their_matches(season):
    assert all(teams.remove_team(team=team, actor=COMMAND_LINE) for team in season.teams.all())
    assert (Match.objects.count(), Game.objects.count()) == (0, 0)
    assert season.registrations.filter(team=None).count() == 4


@pytest.mark.parametrize(
    ("values", "fault"), [({"number": 1}, "has the number"), ({"name": "PIN PALS"}, "called")]
)
def test_teams_stay_apart(season, values, fault):
    with pytest.raises(Refused, match=fault):
        teams.update_team(
            team=TeamFactory(season=season), values={"name": "New", "number": 9} | values, actor=COMMAND_LINE
        )


def test_a_bowler_removed_meanwhile_is_a_refusal(season):
    stale = bowler("Ben")
    rosters.remove_bowler(registration=bowler("Ben"), actor=COMMAND_LINE)
    with pytest.raises(Refused):
        rosters.move_up(registration=stale, actor=COMMAND_LINE)
