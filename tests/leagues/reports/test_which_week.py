"""One rule says which week a season has reached, for standings, JSON, reports and mail alike."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.standings_export import standings_data
from leagues.models import Report
from leagues.nights.services.match_changes import set_date, set_forfeit
from leagues.reports.queries import current_report
from leagues.reports.services.deliveries import queue_unsent
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import publish_report
from leagues.reports.services.settings import add_recipients
from leagues.rules.season.replay import replay
from leagues.setup.services.seasons import set_archived
from tests.factories import FIRST_NIGHT, doubles_season
from tests.leagues.exchange.importing import imported
from tests.leagues.nights.paper import enter, match_of
from tests.reporting import NIGHT, bowl, bowled_season, pdf_pages, printout_of
from tests.seasons import generated_season
from tests.sheets import page_text

pytestmark = pytest.mark.django_db


def nightly(season):
    publish_report(season, results_only=True)
    queue_unsent(season)
    send_due(by=None)


@pytest.mark.parametrize("week", [3, 5])
def test_one_pre_bowled_match_moves_nothing_on(client, week):
    season = generated_season(size=2, weeks=5, bowled=2)
    before = standings_data(season_result(season))
    match = match_of(season, week)
    set_date(match_id=match.pk, date=FIRST_NIGHT + timedelta(9), postponed=False, actor=COMMAND_LINE)
    enter(match)
    assert standings_data(season_result(season)) == before
    assert standings_data(season_result(season), week)["teams"] != before["teams"]
    assert "after week 2" in page_text(client.get(reverse("standings", args=[season.slug])))
    assert publish_report(season).week == 2

    enter(match.week.matches.last())
    assert season_result(season).last_week == week


def test_results_from_ahead_of_their_date_wait_for_it():
    season = generated_season(size=2, weeks=4, bowled=1, rules={"unopposed": "award"})
    enter(match_of(season, 2))
    set_forfeit(side_id=match_of(season, 4).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    facts = load_facts(season)
    reached = [
        replay(facts._replace(today=FIRST_NIGHT + timedelta(days))).last_week for days in (6, 7, 20, 21)
    ]
    assert reached == [1, 2, 2, 4]


def test_cached_standings_move_on_with_the_date(client, monkeypatch):
    today = timezone.now()
    season = generated_season(size=2, bowled=1, first_night=today.date() - timedelta(4))
    enter(match_of(season, 2))
    assert "after week 1" in page_text(client.get(reverse("standings", args=[season.slug])))
    monkeypatch.setattr(timezone, "now", lambda: today + timedelta(5))
    assert "during week 2" in page_text(client.get(reverse("standings", args=[season.slug])))


def test_a_whole_week_bowled_early_counts_if_it_is_next():
    season = doubles_season(weeks=4)
    for week in (1, 2, 4):
        bowl(season, week)
    assert replay(load_facts(season)._replace(today=FIRST_NIGHT)).last_week == 2


def test_a_report_asked_for_ahead_of_its_week_does_not_hold_back_the_mail(smtp):
    season = bowled_season("a@example.org")
    set_date(match_id=match_of(season, 3).pk, date=FIRST_NIGHT, postponed=False, actor=COMMAND_LINE)
    bowl(season, 3)
    publish_report(season, week=3)
    nightly(season)
    assert smtp.log == [("a@example.org", "week 1 standings")]


@pytest.mark.parametrize("was_published", [True, False])
def test_unarchiving_mails_nothing_until_a_result_changes(smtp, was_published):
    season = bowled_season()
    if was_published:
        nightly(season)
    set_archived(season=season, archived=True, actor=COMMAND_LINE)
    add_recipients(season.league, addresses=["new@example.org"], actor=COMMAND_LINE)
    set_archived(season=season, archived=False, actor=COMMAND_LINE)
    nightly(season)
    assert smtp.log == []
    bowl(season, 1, {"Ann": [250]})
    nightly(season)
    assert smtp.log == [("new@example.org", "week 1 standings (corrected)")]


def week_two():
    rows = (
        f"{FIRST_NIGHT + timedelta(7)},{name},{games[0]},{games[1]},150\n" for name, games in NIGHT.items()
    )
    return "Date,Bowler,Game 1,Game 2,Game 3\n" + "".join(rows)


def test_undoing_an_import_withdraws_the_report_built_on_it(client, smtp):
    season = bowled_season("a@example.org")
    nightly(season)
    batch = imported(week_two(), season)
    report = publish_report(season)
    undo_import(batch=batch, actor=COMMAND_LINE)
    nightly(season)
    assert smtp.log == [("a@example.org", "week 1 standings")]
    assert [each.week for each in Report.objects.filter(withdrawn_at=None)] == [1]
    assert "This report is withdrawn" in page_text(client.get(report.get_absolute_url()))
    pdf = client.get(report.get_absolute_url()[:-1] + ".pdf").content
    assert "Withdrawn: scores in it were taken back" in pdf_pages(pdf)[0]
    assert "Withdrawn" in page_text(client.get(reverse("reports", args=[season.slug])))

    imported(week_two(), season)
    nightly(season)
    assert (current_report(season).week, len(smtp.log)) == (2, 2)


def test_undoing_an_import_that_corrected_a_week_withdraws_only_the_later_report():
    season = bowled_season()
    first = publish_report(season)
    batch = imported(f"Date,Bowler,Game,Score\n{FIRST_NIGHT},Ann,1,250\n", season, other_conflicts="replace")
    publish_report(season)
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert (list(Report.objects.filter(withdrawn_at=None)), current_report(season)) == ([first], None)
    assert printout_of(publish_report(season, results_only=True)).status == "Corrected, revision 3"


def test_a_weeks_first_final_report_is_no_revision(client):
    season = bowled_season()
    bowl(season, 2, {"Ann": [150]})
    draft = publish_report(season)
    bowl(season, 2)
    final = publish_report(season)
    assert (printout_of(final).status, str(final)) == ("", "Week 2, revision 1")
    assert final.get_absolute_url() != draft.get_absolute_url()
    assert "evision 2" not in page_text(client.get(reverse("reports", args=[season.slug])))
    bowl(season, 2, {"Ann": [151]})
    assert printout_of(publish_report(season)).status == "Corrected, revision 2"
