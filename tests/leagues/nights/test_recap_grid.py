import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Change, Game, Match
from leagues.nights.services.match_changes import set_forfeit
from tests.factories import doubles_season
from tests.leagues.nights.paper import NIGHT, apply_preview, enter, grid_fields, grid_url, match_of, texts_of
from tests.sheets import page_text


@pytest.fixture
def match(client, secretary):
    client.force_login(secretary)
    return match_of(doubles_season(weeks=2, league__secretary=secretary))


@pytest.fixture
def closed(match):
    enter(match)
    Match.objects.update(is_closed=True)
    return match


def send(client, match, texts, **more):
    return client.post(grid_url(match), grid_fields(match, texts) | more)


def test_opening_the_grid_shows_the_rosters_and_stores_nothing(client, match):
    assertContains(client.get(grid_url(match)), "Dev, game 3")
    assert not Game.objects.exists()


def test_a_save_returns_to_the_first_empty_box(client, match):
    assertRedirects(send(client, match, ["150"]), grid_url(match))
    assert client.get(grid_url(match)).context["focus"].endswith("-1-2")


def test_a_refused_box_keeps_its_text_and_the_rest_are_saved(client, match):
    page = send(client, match, ["150", "3<01", "17"])
    assertContains(page, 'value="3&lt;01"')
    assertContains(page, "Game 2: type a score from 0 to 300")
    assertContains(page, "17 is 133 under the average of 150")
    assert texts_of(match)[:3] == ["150", "", "17"]


def test_checking_gives_the_points_without_storing(client, match):
    page = client.post(reverse("check_recap", args=[match.pk]), grid_fields(match, NIGHT))
    assert [side.points.won for side in page.context["result"].sides] == [3, 1]
    assert "12 boxes not saved yet" in page_text(page)
    assert not Game.objects.exists()


def test_the_box_being_typed_in_is_not_doubted_yet(client, match):
    fields = grid_fields(match, ["18"])
    page = client.post(reverse("check_recap", args=[match.pk]), fields | {"typing": next(iter(fields))})
    assertNotContains(page, "Is that right?")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"new_name": "Sam"}, "Choose a position"),
        ({"position": True}, "Choose who bowls instead"),
        ({"position": True, "games": 1, "new_name": "Sam", "new_average": "x"}, "whole number"),
        ({"position": True, "games": 1, "new_name": "S\0m"}, "Null characters"),
        ({"position": True, "games": 1, "new_name": "Ben"}, "already in this season"),
    ],
)
def test_a_faulty_change_of_bowler_keeps_what_was_typed(client, match, fields, fault):
    if "position" in fields:
        fields = fields | {"position": f"{match.sides.first().pk}-1"}
    page = send(client, match, ["155"], **fields)
    assertContains(page, fault)
    assertContains(page, 'value="155"')


def test_boxes_that_the_match_does_not_have_are_ignored(client, match):
    assertRedirects(
        client.post(grid_url(match), {"box-9-9-9": "1", f"box-{'9' * 99}-1-1": "1"}), grid_url(match)
    )


def test_a_team_that_forfeits_has_no_boxes(client, match):
    set_forfeit(side_id=match.sides.last().pk, forfeit=True, actor=COMMAND_LINE)
    assertContains(client.get(grid_url(match)), 'name="box-', count=6)


def test_a_closed_match_shows_consequences_and_needs_a_reason(client, closed):
    preview = send(client, closed, ["100"])
    assertContains(preview, "Ann, game 1: 150 → 100")
    assertContains(preview, "3–1")
    assertContains(apply_preview(client, preview, reason=""), "Give a reason")
    assertContains(apply_preview(client, preview, step="edit"), 'value="100"')
    assert texts_of(closed) == NIGHT

    assertContains(apply_preview(client, preview), "Done.")
    assert (texts_of(closed)[0], Change.objects.first().reason) == ("100", "Misread the recap")


def test_consequences_that_have_moved_are_shown_again(client, closed):
    preview = send(client, closed, ["100"])
    enter(closed, {1: "250"}, reason="Misread")
    assertContains(apply_preview(client, preview), "has changed since you last looked")
    assert texts_of(closed)[:2] == ["150", "250"]


def test_an_open_week_that_later_weeks_build_on_is_previewed_too(client, match):
    enter(match)
    enter(match_of(match.week.season, 2))
    assertContains(send(client, match, ["100"]), "What else it changes")


def test_a_correction_that_changes_nothing_says_so(client, closed):
    assertContains(
        client.post(grid_url(closed), grid_fields(closed, []), follow=True), "That changes nothing"
    )
