import datetime

import pytest

from leagues.rules.season.current import Dates, current_of

TODAY = datetime.date(2026, 3, 1)


def dates(season, first=None, last=None, is_archived=False):
    days = (None if each is None else TODAY + datetime.timedelta(each) for each in (first, last))
    return Dates(season, is_archived, *days)


@pytest.mark.parametrize(
    ("older", "newer", "current"),
    [
        pytest.param((-90, 30), (), 1, id="the next has no schedule"),
        pytest.param((-90, 30), (60, 200), 1, id="the next is scheduled"),
        pytest.param((-90, 0), (0, 200), 1, id="they overlap"),
        pytest.param((-90, -1), (1, 200), 1, id="between them"),
        pytest.param((-90, -1), (0, 200), 2, id="the next one's first night"),
        pytest.param((-90, -1, True), (), 2, id="archived"),
        pytest.param((-90, -1), (-400, -300), 1, id="an old one is imported"),
        pytest.param((5, 90), (100, 200), 1, id="neither has begun"),
        pytest.param((), (), 2, id="neither has a schedule"),
    ],
)
def test_which_season_is_current(older, newer, current):
    assert current_of([dates(1, *older), dates(2, *newer)], TODAY).season == current
