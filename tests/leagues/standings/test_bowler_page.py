from datetime import timedelta

import pytest
from django.urls import reverse

from leagues.models import Player, Registration, Week
from leagues.rules.averages import Pinfall
from leagues.setup.services.players import merge_players
from scoring import Roll
from tests.caches import query_counts
from tests.copies import built_once
from tests.factories import (
    FIRST_NIGHT,
    PlayerFactory,
    PracticeGameFactory,
    RegistrationFactory,
    UserFactory,
    doubles_season,
)
from tests.leagues.standings.history import bowl, player_in
from tests.sheets import page_text
from tests.writes import acting

pytestmark = pytest.mark.django_db

MISSES_THE_TEN = (Roll(9, leave={10}), Roll(0)) * 10


@pytest.fixture
@built_once
def season():
    season = doubles_season(weeks=2)
    bowl(season, 1, Ann=[200, 210, 220])
    bowl(season, 2, Ann=["absent", 100, MISSES_THE_TEN])
    return season


@pytest.fixture
def ann(season):
    return player_in(season, "Ann")


def earlier_season(ann, scores, **fields):
    season = doubles_season(name="An earlier year", **fields)
    Week.objects.filter(season=season).update(date=FIRST_NIGHT - timedelta(days=365))
    Registration.objects.filter(season=season, player__name="Ann").update(player=ann)
    bowl(season, Ann=scores)
    return season


def page(client, player, **query):
    return client.get(reverse("player", args=[player.pk], query=query))


def test_a_season_shows_its_figures_and_the_costliest_spare(client, ann):
    response = page(client, ann)

    figures = response.context["figures"]
    assert (figures.pinfall, figures.high_series, figures.series_600) == (Pinfall(820, 5), {3: 630}, 1)
    assert [so_far.average for _, so_far in response.context["night_rows"]] == [164, 210]
    assert "The costliest spare: <span>the 10 pin" in response.text
    assert "<b>100 pins</b>" in response.text
    assert "made 0 of 10" in response.text


def test_a_correction_shows_at_once(client, season, ann):
    page(client, ann, career="standard")
    bowl(season, 1, Ann=[200, 210, 300])
    assert page(client, ann, career="standard").context["figures"].high_game == 300


def test_the_latest_season_comes_first_and_the_career_adds_them_up(client, season, ann):
    earlier = earlier_season(ann, [100, 100, 100])
    RegistrationFactory(player=ann, season__name="Not begun")

    assert page(client, ann).context["season"].slug == season.slug
    assert page(client, ann, season=earlier.slug).context["figures"].pinfall == Pinfall(300, 3)
    assert page(client, ann, career="standard").context["figures"].pinfall == Pinfall(1120, 8)


def test_no_tap_has_a_career_of_its_own(client, ann):
    earlier_season(ann, [290, 290, 290], rules={"scoring": "no-tap-9"})

    assert page(client, ann, career="standard").context["figures"].high_game == 220
    assert page(client, ann, career="no-tap-9").context["figures"].pinfall == Pinfall(870, 3)


def test_a_private_league_counts_only_for_those_who_may_read_it(client, ann, secretary):
    private = earlier_season(ann, [299, 299, 299], league__is_public=False, league__secretary=secretary)

    for query in ({"career": "standard"}, {"season": private.slug}):
        response = page(client, ann, **query)
        assert response.context["figures"].high_game == 220
        assert private.name not in response.text
    assert page(client, player_in(private, "Ben")).status_code == 404
    client.force_login(secretary)
    assert page(client, ann, career="standard").context["figures"].high_game == 299


def test_practice_is_apart_and_only_for_the_bowler_and_administrators(client, season, ann, secretary):
    ann.account = UserFactory(email="ann@example.com")
    ann.save()
    season.league.secretaries.add(secretary)
    for total in (277, 200, 200, 100, None):
        PracticeGameFactory(player=ann, total=total)
    PracticeGameFactory(player=ann, total=300, scoring="no-tap-8")

    assert "ractice" not in page_text(page(client, ann, practice="standard"))
    client.force_login(secretary)
    assert "ractice" not in page_text(page(client, ann, practice="standard"))
    for user in (ann.account, UserFactory(administrator=True)):
        client.force_login(user)
        response = page(client, ann, practice="standard")
        assert (response.context["figures"].pinfall, response.context["figures"].high_series) == (
            Pinfall(777, 4),
            {3: 677},
        )
        assert "ann@example.com" not in response.text
        assert page(client, ann, career="standard").context["figures"].high_game == 220


def test_guests_and_players_with_nothing_readable_do_not_exist(client):
    loner = PracticeGameFactory(player__account=UserFactory()).player
    assert page(client, loner).status_code == 404
    client.force_login(loner.account)
    assert page(client, loner).context["tab"].kind == "practice"
    client.force_login(UserFactory(administrator=True))
    assert page(client, PlayerFactory(is_guest=True)).status_code == 404
    assert "No practice games yet" in page(client, PlayerFactory()).text
    assert page(client, Player(pk=10**30)).status_code == 404


def test_a_merged_player_leads_to_the_one_kept(client, ann):
    duplicate = PlayerFactory()
    merge_players(keep=ann, duplicates=[duplicate], actor=acting(UserFactory(administrator=True)))
    assert page(client, duplicate, career="standard").url == f"/bowlers/{ann.pk}/?career=standard"


@pytest.mark.parametrize("value", ["", "\0", "x" * 5000])
def test_a_choice_that_does_not_exist_shows_the_latest_season(client, ann, value):
    assert page(client, ann, season=value, career=value, practice=value).context["tab"].kind == "season"


def test_queries_do_not_grow_with_a_career(client, ann):
    def queries():
        return query_counts(lambda: page(client, ann, career="standard"))

    earlier_season(ann, [150] * 3)
    short = queries()
    for _ in range(3):
        earlier_season(ann, [150] * 3)
    assert queries() == short
