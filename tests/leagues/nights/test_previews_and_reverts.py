from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE as actor
from leagues.errors import Refused
from leagues.models import Change, Game, Registration
from leagues.nights.services.closing import close_week
from leagues.nights.services.match_changes import override_handicap, override_points, set_date, set_forfeit
from leagues.nights.services.recaps import BowlerChange
from leagues.nights.services.reverting import can_revert, revert
from leagues.rules.season.compare import compare
from leagues.setup.services.rosters import NewSubstitute
from leagues.setup.services.rule_changes import change_rules
from tests.copies import built_once
from tests.factories import FIRST_NIGHT, doubles_season
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.writes import ASKED, preview_of

WHY = {"actor": actor.because("Checked the recap")}
# Each takes a match and a step: 0, or 1 for a different value.
CORRECTIONS = {
    "score": lambda match, step, **why: enter(match, [str(100 + step)], **why),
    "date": lambda match, step, **why: set_date(
        match_id=match.pk, date=FIRST_NIGHT + timedelta(days=10 + step), postponed=True, **why
    ),
    "forfeit": lambda match, step, **why: set_forfeit(
        side_id=match.sides.first().pk, forfeit=not step, **why
    ),
    "points": lambda match, step, **why: override_points(
        side_id=match.sides.first().pk, points=Decimal("0.5") + step, **why
    ),
    "handicap": lambda match, step, **why: override_handicap(
        side_id=match.sides.first().pk, player_id=player_named("Ann").pk, handicap=step, **why
    ),
    "rules": lambda match, step, **why: change_rules(
        season_id=match.week.season_id, settings={"game_points": 2.5 + step}, **why
    ),
}
each_correction = pytest.mark.parametrize("correct", CORRECTIONS.values(), ids=CORRECTIONS)


@pytest.fixture
@built_once
def season(db):
    season = doubles_season(weeks=2, rules={"entering_average_games": 3})
    for week in season.weeks.all():
        enter(match_of(season, week.number))
        close_week(week=week, actor=actor)
    return season


@each_correction
def test_a_preview_stores_nothing_and_foretells_the_change(season, correct):
    before, facts, lines = season_result(season), load_facts(season), Change.objects.count()
    foretold = preview_of(lambda actor: correct(match_of(season), 0, actor=actor))
    assert (load_facts(season), Change.objects.count()) == (facts, lines)
    change = correct(match_of(season), 0, **WHY)
    assert foretold.consequences[season]
    made = compare(before, season_result(season), minimum_games=season.award_minimum_games)
    assert foretold.consequences[season] == made
    assert "; ".join(foretold.summary) == change.summary
    assert correct(match_of(season), 0, actor=ASKED.because(change.reason)) is None


@each_correction
def test_changes_revert_once_and_latest_first(season, correct):
    facts = load_facts(season)
    first, second = correct(match_of(season), 0, **WHY), correct(match_of(season), 1, **WHY)
    with pytest.raises(Refused, match="changed again since"):
        revert(change=first, **WHY)
    revert(change=second, **WHY)
    undone = revert(change=first, **WHY)
    assert load_facts(season) == facts
    assert set(Game.objects.filter(side__match__week__number=1).values_list("date", flat=True)) == {
        FIRST_NIGHT
    }
    assert can_revert(undone)
    with pytest.raises(Refused, match="already been reverted"):
        revert(change=first, **WHY)


def test_closing_a_week_is_not_reverted(season):
    with pytest.raises(Refused, match="cannot be reverted"):
        revert(change=Change.objects.filter(action="close").first(), **WHY)


def test_a_revert_brings_back_no_bowler_who_has_left_or_moved(season):
    match = match_of(season)

    def put_in(bowler, position):
        change = BowlerChange(match.sides.first().pk, position, [1], bowler)
        return enter(match, [], bowler_change=change, reason="Wrong name")

    replaced = put_in(NewSubstitute("Sam"), 1)
    put_in(player_named("Ann").pk, 2)
    with pytest.raises(Refused, match="in one game twice"):
        revert(change=replaced, **WHY)
    dropped = put_in(NewSubstitute("Kit"), 1)
    Registration.objects.filter(player__name="Sam").delete()
    with pytest.raises(Refused, match="no longer in the season"):
        revert(change=dropped, **WHY)


@pytest.mark.parametrize(
    ("write", "fault"),
    [
        (lambda side: override_points(side_id=side, points=Decimal(5), **WHY), "from 0 to 4 points"),
        (lambda side: override_handicap(side_id=side, player_id=0, handicap=1, **WHY), "not in this season"),
        (
            lambda side: override_handicap(
                side_id=side, player_id=player_named("Ann").pk, handicap=301, **WHY
            ),
            "to 300",
        ),
        (lambda side: set_forfeit(side_id=side, forfeit=True, actor=actor.because("x" * 301)), "at most 300"),
        (lambda side: set_forfeit(side_id=0, forfeit=True, **WHY), "no longer in the schedule"),
    ],
)
def test_an_impossible_decision_is_refused(season, write, fault):
    with pytest.raises(Refused, match=fault):
        write(match_of(season).sides.first().pk)


def figures(season):
    result = season_result(season)
    return (
        [(line.team.name, *line[1:]) for week in result.weeks for line in result.standings(week)],
        [(one.bowler.name, one.pins, one.games, one.next_handicap, one.points) for one in result.bowlers()],
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_corrected_season_equals_one_entered_right_the_first_time(db, seed):
    random = Random(seed)

    def box():
        return random.choice(["a", "v", "p80 1-5", *(str(random.randint(90, 260)) for _ in range(9))])

    rules = {"entering_average_games": 3, "individual_game_points": seed % 2, "handicap_percent": 80}
    right = doubles_season(weeks=4, rules=rules)
    wrong = doubles_season(weeks=4, rules=rules | {"handicap_percent": 100})
    recaps = {week: [box() for _ in range(12)] for week in range(1, 5)}
    for week, texts in recaps.items():
        enter(match_of(right, week), texts)
        enter(match_of(wrong, week), [box() if random.random() < 0.4 else text for text in texts])
        close_week(week=match_of(wrong, week).week, actor=actor)
    assert figures(wrong) != figures(right)

    for week in random.sample(list(recaps), 4):
        enter(match_of(wrong, week), recaps[week], reason="Misread")
        figures(wrong)  # A replay cached between corrections must not linger.
    change_rules(season_id=wrong.pk, settings={"handicap_percent": 80}, **WHY)
    assert figures(wrong) == figures(right)
