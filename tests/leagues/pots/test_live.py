"""A night's page, its TV and its files."""

import html
import re

import pytest
from django.urls import reverse

from leagues.core.queries.pots import night_of_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Player
from leagues.people.services.privacy import mark_private
from leagues.pots import printout
from leagues.pots.formats.draw_file import read_draw
from leagues.pots.rules.board import board_of
from leagues.pots.rules.draws import first_difference
from leagues.pots.services.dealing import close_sales
from leagues.pots.services.league_night import LeagueNight
from leagues.rules.masks import short_name
from tests.leagues.nights.paper import enter, match_of
from tests.pots import buy, offer, terms
from tests.reporting import pdf_pages
from tests.sheets import page_text
from tests.writes import acting

LATE = COMMAND_LINE.because("Sold on paper")


@pytest.fixture
def drawn(season, bowlers):
    """Week 2 has 14 brackets, of which the ninth bowler is in one, and a high pot."""
    buy(season, 2, bowlers[:8], brackets=14, high=1)
    buy(season, 2, bowlers[8:9], brackets=1)
    close_sales(LeagueNight(season, 2), actor=COMMAND_LINE)
    return season


@pytest.fixture
def runner(client, season, secretary):
    season.league.secretaries.add(secretary)
    client.force_login(secretary)
    return client


def at(season, name="pot_night", week=2):
    return reverse(name, args=[season.slug, week])


def next_poll(response):
    found = re.search(r'hx-get="([^"]*)"', response.text)
    return found and html.unescape(found[1])


def brackets_on(response):
    return [int(number) for number in re.findall(r"<h3>Brackets: (\d+)", response.text)]


def test_the_tab_leads_a_runner_to_the_work_and_a_reader_to_the_latest_entries(runner, season, bowlers):
    def lead():
        return runner.get(reverse("side_action", args=[season.slug])).url

    assert lead() == at(season, "pot_sell")
    offer(season)
    assert lead() == reverse("pot_setup", args=[season.slug])
    offer(season, terms("high"))
    buy(season, 2, bowlers[:1], high=1)
    assert lead() == at(season, "pot_sell")
    runner.logout()
    assert lead() == at(season)
    buy(season, 2, bowlers[:1], high=0)
    buy(season, 1, bowlers[:1], actor=LATE, high=1)
    assert lead() == at(season, week=1)
    assert "Nobody has entered" in runner.get(at(season)).text


def test_a_decided_night_stops_asking_and_leads_to_the_others(runner, season, bowlers):
    buy(season, 1, bowlers[:2], actor=LATE, high=1)
    close_sales(LeagueNight(season, 1), actor=LATE)
    tab = reverse("side_action", args=[season.slug])
    assert runner.get(tab).url == at(season, "pot_sell")
    buy(season, 2, bowlers[:2], high=1)
    close_sales(LeagueNight(season, 2), actor=COMMAND_LINE)
    assert runner.get(tab).url == at(season)
    earlier = runner.get(at(season, week=1))
    assert "Wins a prize" in earlier.text
    assert next_poll(earlier) is None
    assert f'href="{at(season)}"' in earlier.text
    assert runner.get(at(season, week=3)).status_code == 404


def test_a_poll_is_cheap_until_a_score_comes_in(client, drawn, django_assert_max_num_queries):
    poll = next_poll(client.get(at(drawn), {"pot": "high"}))
    with django_assert_max_num_queries(3):
        assert client.get(poll).status_code == 204
    for match in match_of(drawn, 2).week.matches.all():
        enter(match, dict.fromkeys(range(0, 24, 3), "187"))
    news = client.get(poll)
    assert "187" in page_text(news)
    assert "Waiting for game 2 from 8 bowlers." in news.text
    assert "<html" not in news.text
    assert not brackets_on(news)
    assert client.get(next_poll(news)).status_code == 204


def test_brackets_are_paged_and_a_bowler_has_their_own(client, drawn, bowlers):
    assert brackets_on(client.get(at(drawn), {"pot": "gone", "bowler": "²"})) == [*range(1, 13)]
    assert brackets_on(client.get(at(drawn), {"page": 2})) == [13, 14]
    client.cookies["me"] = str(bowlers[8])
    [link] = re.findall(r'class="button primary" href="([^"]*)"', client.get(at(drawn)).text)
    theirs = [each.number for each in night_of_pots(drawn, 2).pots[0].brackets if bowlers[8] in each.places]
    assert brackets_on(client.get(at(drawn) + link)) == theirs != []


def test_a_tv_turns_its_pages_and_starts_again(client, drawn):
    shown, screen = [], client.get(at(drawn, "pot_tv"))
    for _ in range(5):
        screen = client.get(next_poll(screen))
        shown.append(brackets_on(screen))
    assert shown == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14], []]
    assert "Alive list" in screen.text


def test_a_tv_with_one_page_asks_only_for_changes(client, season, bowlers):
    poll = next_poll(client.get(at(season, "pot_tv")))
    assert client.get(poll).status_code == 204
    buy(season, 2, bowlers[:1], high=1)
    assert "Sales are still open" in client.get(poll).text


def test_what_is_passed_on_has_short_names_and_nothing_has_amounts(runner, drawn, bowlers, secretary):
    name = Player.objects.get(pk=bowlers[0]).name
    poll = next_poll(runner.get(at(drawn)))
    mark_private(marks={bowlers[0]: {"asks_privacy": True}}, actor=acting(secretary))
    assert name in page_text(page := runner.get(at(drawn)))
    passed_on = [
        page_text(runner.get(at(drawn, "pot_tv"))),
        " ".join(pdf_pages(runner.get(at(drawn, "pot_night_pdf")).content)),
        runner.get(at(drawn, "pot_draw")).text,
    ]
    runner.logout()
    for text in (*passed_on, page_text(runner.get(poll))):
        assert short_name(name) in text
        assert name.split()[-1] not in text
    assert not re.search(r"\$|\d\.\d\d\b|%", " ".join([page_text(page), *passed_on]))


def test_the_download_is_the_published_draw_and_deals_again(client, drawn):
    file = read_draw(client.get(at(drawn, "pot_draw"), {"pot": "brackets"}).content)
    night = night_of_pots(drawn, 2)
    named = [[file.names[number - 1] for number in places] for places in file.deal.draw]
    assert named == [[night.name(player) for player in places] for places in night.pots[0].facts.draw]
    assert first_difference(file.deal) is None
    assert client.get(at(drawn, "pot_draw"), {"pot": "high"}).status_code == 404


def test_the_wall_has_handicaps_only_in_a_handicap_pot(season, bowlers):
    offer(season, terms(handicap=True), terms("high"))
    buy(season, 2, bowlers[:8], brackets=1, high=1)
    close_sales(LeagueNight(season, 2), actor=COMMAND_LINE)
    night, player = night_of_pots(season, 2), bowlers[0]
    sections = printout.wall_sections(board_of(night), 1)
    named = f"{night.name(player)} +{night.runs[player].handicap}"
    assert [any(named in row for row in each.tables[0].rows) for each in sections] == [True, False, True]


def test_a_long_pdf_comes_in_parts(client, drawn, monkeypatch):
    monkeypatch.setattr(printout, "BRACKETS_IN_A_PART", 8)
    address = at(drawn, "pot_night_pdf")
    assert f"{address}?part=2" in client.get(at(drawn)).text
    text = " ".join(pdf_pages(client.get(address, {"part": 2}).content))
    assert sorted(map(int, re.findall(r"Brackets: (\d+)", text))) == [*range(9, 15)]
    assert client.get(address, {"part": 3}).url == at(drawn)
