import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.setup.services.rule_changes import change_rules
from tests.factories import MatchFactory, RegistrationFactory, TeamFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of, points_of


@pytest.mark.database
@pytest.mark.django_db
@pytest.mark.parametrize("from_week", [None, 1])
def test_a_bye_s_sheet_follows_the_drawn_team_s_scores(from_week):
    season = doubles_season()
    other, team = match_of(season), TeamFactory(season=season, number=3)
    RegistrationFactory.create_batch(2, season=season, team=team, entering_average=150)
    bye = MatchFactory(week=other.week, lane=3, teams=[team])
    change_rules(
        season_id=season.pk, settings={"bye_opponent": "drawn"}, from_week=from_week, actor=COMMAND_LINE
    )

    def live():
        return score_live_match(load_sheet(find_sheet(bye.sheet.key)))[1]

    enter(other, ["150"])
    enter(bye, ["200"] * 6)
    assert not live().finished
    enter(other)
    assert (live().finished, live().sides[0].points.won, points_of(bye)) == (True, 4, [4])
