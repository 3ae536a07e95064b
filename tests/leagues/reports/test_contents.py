import json
from pathlib import Path

import pytest

from leagues.errors import Refused
from leagues.models import Game, Match, Side
from leagues.reports.formats.html import render_html
from leagues.reports.formats.pdf import render_pdf
from leagues.reports.formats.spreadsheet import render_csv
from leagues.reports.printout.build import note
from leagues.reports.printout.value import Printout
from leagues.reports.services.publishing import draft_report
from tests.factories import MatchFactory, RegistrationFactory, TeamFactory
from tests.reporting import NIGHT, bowl, bowled_season, change, notes, pdf_pages, printout_of, tables
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


def sheet(season):
    return printout_of(draft_report(season))


def headings(printout):
    return {text for section in printout.sections for table in section.tables for text in table.headings}


def test_the_team_tables():
    report = sheet(bowled_season())
    assert (report.week_text, report.date_text) == ("Week 1 of 3", "Tuesday 8 September 2026")
    assert tables(report, "Team standings")[""] == [
        ["1", "1", "Pin Pals", "2½", "1½", "0", "62.5", "320", "108", "1334", "1010", "390", "1010"],
        ["2", "2", "Alley Cats", "1½", "2½", "0", "37.5", "340", "90", "1278", "1008", "350", "1008"],
    ]
    assert tables(report, "Week 1 results")[""] == [
        ["1–2", "Pin Pals", "428", "408", "498", "1334", "2½"],
        ["", "Alley Cats", "428", "440", "410", "1278", "1½"],
    ]
    assert tables(report, "Lanes for week 2: Tuesday 15 September")[""] == [
        ["1–2", "1", "Pin Pals", "2", "Alley Cats"]
    ]


def test_an_absent_score_is_marked_and_makes_no_average_or_series():
    report = sheet(bowled_season())
    dev = tables(report, "Rosters")["2 · Alley Cats"][1]
    assert dev == ["Dev", "175", "bk180", "36", "350", "2", "180", "", "180", "170", "a170", "520"]
    top = tables(report, "Week 1 top scores")
    assert top["Scratch series"] == [["Ben", "520"], ["Ann", "490"], ["Cat", "488"]]
    assert top["Handicap game"] == [["Ann", "263"], ["Ben", "235"], ["Cat", "234"]]
    assert top["Scratch game"] == [["Ann", "200"], ["Ben", "190"], ["Cat", "180"], ["Dev", "180"]]


def test_a_book_average_is_marked_only_while_it_is_in_force():
    report = sheet(bowled_season(rules={"entering_average_games": 3}))
    assert [row[2] for row in tables(report, "Rosters")["2 · Alley Cats"]] == ["162", "bk180"]
    assert "bk marks a book" in report.sections[-1].footnote
    assert "bk" not in sheet(bowled_season(rules={"entering_average_games": 1})).sections[-1].footnote


def test_moves_and_the_weeks_scores_beside_the_seasons():
    season = bowled_season()
    bowl(season, 2, NIGHT | {"Ann": [100, 100, 100]})
    report = sheet(season)
    assert [row[1:4] for row in tables(report, "Team standings")[""]] == [
        ["▲1", "2", "Alley Cats"],
        ["▼1", "1", "Pin Pals"],
    ]
    assert tables(report, "Week 2 top scores")["Scratch game"][0] == ["Ben", "190"]
    assert tables(report, "Season high scores")["Scratch game"][0] == ["Ann", "200"]


def test_averages_need_the_minimum_games_and_go_by_division():
    season = bowled_season(award_minimum_games=3)
    change(season, season.registrations.filter(player__name="Ann"), division="Women")
    change(season, season.registrations.filter(player__name="Cat"), division="women")
    assert tables(sheet(season), "Season leaders") == {
        "Women: high average": [["Ann", "163.33"], ["Cat", "162.66"]],
        "Women: most improved": [["Ann", "13.33"], ["Cat", "2.66"]],
        "Others: high average": [["Ben", "173.33"]],
        "Others: most improved": [["Ben", "3.33"]],
    }


