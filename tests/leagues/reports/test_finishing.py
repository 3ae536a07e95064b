import io
from email.headerregistry import Address

import pytest
from django.urls import reverse
from pypdf import PdfReader

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Recipient
from leagues.nights.services.playoffs import record_tie_break
from leagues.reports.formats.files import printout_of, render_file
from leagues.reports.formats.mail import ReportMail
from leagues.reports.services.publishing import publish_report
from leagues.setup.services.seasons import start_next_season
from tests.factories import MatchFactory, WeekFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.playoffs import bowl, match_with, plan, seed, seeded_season, singles_season
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


def pdf_text(content):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages).split())


def test_a_tie_break_makes_the_report_final_in_every_format():
    season = seeded_season("knockout", 2)
    bowl(season, 2, {1: 150, 2: 150})
    assert printout_of(publish_report(season)).title == "Standings"
    sides = list(match_with(season, 2, 1).sides.values_list("pk", flat=True))
    record_tie_break(season=season, winner=sides[1], among=sides, actor=COMMAND_LINE)
    report = publish_report(season, results_only=True)
    printout = printout_of(report)
    assert (printout.title, printout.sections[1].tables[0].rows[0][:2]) == ("Final standings", [1, "Team 2"])
    assert "Team 2 (won tie-break)" in pdf_text(render_file(report, "pdf"))
    assert 'class="bracket"' in render_file(report, "html").decode()
    assert "Team 2,2,150,won tie-break" in render_file(report, "csv").decode()
    mail = ReportMail(report).to(Recipient(email="amy@example.org"), Address(addr_spec="sec@example.org"))
    assert "Team 2 2 150 won tie-break" in " ".join(mail.body.split())


@pytest.mark.parametrize(("kind", "teams"), [("knockout", 40), ("stepladder", 9), ("roll-off", 40)])
def test_a_large_bracket_loses_no_team_on_paper(client, kind, teams):
    season = singles_season(teams=teams + teams % 2)
    plan(season, kind, teams)
    seed(season)
    text = pdf_text(client.get(reverse("playoffs_pdf", args=[season.slug])).content)
    assert [number for number in range(1, teams + 1) if f"Team {number} " not in text] == []


def test_the_weeks_report_and_the_bowlers_page_list_achievements(client):
    season = doubles_season()
    enter(match_of(season), ["200", "200", "200", *["150", "151", "152"] * 3])
    [note] = printout_of(publish_report(season)).notes
    assert (note.title, note.lines) == (
        "Achievements",
        [
            "600 series: Ann 600.",
            "200 game: Ann 200, 200 and 200.",
            "50 over average: Ann 200, 200 and 200.",
            "Triplicate: Ann 200.",
        ],
    )
    ann = season.registrations.get(player__name="Ann").player
    assert "8 Sep 600 series: 600" in Tab(client, reverse("player", args=[ann.pk])).text


def test_a_personal_best_must_beat_the_leagues_earlier_seasons():
    season = doubles_season(weeks=3)
    for week in (1, 2, 3):
        enter(match_of(season, week), ["160", "150", "140"] * 4)
    following = start_next_season(season=season, name="Next", with_substitutes=False, actor=COMMAND_LINE)
    MatchFactory(
        week=WeekFactory(season=following, date=season.weeks.last().date), teams=following.teams.all()
    )
    enter(match_of(following), ["161", "100", "101", *["160", "150", "140"] * 3])
    assert printout_of(publish_report(following)).notes[0].lines == ["Personal best game: Ann 161."]


def test_final_averages_are_true_ones_with_association_numbers(client, secretary):
    client.force_login(secretary)
    season = doubles_season(league__secretary=secretary, rules={"average_floor": 200})
    season.registrations.filter(player__name="Ann").update(association_number="0123-45678")
    enter(match_of(season))
    rows = (
        client.get(reverse("final_averages_csv", args=[season.slug])).content.decode("utf-8-sig").splitlines()
    )
    assert rows[:2] == [
        "Bowler,Association number,Team,Games,Pins,Average",
        "Ann,0123-45678,Pin Pals,3,450,150",
    ]
    assert "Ann 0123-45678 Pin Pals 3 450 150" in pdf_text(
        client.get(reverse("final_averages_pdf", args=[season.slug])).content
    )


def test_the_report_says_who_has_clinched():
    season = doubles_season(weeks=3)
    footnotes = []
    for week in (1, 2):
        enter(match_of(season, week), ["200"] * 6 + ["150"] * 6)
        footnotes.append(printout_of(publish_report(season)).sections[0].footnote)
    assert footnotes == ["", "Clinched first: Pin Pals."]
