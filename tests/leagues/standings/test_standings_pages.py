import html
import re
from functools import partial

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from leagues.core.services.outdating import touch_season, touch_sheet
from leagues.models import Game, League, Match, Roll
from tests.caches import query_counts
from tests.factories import SeasonFactory, TeamFactory, doubles_season
from tests.leagues.nights.paper import NIGHT, enter, match_of
from tests.seasons import generated_season
from tests.sheets import page_text

pytestmark = pytest.mark.django_db


def public_urls(season):
    match = match_of(season)
    return [
        reverse("standings", args=[season.slug]),
        reverse("schedule", args=[season.slug]),
        reverse("team", args=[season.slug, 1]),
        reverse("week", args=[season.slug, 1]),
        reverse("match", args=[match.pk]),
        reverse("team_working", args=[season.slug, 1]),
        reverse("bowler_working", args=[season.slug, season.registrations.first().player_id]),
        reverse("match_working", args=[match.pk, match.sides.first().team.number, "points", 0, 0]),
    ]


def teams_in_order(page):
    return re.findall(r'/teams/\d+/">([^<]+)', page.text)


def workings(client, url):
    links = set(re.findall(r'class="why"\s+href="([^"]+)"', client.get(url).text))
    return [" ".join(text for _, text in client.get(html.unescape(link)).context["steps"]) for link in links]


def test_standings_follow_each_write_and_can_be_seen_as_of_any_week(client):
    season = doubles_season(weeks=2)
    url = reverse("standings", args=[season.slug])
    assertContains(client.get(url), "Nothing has been bowled yet")
    assertContains(
        client.get(reverse("season_bowlers", args=[season.slug])), f"?season={season.slug}", count=4
    )
    enter(match_of(season))
    assert teams_in_order(client.get(url)) == ["Pin Pals", "Alley Cats"]
    enter(match_of(season, 2), ["100"] * 6 + ["200"] * 6)
    assert teams_in_order(client.get(url)) == ["Alley Cats", "Pin Pals"]
    assert teams_in_order(client.get(url, {"week": 1})) == ["Pin Pals", "Alley Cats"]
    for week in ("", "x", "-1", "99", "9" * 5000, "\0", "²"):
        assert "after week 2" in page_text(client.get(url, {"week": week}))


def test_provisional_standings_move_with_balls_that_finish_no_game(client):
    season = doubles_season()
    match, url = match_of(season), reverse("standings", args=[season.slug])
    enter(match, {2: "a"})
    assertNotContains(client.get(url), "Provisional")
    for game in Game.objects.filter(number=1):
        pins = 4 if game.player.name in ("Cat", "Dev") else 0
        Roll.objects.bulk_create(
            Roll(game=game, frame=frame, ball=ball, pins=pins) for frame in (1, 2) for ball in (1, 2)
        )
    touch_sheet(match.sheet_id)
    assert teams_in_order(client.get(url)) == ["Alley Cats", "Pin Pals", "Pin Pals", "Alley Cats"]
    assert "Pin Pals 0, Alley Cats 2." in page_text(client.get(reverse("match", args=[match.pk])))


def test_a_split_season_shows_the_segment_and_the_year(client):
    season = generated_season(weeks=4, bowled=3, second_segment_from=3, under_way=True)
    page = client.get(reverse("standings", args=[season.slug]))
    assertContains(page, "<h2>Second half</h2>")
    assertContains(page, "Year to date, provisional")
    working = client.get(reverse("team_working", args=[season.slug, 1]), {"week": 3, "segment": 1})
    assert [label[:6] for label, _ in working.context["steps"]] == ["", "Week 3"]


def test_a_season_with_nothing_in_it_says_what_to_do(client):
    season = SeasonFactory()
    assertContains(client.get(reverse("standings", args=[season.slug])), "No teams yet")
    assertContains(client.get(reverse("schedule", args=[season.slug])), "No schedule yet")
    TeamFactory(season=season, carried_won=7)
    touch_season(season.pk)
    assertContains(client.get(reverse("team", args=[season.slug, 1])), "not in the schedule yet")
    assertContains(client.get(reverse("team_working", args=[season.slug, 1])), "Carried in")


def test_a_recap_explains_its_figures(client):
    season = doubles_season(weeks=2, rules={"entering_average_games": 3})
    enter(match_of(season))
    enter(match_of(season, 2), ["a", *NIGHT[1:]])
    found = workings(client, reverse("match", args=[match_of(season, 2).pk]))
    assert "90% of (220 − 150) = 63. Average 150: 450 pins in 3 games, week 1." in found
    assert "Absent: average 150 − 10 = 140." in found
    assert "The lineup's handicaps: 63 + 45 = 108." in found
    assert "1 point won: 448 to 419 with handicap." in found


@pytest.mark.parametrize(
    "rules", [{"individual_game_points": 1}, {"handicap_mode": "team-difference"}, {"handicap_percent": 0}]
)
def test_every_dotted_figure_has_a_working(client, rules):
    season = generated_season(teams=3, size=2, weeks=2, rules=rules)
    recaps = [reverse("match", args=[match.pk]) for match in Match.objects.filter(week__number=2)]
    for url in (*public_urls(season)[0:4:2], *recaps):
        found = workings(client, url)
        assert found
        assert all(found)


def test_what_does_not_exist_is_not_found(client):
    season = doubles_season()
    pk, huge = match_of(season).pk, 10**30
    figures = [
        (9, "points", 0, 0),
        (1, "score", 4, 1),
        (1, "score", 1, huge),
        (1, "contest", 1, 0),
        (1, "x", 0, 0),
    ]
    for url in (
        *(
            reverse(name, args=[season.slug, huge])
            for name in ("team", "week", "team_working", "bowler_working")
        ),
        *(reverse("match_working", args=[pk, *figure]) for figure in figures),
        reverse("match", args=[huge]),
    ):
        assert client.get(url).status_code == 404, url


def test_a_league_made_private_is_hidden_even_where_it_was_cached(client):
    urls = public_urls(doubles_season())
    assert {client.get(url).status_code for url in urls} == {200}
    League.objects.update(is_public=False)
    assert {client.get(url).status_code for url in urls} == {404}


def test_query_counts_do_not_grow_with_the_season(admin_client):
    def visit(url):
        assert admin_client.get(url).status_code == 200

    def counts(season):
        pk = match_of(season).pk
        private = [reverse(name, args=[pk]) for name in ("recap_grid", "match_settings")]
        urls = (*public_urls(season), *private, reverse("season_changes", args=[season.slug]))
        return [query_counts(partial(visit, url)) for url in urls]

    small = generated_season(teams=2, weeks=2, bowled=1, under_way=True)
    assert counts(generated_season(teams=8, weeks=7, bowled=6, under_way=True)) == counts(small)


def test_who_needs_what_shows_every_team_or_the_one_asked_for(client):
    season = doubles_season(weeks=1)
    url = reverse("race", args=[season.slug])
    assertContains(client.get(url, {"team": 1}), "Nothing has been bowled yet")
    enter(match_of(season))
    assertContains(client.get(url), "It will finish with at least", count=1)
    assertContains(client.get(url), "It can finish with at most", count=1)
    pages = [client.get(url, {"team": number}).context for number in (1, 2)]
    verdicts = {page["title"]: page["steps"][0][1].split(".")[0] for page in pages}
    assert verdicts == {"Pin Pals": "Won", "Alley Cats": "Out"}
    assert client.get(url, {"team": 9}).status_code == 404
