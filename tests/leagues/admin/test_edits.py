import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from leagues.admin.links import address_of, list_of
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.lanes.services.casual import start_sheet
from leagues.models import Change, Game, Player, Season
from tests.factories import PracticeGameFactory, RegistrationFactory, UserFactory, doubles_season
from tests.leagues.standings.history import bowl, player_in


@pytest.fixture
def game(season):
    return Game.objects.get(player__name="Ann", number=1)


def correct(client, game, score, **fields):
    seen = client.get(address_of(game)).context["form"]["seen"].value()
    response = client.post(address_of(game), {"score": score, "reason": "Misread", "seen": seen} | fields)
    game.refresh_from_db()
    return response


def pins(season):
    return sum(line.scratch_pins for line in season_result(season).standings())


@pytest.mark.parametrize(
    ("typed", "total", "balls"), [("187", 187, 0), ("X" * 12, 300, 12), ("167", 167, 17)]
)
def test_a_correction_reaches_the_standings(client, season, game, typed, total, balls):
    before = pins(season)
    assert correct(client, game, typed).status_code == 302
    assert (game.total, game.rolls.count(), pins(season)) == (total, balls, before - 167 + total)


def test_a_correction_is_logged(client, game, secretary):
    correct(client, game, "187")
    change = Change.objects.first()
    assert (change.user, change.reason) == (secretary, "Misread")
    assert change.summary.endswith("→ 187")


@pytest.mark.parametrize(
    ("score", "fields", "message"),
    [
        ("301", {}, "not a score from 0 to 300"),
        ("X 77 X X X X X X X XXX", {}, "frame 2, ball 2"),
        ("X X X", {}, "stop before the end"),
        ("200", {"reason": ""}, "required"),
        ("200", {"seen": "150"}, "changed since the page was opened"),
    ],
)
def test_a_bad_correction_keeps_what_was_typed_and_stores_nothing(client, game, score, fields, message):
    text = correct(client, game, score, **fields).text
    assert message in text
    assert f'value="{score}"' in text
    assert game.total == 167


def test_a_correction_does_not_land_on_whoever_has_since_taken_the_position(client, season):
    game = Game.objects.get(player__name="Ann", number=2)
    seen = client.get(address_of(game)).context["form"]["seen"].value()
    Game.objects.filter(pk=game.pk).update(player=RegistrationFactory(season=season).player)
    assert "changed since the page was opened" in correct(client, game, "200", seen=seen).text
    assert game.total == 150


def test_an_archived_season_is_read_only_until_unarchived(client, season, game):
    def act(action):
        client.post(list_of(Season), {"action": action, "_selected_action": season.pk})

    act("archive")
    assert client.post(address_of(game), {"score": "200", "reason": "Misread"}).status_code == 403
    act("unarchive")
    assert correct(client, game, "200").status_code == 302
    assert season.changes.filter(action="archive").count() == 2


def test_a_practice_game_takes_only_a_score(client, administrator):
    game = PracticeGameFactory()
    assert "Only a league game" in correct(client, game, "a").text
    correct(client, game, "201")
    assert game.total == 201


def test_a_new_name_reaches_the_standings(client, season):
    ann = player_in(season, "Ann")
    season_result(season)
    client.post(address_of(ann), {"name": "Anne <Lee>"})

    assert season_result(season).registrations[ann.pk].name == "Anne <Lee>"
    assert "<Lee>" not in client.get(list_of(Game)).text


def test_only_an_administrator_renames_someone_who_also_bowls_in_another_league(client, season):
    ann = player_in(season, "Ann")
    RegistrationFactory(player=ann)

    assert "an administrator renames them" in client.get(address_of(ann)).text
    assert client.post(address_of(ann), {"name": "Anne"}).status_code == 403
    assert Player.objects.get(pk=ann.pk).name == "Ann"

    client.force_login(UserFactory(administrator=True))
    client.post(address_of(ann), {"name": "Anne"})
    assert Player.objects.get(pk=ann.pk).name == "Anne"


def test_a_merge_is_previewed_and_then_made(client, season):
    earlier = doubles_season(league=season.league, name="Last year")
    bowl(earlier)
    ann, duplicate = player_in(season, "Ann"), player_in(earlier, "Ann")
    chosen = {"action": "merge", "_selected_action": [ann.pk, duplicate.pk]}
    address = client.post(list_of(Player), chosen).url

    preview = client.get(address).text
    assert "Last year" in preview
    assert "no average, handicap or result changes" in preview
    assert client.post(address, {"keep": 0}).status_code == 200
    assert ann.games.count() == 3

    assert client.post(address, {"keep": ann.pk}).url == address_of(ann)
    assert ann.games.count() == 6


def test_an_impossible_merge_offers_no_button(client, season):
    ann, ben = player_in(season, "Ann"), player_in(season, "Ben")
    address = reverse("admin:leagues_player_merge", query={"player": [ann.pk, ben.pk]})
    response = client.post(address, {"keep": ann.pk})

    assert "cannot be one person" in response.text
    assert response.context["form"] is None
    assert ben.games.count() == 3


def test_deleting_an_account_leaves_its_history(client, season, game, secretary, administrator):
    Player.objects.filter(pk=game.player_id).update(account=secretary)
    client.force_login(secretary)
    correct(client, game, "187")
    assert client.get(address_of(administrator)).status_code == 403
    client.force_login(administrator)
    delete = reverse("admin:auth_user_delete", args=[secretary.pk])

    assert delete in client.get(address_of(secretary)).text
    assert "audit log stay" in client.get(delete).text
    client.post(delete, {"post": "yes"})

    assert list(User.objects.all()) == [administrator]
    assert Game.objects.filter(player__name="Ann").count() == 3
    assert season.changes.first().actor == secretary.username
    assert client.post(reverse("admin:auth_user_delete", args=[administrator.pk])).status_code == 403


def test_a_teams_new_name_reaches_the_standings(client, season):
    team = season.teams.first()
    season_result(season)

    assert client.post(address_of(team), {"name": "Alley Cats"}).status_code == 200
    client.post(address_of(team), {"name": "Pin Heads"})
    assert season_result(season).teams[team.pk].name == "Pin Heads"


def test_a_casual_game_is_corrected_only_once_it_is_finished(client, administrator):
    sheet = start_sheet(names=["Gus"], scoring="standard", actor=COMMAND_LINE).sheet
    game = Game.objects.get()
    page = client.get(address_of(game))
    assert page.context["form"] is None
    assert "Gus (guest)" in page.text
    assert client.get(page.context["links"]["View on site"]).status_code == 200

    Game.objects.update(total=90)
    correct(client, game, "91")
    assert (game.total, sheet.changes.first().reason) == (91, "Misread")
