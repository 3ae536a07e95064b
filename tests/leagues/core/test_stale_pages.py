"""What tests/site/test_every_write.py cannot say for all forms alike."""

from itertools import count

import pytest
from django.db import connection
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.matches import delete_matches
from leagues.core.services.outdating import touch_season
from leagues.errors import Code, Refused
from leagues.models import Game, League, Match, Registration, Team
from leagues.setup.services.schedule import remove_week
from tests.caches import clear_caches
from tests.leagues.nights.paper import match_of
from tests.sheets import SheetClient
from tests.site.league import undone


def test_a_league_made_private_stays_so_even_if_the_other_tab_saves_again(season, tab):
    mine = tab("league_settings", season.league.slug)
    tab("league_settings", season.league.slug, who="kim").submit(is_public=None)
    told = mine.submit(name="Night Owls")
    assert f"kim, just now: Made {season.league} private." in told.text
    assert (told.refusal, told.value("name"), told.value("is_public")) == ("stale", "Night Owls", None)
    told.submit(route="league_settings")
    assert League.objects.values_list("name", "is_public").get() == ("Night Owls", False)


def test_a_form_that_comes_back_with_an_error_is_no_fresher(season, tab):
    team = Team.objects.first()
    mine = tab("edit_team", season.slug, team.pk)
    tab("edit_team", season.slug, team.pk, who="kim").submit(name="Hooks")
    assert mine.submit(number="0").submit(number="7").refusal == "stale"


def test_a_change_made_during_a_preview_is_not_overwritten(season, tab):
    ann = Registration.objects.get(player__name="Ann").pk
    preview = tab("edit_bowler", season.slug, ann).submit(entering_average="100")
    tab("edit_bowler", season.slug, ann, who="kim").submit(division="Seniors")
    told = preview.apply()
    assert (told.refusal, told.value("entering_average"), told.value("division")) == (
        "stale",
        "100",
        "Seniors",
    )


def test_people_working_on_different_things_never_block_each_other(season, tab):
    matches = [match_of(season, week).pk for week in (3, 4)]
    pages = [tab("match_settings", pk, who=who) for pk, who in zip(matches, ("sam", "kim"), strict=True)]
    bowlers = [tab("edit_bowler", season.slug, each.pk) for each in Registration.objects.all()]
    grid = tab("recap_grid", matches[0], who="kim")
    box = next(name for name in grid.forms[0].kinds if name.startswith("box-"))
    sent = [
        *(page.submit("date", postponed="on", date="2026-10-20") for page in pages),
        *(page.submit(division="Open") for page in bowlers),
        grid.submit(**{box: "200"}),
    ]
    assert [each.refusal for each in sent] == [None] * 7
    assert Match.objects.filter(is_postponed=True).count() == 2


def test_a_recap_says_who_saved_a_box_first(season, tab):
    mine, theirs = (tab("recap_grid", match_of(season, 3).pk, who=who) for who in ("sam", "kim"))
    box = next(name for name in mine.forms[0].kinds if name.startswith("box-"))
    theirs.submit(**{box: "200"})
    told = mine.submit(**{box: "100"})
    assert ("kim has just saved this game: Ann, 200" in told.text, told.value(box)) == (True, "100")


def test_a_page_of_a_week_that_was_renumbered_changes_no_other_week(season, tab):
    page = tab("edit_week", season.slug, 3)
    remove_week(week=season.weeks.get(number=3), actor=COMMAND_LINE)
    assert page.submit("remove").refusal == "stale"
    assert season.weeks.count() == 3


def test_what_was_sent_to_a_deleted_match_is_shown_with_who_removed_it(season, tab):
    grid = tab("recap_grid", match_of(season, 4).pk)
    tab("edit_week", season.slug, 4, who="kim").submit("remove")
    gone = grid.submit(**{next(name for name in grid.forms[0].kinds if name.startswith("box-")): "187"})
    assert (gone.response.status_code, gone.refusal) == (404, "gone")
    assert all(words in gone.text for words in ("kim, just now: Removed week 4", "187"))


@pytest.mark.parametrize("as_secretary", [True, False])
def test_a_ball_sent_to_a_deleted_match_is_refused(season, tab, as_secretary):
    match = match_of(season, 4)
    captain = SheetClient.captain(match, client=tab("account").client if as_secretary else None)
    head = captain.state.head
    remove_week(week=match.week, actor=COMMAND_LINE)
    refusal = captain.send("7", follows=head)
    assert (refusal.status_code, refusal["Refusal-Code"]) == (404, "gone")
    assert "Nothing was saved" in refusal.text


def test_a_service_refuses_what_was_deleted_meanwhile(season):
    week = season.weeks.last()
    remove_week(week=week, actor=COMMAND_LINE)
    with pytest.raises(Refused) as refusal:
        remove_week(week=week, actor=COMMAND_LINE)
    assert refusal.value.code == Code.GONE


def remove_every_match_and_team(season):
    delete_matches(Match.objects.filter(week__season=season))
    season.weeks.filter(number__gt=2).delete()
    Game.objects.all().delete()
    Registration.objects.all().delete()
    Team.objects.all().delete()
    touch_season(season.pk)


def pages(season):
    match, slug = match_of(season, 4), season.slug
    player, key = Registration.objects.first().player_id, match.sheet.key
    return [
        *(
            (route, [match.pk])
            for route in ("match", "recap_grid", "match_settings", "admin:leagues_match_change")
        ),
        *((route, [slug, 4]) for route in ("week", "edit_week", "lane_cards", "blank_recaps")),
        *((route, [slug]) for route in ("standings", "schedule", "season_manage", "season_stats")),
        *((route, [key]) for route in ("sheet", "sheet_live", "sheet_share")),
        ("sheet_lineup", [key, 1]),
        ("match_working", [match.pk, 1, "points", 0, 0]),
        ("team", [slug, 1]),
        ("player", [player]),
    ]


@pytest.mark.slow
def test_no_page_fails_if_its_rows_go_between_any_two_of_its_queries(season, tab):
    ensure_lineups(match_of(season, 4))
    client, faults = tab("account").client, []
    client.raise_request_exception = False
    for route, arguments in pages(season):
        for before in count(3):
            clear_caches()
            with undone(client), connection.execute_wrapper(removal := RemovalBefore(before, season)):
                response = client.get(reverse(route, args=arguments))
            if response.status_code >= 500:
                faults.append(f"{route}, query {before}: {response.exc_info[1]!r}")
            if removal.queries < before:
                break
    assert not faults, "\n".join(faults)


class RemovalBefore:
    """Removes rows just before one query, unless that is inside a write, whose lock would prevent it."""

    def __init__(self, query, season):
        self.query, self.season, self.queries, self.depth = query, season, 0, len(connection.savepoint_ids)

    def __call__(self, execute, *arguments):
        self.queries += 1
        if self.queries == self.query and len(connection.savepoint_ids) == self.depth:
            remove_every_match_and_team(self.season)
        return execute(*arguments)
