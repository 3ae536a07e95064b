import pytest
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.planning.plan import REPLACE
from leagues.models import Game
from leagues.nights.services.game_corrections import correct_game
from leagues.nights.services.recaps import BowlerChange, mark_of
from leagues.nights.services.reverting import revert
from leagues.rules.match.record import GameRecord
from tests.factories import doubles_season
from tests.leagues.exchange.importing import imported
from tests.leagues.nights.paper import NIGHT, enter, match_of, player_named, points_of, texts_of
from tests.sheets import SheetClient
from tests.site.tabs import Tab


@pytest.fixture
def season(client, secretary):
    client.force_login(secretary)
    return doubles_season(league__secretary=secretary)


def page(client, season):
    return Tab(client, reverse("match_extras", args=[match_of(season).pk]))


def add_kim(client, season, **more):
    return page(client, season).submit("add", new_name="Kim", game1="171", game2="160", **more)


def kim(season):
    return season_result(season).bowler(player_named("Kim").pk, 1)


def test_extra_scores_leave_the_lineups_and_the_match_alone(client, season):
    add_kim(client, season)
    assert texts_of(match_of(season)) == [""] * 12
    enter(match_of(season))
    assert (texts_of(match_of(season)), points_of(match_of(season))) == (NIGHT, [3, 1])
    assert (kim(season).games, kim(season).average) == (2, 165)
    assert "Kim , extra scores, not for the team: 171 · 160 · –" in Tab(
        client, reverse("match", args=[match_of(season).pk])
    ).text.replace("Kim,", "Kim ,")
    assert "Kim" not in Tab(client, reverse("sheet", args=[match_of(season).sheet.key])).text


def test_a_match_with_extras_is_still_scored_ball_by_ball(client, season):
    add_kim(client, season)
    SheetClient.captain(match_of(season)).bowl("x" * 24)
    assert texts_of(match_of(season))[:4] == ["300", "", "", "300"]


def test_a_pacers_games_are_only_in_their_history(client, season):
    add_kim(client, season, pacer="on")
    assert kim(season).games == 0
    assert (
        "171 · 160"
        in Tab(client, reverse("player", args=[player_named("Kim").pk])).text.split(
            "Not counted in the average"
        )[1]
    )


def test_they_can_be_changed_removed_and_brought_back(client, season):
    add_kim(client, season)
    prefix = f"extra{player_named('Kim').pk}"
    page(client, season).submit(prefix, **{f"{prefix}-game1": "", f"{prefix}-game3": "200"})
    assert kim(season).pins == 360
    revert(change=season.changes.first(), actor=COMMAND_LINE.because("Wrong bowler"))
    assert kim(season).pins == 331


def test_no_one_bowls_a_game_both_in_the_lineup_and_beside_it(client, season):
    enter(match_of(season), ["150"])
    refused = page(client, season).submit("add", bowler=player_named("Ann").pk, game2="171")
    assert "Ann is in the lineup for game 2" in refused.text
    add_kim(client, season)
    side = match_of(season).sides.last()
    with pytest.raises(Refused, match="Kim has an extra score in game 2"):
        enter(match_of(season), [], bowler_change=BowlerChange(side.pk, 1, [2], player_named("Kim").pk))
    enter(match_of(season), [], bowler_change=BowlerChange(side.pk, 1, [3], player_named("Kim").pk))


def test_a_correction_or_an_import_keeps_a_game_beside_the_lineup(client, season):
    add_kim(client, season)
    game = Game.objects.get(total=171)
    seen = mark_of(GameRecord(game.player_id, "extra", 171, is_substitute=True))
    with pytest.raises(Refused, match="whole score"):
        correct_game(game=game, typed="a", seen=seen, actor=COMMAND_LINE)
    correct_game(game=game, typed="181", seen=seen, actor=COMMAND_LINE)
    imported("Date,Bowler,Game 1,Game 2\n2026-09-08,Kim,181,190\n", season, other_conflicts=REPLACE)
    assert sorted(Game.objects.exclude(total=None).values_list("status", "total")) == [
        ("extra", 181),
        ("extra", 190),
    ]
