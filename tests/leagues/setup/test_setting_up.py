from datetime import date
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.models import League, Player, Season
from leagues.setup.forms.leagues import following_name
from tests.factories import LeagueFactory, RegistrationFactory, SeasonFactory, UserFactory, doubles_season
from tests.leagues.setup.test_rules_form import typed
from tests.seasons import generated_season
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
PLAN = {"first_date": "2026-09-08", "weeks": 4, "every_days": 7, "first_lane": 1}


@pytest.fixture
def post(client, secretary):
    client.force_login(secretary)
    return lambda page, *args, **data: client.post(reverse(page, args=args), data, follow=True)


@pytest.fixture
def season(secretary):
    return doubles_season(weeks=2, league__secretary=secretary)


def shown(form):
    """What a browser would send for an untouched form."""
    return {field.name: field.value() for field in form if str(field.value()) not in ("None", "False")}


def test_a_new_league_is_not_made_until_someone_says_who_can_read_it(client, secretary):
    client.force_login(secretary)
    page = Tab(client, reverse("league_create"))
    assert page.value("is_public") is None
    asked = page.submit(name="Owls")
    assert "Choose who can read it" in asked.text
    assert not secretary.leagues.exists()
    asked.submit(is_public="yes")
    assert secretary.leagues.get().is_public


def test_a_league_and_its_season_are_created(client, post, secretary):
    LeagueFactory(slug="league")
    league = {"name": "木曜", "time_zone": "Asia/Tokyo", "is_public": "no"}
    assert "7-point" in post("league_create", **league).text
    assert "already run" in post("league_create", **league).text
    made = secretary.leagues.get()
    assert (made.slug, made.time_zone, made.is_public) == ("league-2", "Asia/Tokyo", False)
    page = reverse("season_create", args=[made.slug]) + "?preset=7-point"
    answers = shown(client.get(page).context["form"]) | {"name": "2026"}
    assert client.post(page, answers).url == reverse("paste_rosters", args=["league-2-2026"])
    assert "already has a season" in client.post(page, answers).text
    assert "marked below" in client.post(page, typed(team_size=9) | {"name": "2027"}).text
    assert made.seasons.get().rules["game_points"] == 2


def test_a_private_league_is_read_by_its_link_until_that_is_revoked(post, season):
    slug, visitor = season.league.slug, Client()
    post("league_settings", slug, name="Hidden Heroes", time_zone="UTC")
    assert "Hidden Heroes" not in visitor.get(reverse("league_list")).text
    visitor.get(post("league_link", slug).context["url"])
    assert season.name in visitor.get(reverse("league", args=[slug])).text
    post("league_link", slug, action="revoke")
    assert visitor.get(reverse("league", args=[slug])).status_code == 404


def test_the_last_secretary_cannot_leave(post, season, secretary):
    assert "needs a secretary" in post("remove_secretary", season.league.slug, secretary.pk).text
    season.league.secretaries.add(other := UserFactory(secretary=True))
    post("remove_secretary", season.league.slug, secretary.pk)
    assert season.league.secretaries.get() == other


def test_a_paste_is_shown_first_and_reuses_the_leagues_bowlers(post, season):
    eve = RegistrationFactory(season__league=season.league, player__name="Eve").player
    RegistrationFactory(player__name="Fay")
    text = "Newcomers: eve 140, Fay, Ann\nPin Pals: Ben 175"
    answers = shown(post("paste_rosters", season.slug, text=text).context["who"])
    assert season.teams.count() == 2
    assert "Choose who this is" in post("paste_rosters", season.slug, text=text, action="add", **answers).text
    post("paste_rosters", season.slug, text=text, action="add", **answers | {"who2": "new"})
    assert season.teams.get(number=3).roster.first().player == eve
    assert [Player.objects.filter(name=name).count() for name in ("Ann", "Ben", "Fay")] == [2, 1, 2]
    assert season.registrations.get(player__name="Ben").entering_average == 175


def test_one_bowler_cannot_be_pasted_onto_two_teams(post, season):
    ann = Player.objects.get(name="Ann").pk
    page = post("paste_rosters", season.slug, text="A: Ann\nB: Ann", action="add", who0=ann, who1=ann)
    assert "two places" in page.text


def test_a_faulty_paste_keeps_its_text(post, season):
    page = post("paste_rosters", season.slug, text="Late Comers\n" + "Eve 999\n" * 20, action="add").text
    assert all(part in page for part in ("Line 2", "And 9 more", "Late Comers"))


def test_adding_a_bowler_asks_about_a_known_name(post, season):
    eve = RegistrationFactory(season__league=season.league, player__name="Eve").player
    assert "Enter a name" in post("add_bowler", season.slug).text
    assert "already has a Eve" in post("add_bowler", season.slug, name="EVE").text
    post("add_bowler", season.slug, returning=eve.pk)
    post("add_bowler", season.slug, name="Eve", returning="new")
    assert [row.player == eve for row in season.registrations.filter(team=None)] == [True, False]


def test_carried_in_totals_reach_the_standings(post, season):
    team, ann = season.teams.first(), season.registrations.get(player__name="Ann")
    post("edit_team", season.slug, team.pk, name="Pals", number=7, carried_won="12.5")
    bowler = {"action": "save", "name": "Ann Lee", "team": team.pk}
    assert "cannot be bowled" in post("edit_bowler", season.slug, ann.pk, **bowler, carried_pins=9).text
    assert "Give the pins" in post("edit_bowler", season.slug, ann.pk, **bowler, carried_games=9).text
    post("edit_bowler", season.slug, ann.pk, **bowler, carried_pins=1470, carried_games=9)
    result = season_result(season)
    assert (result.standings()[0].team.name, result.standings()[0].won) == ("Pals", Decimal("12.5"))
    assert (result.bowler(ann.player_id).bowler.name, result.bowler(ann.player_id).average) == (
        "Ann Lee",
        163,
    )


