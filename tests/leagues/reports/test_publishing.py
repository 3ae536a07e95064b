import pytest

from leagues.errors import Refused
from leagues.models import Match, Player, Report, Season
from leagues.reports.services.publishing import draft_report, publish_report
from tests.copies import built_once
from tests.factories import RegistrationFactory, doubles_season
from tests.reporting import NIGHT, bowl, bowled_season, change, notes, printout_of
from tests.threads import at_once

pytestmark = pytest.mark.django_db
CHANGES = "Changes since the last report"


@pytest.fixture
@built_once
def season():
    season = bowled_season()
    publish_report(season)
    return season


def test_nothing_new_publishes_nothing_even_after_a_change_and_its_undoing(season):
    bowl(season, 1, {"Ann": [151]})
    bowl(season, 1, {"Ann": [150]})
    assert publish_report(season) is None


def test_a_correction_makes_a_revision_that_says_what_changed(season):
    first = Report.objects.get().content
    bowl(season, 1, {"Ann": [153]})
    report = publish_report(season, results_only=True)
    assert printout_of(report).status == "Corrected, revision 2"
    assert notes(report)[CHANGES] == [
        "Week 1, Pin Pals: Ann 150 140 200 → 153 140 200.",
        "Week 1, Pin Pals: points won 2½ → 3.",
        "Week 1, Alley Cats: points won 1½ → 1.",
        "Pin Pals: won 2½ → 3, lost 1½ → 1, total pins 1334 → 1337.",
        "Alley Cats: won 1½ → 1, lost 2½ → 3.",
        "Ann: average 163 → 164.",
    ]
    assert Report.objects.get(revision=1).content == first


def test_a_correction_first_noted_in_a_provisional_report_reaches_the_final_one(season):
    bowl(season, 1, {"Ben": [170, 161]})
    correction = "Week 1, Pin Pals: Ben 170 160 190 → 170 161 190."
    bowl(season, 2, {"Ann": [150]})
    assert notes(publish_report(season))[CHANGES] == [correction]
    bowl(season, 2, {"Ann": [150, 140]})
    assert notes(publish_report(season))[CHANGES] == [correction, "Week 2, Pin Pals: more scores entered."]
    bowl(season, 2)
    final = publish_report(season)
    assert printout_of(final).status == ""
    assert notes(final)[CHANGES][:2] == [correction, "Week 2, Pin Pals: result entered, 2½ won."]


@pytest.mark.parametrize("settle", ["postpone", "close"])
def test_a_provisional_week_becomes_final_when_postponed_or_closed(season, settle):
    bowl(season, 2, NIGHT | {"Dev": []})
    assert publish_report(season).is_provisional
    if settle == "postpone":
        change(season, Match.objects.filter(week__number=2), is_postponed=True)
    else:
        change(season, season.weeks.filter(number=2), is_closed=True)
    final = publish_report(season, results_only=True)
    assert not final.is_provisional
    assert notes(final)[CHANGES][0] == "Week 2 is now final."


def test_names_rosters_and_the_message_wait_for_the_secretary(season):
    RegistrationFactory(season=season, team=season.teams.first(), position=3)
    change(season, Player.objects.filter(name="Dev"), name="Devi")
    change(season, Season.objects.all(), report_message="Hello", name="Fall 2026")
    assert publish_report(season, results_only=True) is None
    assert notes(publish_report(season))[CHANGES] == [
        "The secretary’s message changed.",
        "Updated: Week 1 top scores; Season high scores; Rosters; The heading.",
    ]


def test_new_lanes_are_news(season):
    change(season, Match.objects.filter(week__number=2), lane=5)
    assert notes(publish_report(season, results_only=True))[CHANGES] == ["Next week’s lanes changed."]


def test_there_must_be_results_and_the_season_must_be_open(season):
    with pytest.raises(Refused, match="no results to report"):
        publish_report(doubles_season())
    with pytest.raises(Refused, match="no results in week 2"):
        publish_report(season, week=2)
    change(season, Season.objects.all(), is_archived=True)
    with pytest.raises(Refused, match="archived"):
        publish_report(season)


@pytest.mark.django_db(transaction=True)
def test_publishers_at_once_make_one_report():
    season = bowled_season()
    assert sum(map(bool, at_once(4, lambda: publish_report(season)))) == 1
    assert Report.objects.count() == 1


@pytest.mark.parametrize(("night", "drafts"), [(NIGHT, 2), ({"Ann": [150]}, 1)], ids=["final", "provisional"])
def test_a_score_entered_during_a_draft_is_never_missed(season, monkeypatch, night, drafts):
    bowl(season, 2, night)
    made = []

    def draft_then_correct(*arguments, **options):
        made.append(draft_report(*arguments, **options))
        if len(made) == 1:
            bowl(season, 2, {"Ann": [151]})
        return made[-1]

    monkeypatch.setattr("leagues.reports.services.publishing.draft_report", draft_then_correct)
    report = publish_report(season)
    assert len(made) == drafts
    # A final report has the score already, and a provisional one is revised by the next run.
    assert (publish_report(season) is not None) == report.is_provisional
