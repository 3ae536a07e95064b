import re
from datetime import UTC, datetime
from functools import partial

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from leagues.admin.links import list_of
from leagues.models import Change, Game, Match, Player, Report, Season, Team
from leagues.reports.services.publishing import publish_report
from tests.caches import queries_of, query_counts
from tests.factories import SeasonFactory
from tests.leagues.admin.test_scope import MODELS
from tests.leagues.standings.history import bowl, player_in
from tests.seasons import generated_season


def rows(client, model, **query):
    return client.get(list_of(model), query).context["cl"].result_list


def test_filters_and_search(client, season):
    bowl(season, 2)
    publish_report(season, week=2)
    ann, team, today = player_in(season, "Ann"), season.teams.first(), timezone.localdate()

    assert len(rows(client, Game, league=season.league_id, season=season.pk)) == 24
    assert len(rows(client, Game, team=team.pk, since="2026-09-09")) == 6
    assert len(rows(client, Game, player=ann.pk, until="2026-09-08")) == 3
    assert {game.player for game in rows(client, Game, q="ANN")} == {ann}
    assert [match.week.number for match in rows(client, Match, q="cats alley", since="2026-09-15")] == [2]
    assert rows(client, Team, player=ann.pk) == [team]
    assert rows(client, Player, season=season.pk, q="ann") == [ann]
    assert rows(client, Season, player=ann.pk, since="2026-09-15", until="2026-09-15") == [season]
    assert rows(client, Season, since="2026-09-16") == []
    assert len(rows(client, Change, q="Ann 167", since=today, until=today)) == 1
    assert [report.week for report in rows(client, Report, q="autumn", since="2026-09-08")] == [2]
    assert rows(client, Report, until="2026-09-07") == []


@pytest.mark.database
def test_a_search_ignores_case_accents_and_apostrophes(client, season):
    ann = player_in(season, "Ann")
    Player.objects.filter(pk=ann.pk).update(name="Łucja O’Brien-Groß")
    season.teams.filter(number=1).update(name="ЁЖИКИ")
    assert rows(client, Player, q="lucja o'brien GROSS") == [ann]
    assert {game.player for game in rows(client, Game, q="obrien")} == {ann}
    assert [team.name for team in rows(client, Team, q="ёжик")] == ["ЁЖИКИ"]
    assert rows(client, Player, q="lucja %") == []


def test_pages_cover_every_row_once(client, administrator):
    generated_season(weeks=2)
    first, second = (client.get(list_of(Game), {"p": number}) for number in (1, 2))

    shown = first.context["cl"].result_list + second.context["cl"].result_list
    assert shown == list(Game.objects.order_by("-date", "-pk"))
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', first.text + second.text) == [
        ("next", "?p=2"),
        ("prev", "?p=1"),
    ]


@pytest.mark.parametrize("query", ["o=1", "all=", "e=1", "_popup=1", "_to_field=x", "name=Ann", "p=-1"])
def test_djangos_own_parameters_change_nothing(client, season, query):
    plain, odd = (client.get(f"{list_of(Player)}?{each}").text for each in ("", query))
    assert odd.partition("With those ticked")[2] == plain.partition("With those ticked")[2] != ""


def test_lists_keep_their_query_count_and_count_nothing(client, season, secretary):
    def queries():
        visits = [partial(client.get, list_of(model)) for model in MODELS]
        assert not any("COUNT(" in sql for visit in visits for sql in queries_of(visit))
        return [query_counts(visit) for visit in visits]

    publish_report(season)
    few = queries()
    for _ in range(2):
        larger = generated_season()
        larger.league.secretaries.add(secretary)
        publish_report(larger)
    assert queries() == few


@pytest.mark.parametrize("value", ["", "\0", "x " * 3000, "9" * 30, "-1", "0001-01-01", "9999-12-31", "²"])
def test_odd_input_is_never_a_server_error(client, season, value):
    names = ("q", "p", "o", "league", "season", "team", "player", "since", "until", "season__league__name")
    for model in (Game, Change, Player):
        for query in (dict.fromkeys(names, value), {"q": value, "p": value}, {"since": value}):
            assert client.get(list_of(model), query).status_code == 200
        assert client.post(list_of(model), {"action": "merge", "_selected_action": value}).status_code < 500
        assert client.get(f"{list_of(model)}{value}/change/", follow=True).status_code == 404
    assert client.get(reverse("admin:leagues_player_merge"), {"player": value}).status_code == 200


def test_an_action_with_nothing_ticked_changes_nothing(client, season):
    assert "Tick at least one row" in client.post(list_of(Season), {"action": "archive"}, follow=True).text
    assert not Season.objects.filter(is_archived=True).exists()


def test_an_action_takes_only_the_ticked_rows(admin_client):
    ticked, _ = SeasonFactory.create_batch(2)
    admin_client.post(
        list_of(Season), {"action": "archive", "_selected_action": ticked.pk, "select_across": 1}
    )
    assert list(Season.objects.filter(is_archived=True)) == [ticked]


def test_accounts_cannot_be_deleted_from_their_list(admin_client, secretary):
    chosen = {"action": "delete_selected", "_selected_action": secretary.pk, "post": "yes"}
    admin_client.post(reverse("admin:auth_user_changelist"), chosen)
    assert User.objects.filter(pk=secretary.pk).exists()


def test_times_are_in_the_leagues_zone(admin_client):
    season = SeasonFactory(league__time_zone="Pacific/Auckland")
    Change.objects.create(competition=season, summary="Late", at=datetime(2026, 9, 8, 20, 30, tzinfo=UTC))
    query = {"league": season.league_id, "since": "2026-09-09"}
    assert (
        "9 Sep 2026, 08:30 NZST" in admin_client.get(reverse("admin:leagues_change_changelist"), query).text
    )