def test_a_bowler_shared_with_another_league_is_not_renamed(post, season):
    ann = season.registrations.get(player__name="Ann")
    RegistrationFactory(player=ann.player)
    post("edit_bowler", season.slug, ann.pk, action="save", name="Other", division="Seniors")
    assert season.registrations.get(player__name="Ann").division == "Seniors"


def test_substitutes_are_confirmed_or_identified(client, post, season):
    new, known = RegistrationFactory.create_batch(2, season=season, needs_confirming=True)
    assert f"Confirm {new}" in client.get(reverse("season_manage", args=[season.slug])).text
    post("edit_bowler", season.slug, new.pk, action="save", name="Eve", entering_average=140)
    stranger = RegistrationFactory().player_id
    assert (
        "valid choice" in post("edit_bowler", season.slug, known.pk, action="identify", player=stranger).text
    )
    post("edit_bowler", season.slug, known.pk, action="identify", player=Player.objects.get(name="Ann").pk)
    assert list(
        season.registrations.filter(team=None).values_list("entering_average", "needs_confirming")
    ) == [(140, False)]


def test_the_schedule_form_offers_what_was_made(client, post, season):
    holidays = "2026-09-15 Sep 22, 2026; 6 October 2026"
    post("generate_schedule", season.slug, **PLAN, holidays=holidays, position_rounds="2, 4", restarts="3")
    assert season.weeks.last().date == date(2026, 10, 20)
    assert shown(client.get(reverse("generate_schedule", args=[season.slug])).context["form"]) == PLAN | {
        "first_date": date(2026, 9, 8),
        "holidays": "2026-09-15, 2026-09-22, 2026-10-06",
        "position_rounds": "2, 4",
        "restarts": "3",
    }
    assert "are set" in post("set_position_round", season.slug, 2).text
    assert "Week 5 is added" in post("edit_schedule", season.slug, date="2027-01-05").text


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ({"holidays": "2026-09-16"}, "Wednesday 16 Sep 2026 is not a league night"),
        ({"holidays": "9/10/2026"}, "is not a date like"),
        ({"position_rounds": "5"}, "not a week from 1 to 4"),
        ({"restarts": "²"}, "not a week from 2 to 4"),
        ({"first_date": "9999-12-31"}, "less than or equal"),
        ({"weeks": 61}, "less than or equal to 60"),
    ],
)
def test_a_faulty_schedule_is_explained(post, season, answer, fault):
    assert fault in post("generate_schedule", season.slug, **PLAN | answer).text
    assert season.weeks.count() == 2


def test_a_week_is_edited_but_not_from_a_stale_page(client, post, season):
    def opened():
        tab = Tab(client, reverse("edit_week", args=[season.slug, 1]))
        page = tab.response.context
        return shown(page["form"]) | shown(page["pairs"]) | {"guard": tab.value("guard")}

    stale = opened()
    assert "Give a lane" in post("edit_week", season.slug, 1, action="pairings", **stale | {"lane0": ""}).text
    post("edit_week", season.slug, 1, action="pairings", **stale | {"lane0": 9})
    assert "has changed since" in post("edit_week", season.slug, 1, action="remove", **stale).text
    post("edit_week", season.slug, 1, action="week", **opened() | {"date": "2026-09-09"})
    week = season.weeks.first()
    assert (week.date, week.matches.get().lane) == (date(2026, 9, 9), 9)
    post("edit_week", season.slug, 1, action="remove", **opened())
    assert season.weeks.get().date == date(2026, 9, 15)


def test_next_season_starts_from_final_averages(post, secretary):
    old = generated_season(rules={"handicap_percent": 80})
    old.league.secretaries.add(secretary)
    idle = RegistrationFactory(season=old, entering_average=111, team=old.teams.first(), position=9)
    post("next_season", old.slug, name="2027")
    new, before = old.league.seasons.get(name="2027"), season_result(old)
    assert (new.rules, new.weeks.count(), new.teams.count()) == (old.rules, 0, 4)
    assert list(new.registrations.values_list("player", "team__name", "entering_average")) == [
        (row.player_id, row.team.name, 111 if row == idle else before.bowler(row.player_id).average)
        for row in old.registrations.exclude(team=None)
    ]
    assert "only be archived" in post("delete_season", old.slug).text
    post("delete_season", new.slug)
    assert old.league.seasons.get() == old


@pytest.mark.parametrize(
    ("name", "following"), [("Fall 2026", "Fall 2027"), ("1999-00", "2000-01"), ("Fall", "")]
)
def test_the_next_seasons_name_is_guessed(name, following):
    assert following_name(name) == following


def test_an_archived_season_cannot_be_changed(post, season):
    post("archive_season", season.slug)
    for page, data in {
        "season_settings": {"name": "New"},
        "generate_schedule": PLAN,
        "delete_season": {},
    }.items():
        assert "so it cannot be changed" in post(page, season.slug, **data).text
    post("archive_season", season.slug, action="unarchive")
    post("season_settings", season.slug, name="New")
    assert Season.objects.get().name == "New"


def test_the_league_list_leads_to_the_newest_season(client):
    assert "This site has no account yet" in client.get(reverse("league_list")).text
    newest = doubles_season()
    older = SeasonFactory(league=newest.league)
    older.weeks.create(number=1, date=date(2020, 1, 1))
    assert client.get(reverse("league_list")).context["rows"] == [(League.objects.get(), newest)]