def test_individual_points_appear_only_where_they_are_played():
    played = sheet(bowled_season(rules={"individual_game_points": 1}))
    assert tables(played, "Season leaders")["Individual points"][0] == ["Ann", "2"]
    assert "Points" in headings(played) - headings(sheet(bowled_season()))


def test_handicaps_appear_only_where_they_apply():
    def handicaps(**rules):
        found = headings(sheet(bowled_season(rules=rules)))
        return {text for text in found if "hcp" in text or "handicap" in text.lower()}

    assert handicaps(handicap_percent=0) == set()
    assert handicaps(handicap_mode="team-difference") == {
        "Pins + hcp",
        "Team handicap game",
        "Team handicap series",
    }


def test_a_later_segment_has_its_own_standings():
    season = bowled_season()
    change(season, season.weeks.filter(number__gt=1), segment=2)
    assert sheet(season).sections[0].title == "Team standings, first half and year to date"
    bowl(season, 2)
    report = sheet(season)
    assert tables(report, "Team standings, second half")[""][0][:4] == ["1", "1", "Pin Pals", "2½"]
    assert tables(report, "Team standings, year to date")[""][0][:5] == ["1", "–", "1", "Pin Pals", "5"]


def test_substitutes_who_have_bowled_follow_the_rosters():
    season = bowled_season()
    sam, _ = (RegistrationFactory(season=season, player__name=name) for name in ("Sam", "Idle"))
    change(season, Game.objects.filter(player__name__in=["Ben", "Cat"], number=2), player=sam.player)
    rows = tables(sheet(season), "Rosters")["Substitutes"]
    assert [(row[0], row[-3]) for row in rows] == [("Sam", "160"), ("Sam, for Alley Cats", "180")]


def test_missing_matches_byes_and_forfeits_are_named():
    season = bowled_season()
    first, second, _ = season.weeks.all()
    MatchFactory(week=first, lane=3, teams=[TeamFactory(season=season)], is_postponed=True)
    bowl(season, 2, NIGHT | {"Dev": [180]})
    bye = MatchFactory(week=second, lane=3, teams=[season.teams.last()])
    change(season, Side.objects.filter(match=bye), forfeit=True)
    Match.objects.filter(week__number=3).delete()
    report = draft_report(season)
    assert notes(report)["Missing matches"] == [
        "Week 2, lanes 1–2, Pin Pals v Alley Cats: waiting for Alley Cats: Dev, games 2, 3.",
        "Week 1, lanes 3–4, Team 3 (bye): postponed.",
    ]
    results = tables(printout_of(report), "Week 2 results")[""]
    assert [row[1:3] for row in results[1:]] == [
        ["Alley Cats (missing)", "428"],
        ["Team 3", "forfeit"],
        ["Bye", ""],
    ]
    assert "The pairings are not set yet." in pdf_pages(render_pdf(printout_of(report), "a4"))[0]


def test_a_long_tie_and_a_long_note_are_cut_short():
    season = generated_season(teams=10, size=1, weeks=1, substitutes=0)
    change(season, season.registrations.all(), division="")
    change(season, Game.objects.all(), status="bowled", total=200, first_frame=1, last_frame=10)
    top = tables(sheet(season), "Week 1 top scores")
    assert top["Scratch game"][7:] == [["and 3 more", "200"]]
    assert "Team scratch game" not in top
    assert note("Title", ["line"] * 45)[0].lines[39:] == ["And 6 more."]


def test_a_version_1_report_still_reads_and_prints():
    stored = json.loads(Path(__file__).with_name("report-v1.json").read_text(encoding="utf-8"))
    report = Printout.from_json(stored)
    assert json.loads(json.dumps(report.to_json())) == stored | {"particulars": ""}
    assert "1 ▲1 Pin Pals 32½ 62.5" in pdf_pages(render_pdf(report, "letter"))[0]
    assert b"1,1,Pin Pals,32.5,62.5" in render_csv(report)
    assert "32½" in render_html(report).decode()
    with pytest.raises(Refused, match="newer version"):
        Printout.from_json(stored | {"version": 2})
