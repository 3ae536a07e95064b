from datetime import timedelta

import pytest

from leagues.core.services.actors import COMMAND_LINE as actor
from leagues.errors import Refused
from leagues.models import Change, Game, Match, Sheet
from leagues.nights.services.closing import close_match, close_week, reopen_match, reopen_week
from leagues.nights.services.match_changes import set_date
from tests.factories import FIRST_NIGHT, doubles_season
from tests.leagues.nights.paper import enter, match_of

LATER, EARLIER = FIRST_NIGHT + timedelta(days=10), FIRST_NIGHT - timedelta(days=2)


@pytest.fixture
def match(db):
    return match_of(doubles_season())


def state():
    return Match.objects.values_list("week__is_closed", "is_closed", "is_postponed").get()


def test_closing_and_reopening_reach_the_match_and_its_sheet(match):
    enter(match)
    revisions = {Sheet.objects.get().revision}
    for write, expected in ((close_week, (True, True, False)), (reopen_week, (False, False, False))):
        write(week=match.week, actor=actor)
        write(week=match.week, actor=actor)
        assert state() == expected
        revisions.add(Sheet.objects.get().revision)
    assert len(revisions) == 3
    assert Change.objects.filter(action__in=["close", "reopen"]).count() == 2


@pytest.mark.parametrize(
    ("decision", "after"), [("postpone", (True, False, True)), ("close", (True, True, False))]
)
def test_missing_scores_need_a_decision(match, decision, after):
    with pytest.raises(Refused, match="Pin Pals v Alley Cats"):
        close_week(week=match.week, actor=actor)
    close_week(week=match.week, actor=actor, unfinished=decision)
    assert state() == after


@pytest.mark.parametrize(("date", "postponed"), [(None, True), (LATER, False)])
def test_a_make_up_stays_open_by_itself_and_closes_singly(match, date, postponed):
    set_date(match_id=match.pk, date=date, postponed=postponed, actor=actor)
    close_week(week=match.week, actor=actor, unfinished="close")
    assert state()[:2] == (True, False)
    with pytest.raises(Refused, match="missing"):
        close_match(match_id=match.pk, actor=actor)
    enter(match, bowled_on=LATER)
    close_match(match_id=match.pk, actor=actor)
    assert state()[:2] == (True, True)
    reopen_match(match_id=match.pk, actor=actor)
    assert state()[:2] == (True, False)


def test_postponing_a_closed_match_that_was_never_bowled_opens_it(match):
    close_week(week=match.week, actor=actor, unfinished="close")
    set_date(match_id=match.pk, date=None, postponed=True, actor=actor.because("Snow"))
    assert state() == (True, False, True)


@pytest.mark.parametrize(("date", "night"), [(LATER, LATER), (EARLIER, FIRST_NIGHT)])
def test_games_count_for_the_right_night(match, date, night):
    enter(match)
    set_date(match_id=match.pk, date=date, postponed=False, actor=actor)
    assert set(Game.objects.values_list("date", flat=True)) == {night}


@pytest.mark.parametrize(
    ("date", "fault"), [(EARLIER, "made up after"), (LATER.replace(year=9999), "within a year")]
)
def test_an_absurd_make_up_date_is_refused(match, date, fault):
    with pytest.raises(Refused, match=fault):
        set_date(match_id=match.pk, date=date, postponed=True, actor=actor)
