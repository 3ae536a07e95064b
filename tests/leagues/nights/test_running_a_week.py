import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from leagues.models import Change, Link, Match, Registration, Season, Side
from leagues.rules.settings import Rules
from leagues.setup.forms.rules import RulesForm
from tests.caches import query_counts
from tests.factories import MatchFactory, RegistrationFactory, TeamFactory, doubles_season
from tests.leagues.nights.paper import (
    NIGHT,
    apply_preview,
    enter,
    match_of,
    player_named,
    points_of,
    texts_of,
)


@pytest.fixture
def season(client, secretary):
    client.force_login(secretary)
    return doubles_season(weeks=2, league__secretary=secretary, slug="autumn")


@pytest.fixture
def match(season):
    return match_of(season)


def at(name, *args):
    return reverse(name, args=["autumn", *args])


def decide(client, match, **fields):
    return client.post(reverse("match_settings", args=[match.pk]), fields, follow=True)


def rules_fields(season, **changes):
    fields = RulesForm(rules=Rules.from_dict(season.rules)).initial | {"from_week": "start"} | changes
    return {name: value for name, value in fields.items() if value is not None}


def test_only_the_secretary_sees_what_is_missing(client, match):
    enter(match, NIGHT[:-1])
    assertContains(client.get(at("week", 1)), "Alley Cats: Dev, game 3")
    client.logout()
    assertNotContains(client.get(at("week", 1)), "Still missing")


def test_a_postponed_match_follows_the_secretary_into_later_weeks(client, match):
    assertContains(client.post(at("close_week", 1), {"unfinished": "?"}, follow=True), "Scores are missing")
    assertContains(
        client.post(at("close_week", 1), {"unfinished": "postpone"}, follow=True), "Week 1 is closed"
    )
    assertContains(client.get(at("week", 2)), "Week 1, Pin Pals v Alley Cats")
    assertContains(client.post(at("close_week", 1), {"reopen": ""}, follow=True), "open again")


def test_a_match_closes_and_reopens_singly(client, match):
    url = reverse("close_match", args=[match.pk])
    assertContains(client.post(url, follow=True), "Scores are missing")
    assertContains(client.post(url, {"anyway": "on"}, follow=True), "Closed unfinished")
    assertContains(client.post(url, {"reopen": ""}, follow=True), "open again")


def test_a_substitute_is_confirmed_with_an_average(client, season):
    url = at("confirm_substitute", 1, RegistrationFactory(season=season, needs_confirming=True).pk)
    assertContains(client.post(url, {"entering_average": "999"}, follow=True), "Substitutes to confirm")
    assertNotContains(client.post(url, {"entering_average": "140"}, follow=True), "Substitutes to confirm")
    assert Registration.objects.get(team=None).entering_average == 140


def test_lane_cards_carry_each_sides_link_until_it_is_revoked(client, match):
    page = client.get(at("lane_cards", 1))
    first, second = Link.objects.order_by("side__number")
    assertContains(page, first.secret)
    client.post(reverse("revoke_side_link", args=[match.pk, 1]))
    page = client.get(at("lane_cards", 1))
    assertNotContains(page, first.secret)
    assertContains(page, second.secret)
    Match.objects.update(is_closed=True)
    assertContains(client.get(at("lane_cards", 1)), "No match is open")


def test_a_date_or_forfeit_is_direct_while_open_and_previewed_once_closed(client, match):
    assertContains(decide(client, match, change="date", date="2026-09-06"), "Pre-bowl, 6 Sep")
    assertContains(decide(client, match, change="date", date="0001-01-01"), "within a year")
    enter(match)
    Match.objects.update(is_closed=True)
    preview = decide(client, match, change="forfeit", side=match.sides.first().pk, forfeit="on")
    assert not Side.objects.filter(forfeit=True).exists()
    assertContains(apply_preview(client, preview), "Forfeit")
    assert points_of(match)[0] == 0


def test_overrides_show_their_reasons_on_the_recap(client, match):
    enter(match)
    side = match.sides.first().pk
    preview = decide(
        client, match, change="handicap", bowler=f"{side}-{player_named('Ann').pk}", handicap="10"
    )
    assertContains(apply_preview(client, preview, "Book <average>"), "set to 10:</b> Book &lt;average&gt;")
    preview = decide(client, match, change="points", side=side, points="2.5")
    assertContains(apply_preview(client, preview, "Protest upheld"), "Points set to 2½:</b> Protest upheld")


@pytest.mark.parametrize("change", ["date", "forfeit", "points", "handicap", "other"])
@pytest.mark.parametrize("value", ["", "\0", "9" * 5000, "NaN"], ids=["empty", "nul", "huge", "nan"])
def test_nonsense_in_the_settings_changes_nothing(client, match, change, value):
    fields = dict.fromkeys(["date", "side", "points", "bowler", "handicap"], value)
    assert decide(client, match, change=change, **fields).status_code == 200
    assert not Change.objects.exists()


def test_a_rule_is_previewed_applied_and_reverted_from_the_history(client, season, match):
    enter(match)
    assertContains(client.post(at("season_rules"), rules_fields(season, team_size=3)), "cannot change")
    preview = client.post(at("season_rules"), rules_fields(season, game_points=2))
    assertContains(preview, "Game points: 1 → 2")
    apply_preview(client, preview, "League vote")
    assert points_of(match) == [5, 2]

    url = at("revert_change", Change.objects.first().pk)
    assertContains(client.get(at("season_changes"), {"page": "9" * 5000}), url)
    assertContains(apply_preview(client, client.post(url)), "Reverted. Game points: 2 → 1")
    assert points_of(match) == [3, 1]
    assertContains(client.post(url, follow=True), "already been reverted")


def secretary_urls(match):
    enter(match)
    waiting = RegistrationFactory(season=match.week.season, needs_confirming=True)
    return [
        *(
            reverse(name, args=[match.pk])
            for name in ("recap_grid", "check_recap", "match_settings", "close_match")
        ),
        reverse("revoke_side_link", args=[match.pk, 1]),
        at("close_week", 1),
        at("confirm_substitute", 1, waiting.pk),
        at("season_changes"),
        at("revert_change", Change.objects.first().pk),
        at("season_rules"),
    ]


def test_an_archived_season_takes_no_change(client, match):
    urls = secretary_urls(match)
    Season.objects.update(is_archived=True)
    for url in urls:
        assert client.post(url, {"change": "date", "postponed": "on"}, follow=True).status_code == 200
    assert (Change.objects.count(), texts_of(match)) == (1, NIGHT)


def test_lane_cards_take_the_same_queries_however_many_teams_bowl(client, season, match):
    def queries():
        Link.objects.all().delete()
        counts = query_counts(lambda: client.get(at("lane_cards", 1)))
        assert Link.objects.count() == Side.objects.filter(match__week=match.week).count()
        return counts

    few = queries()
    for lane in (3, 5):
        MatchFactory(week=match.week, lane=lane, teams=TeamFactory.create_batch(2, season=season))
    assert queries() == few


@pytest.mark.parametrize(
    ("address", "is_local"),
    [("http://127.0.0.1:8000", True), ("http://localhost", True), ("http://192.168.1.20:8000", False)],
)
def test_codes_that_no_phone_can_open_say_so(client, match, settings, address, is_local):
    settings.SITE_URL = address
    for url in (at("lane_cards", 1), reverse("match_settings", args=[match.pk])):
        assert ("only on this computer" in client.get(url).text) == is_local
