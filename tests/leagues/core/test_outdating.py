"""Caches, live sheets and the log follow a write by themselves."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from leagues.core.queries.facts import load_facts
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.services.season_files import import_season
from leagues.models import Change, Game, Player, Registration
from leagues.nights.services.match_changes import override_handicap, set_date
from leagues.nights.services.recaps import BowlerChange
from leagues.nights.services.reverting import revert
from leagues.setup.services.players import merge_players
from leagues.setup.services.rosters import NewSubstitute
from tests.factories import FIRST_NIGHT, RegistrationFactory, TeamFactory, UserFactory, doubles_season
from tests.leagues.exchange.importing import imported, proposed
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.sheets import SheetClient, page_text
from tests.writes import acting

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def merge(keep, duplicate):
    merge_players(keep=keep, duplicates=[duplicate], actor=acting(UserFactory(administrator=True)))


def test_a_make_up_being_watched_gets_the_handicaps_of_a_week_corrected_since_its_own():
    season = doubles_season(weeks=2, rules={"entering_average_games": 3})
    set_date(
        match_id=match_of(season).pk, date=FIRST_NIGHT + timedelta(10), postponed=False, actor=COMMAND_LINE
    )
    enter(match_of(season, 2))
    captain = SheetClient.captain(match_of(season)).bowl("7")
    seen = captain.sheet.revision
    assert "Ann avg 150 · hcp 63" in captain.text("sheet_live")
    enter(match_of(season, 2), ["240"])
    assert "Ann avg 180 · hcp 36" in captain.text("sheet_live", seen=seen)


def test_a_name_changed_by_a_season_file_shows_in_the_bowlers_other_seasons(season, client):
    other = RegistrationFactory(
        player=player_named("Ann"), team=(team := TeamFactory()), season=team.season
    ).season
    assert "Ann" in page_text(client.get(reverse("season_bowlers", args=[other.slug])))
    renamed = export_season(season).replace('"Ann"', '"Anneliese"')
    import_season(file=read_season_file(renamed.encode()), replace=True, actor=COMMAND_LINE)
    assert "Anneliese" in page_text(client.get(reverse("season_bowlers", args=[other.slug])))
    assert other.changes.get().summary == "Bowler Ann → Anneliese"


@pytest.mark.parametrize("is_in_season", [True, False])
def test_earlier_changes_are_taken_back_after_a_merge(season, is_in_season):
    ann, side = player_named("Ann"), match_of(season).sides.first()
    why = COMMAND_LINE.because("Agreed")
    batch = imported(f"Date,Bowler,Score\n{FIRST_NIGHT + timedelta(14)},Ann,99\n", season)
    lines = [
        enter(match_of(season), ["250"]),
        override_handicap(side_id=side.pk, player_id=ann.pk, handicap=5, actor=why),
    ]
    keep = RegistrationFactory(**{"season": season} if is_in_season else {}).player
    merge(keep, ann)
    for line in lines:
        revert(change=line, actor=why)
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert sorted(keep.games.values_list("total", flat=True)) == [140, 140, 150, 150, 160, 160]
    assert not keep.handicap_overrides.exists()


def test_a_new_substitute_who_was_merged_is_taken_out_again(season):
    match, facts = match_of(season), load_facts(season)
    line = enter(match, [], bowler_change=BowlerChange(match.sides.first().pk, 1, [1], NewSubstitute("Sam")))
    merge(RegistrationFactory().player, player_named("Sam"))
    revert(change=line, actor=COMMAND_LINE)
    assert load_facts(season).weeks == facts.weeks


def test_practice_games_are_found_under_a_name_that_was_merged_away():
    sheet = "Date,Bowler,Score\n2026-01-05,Jonny Smyth,150\n"
    batch, keep = imported(sheet), RegistrationFactory(player__name="Jonathan Smith").player
    merge(keep, player_named("Jonny Smyth"))
    plan = proposed(sheet).plan
    assert (plan.unchanged, plan.added, plan.questions) == (1, 0, [])
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert not Game.objects.exists()


def test_a_merge_is_reverted_once_from_any_of_its_seasons(season):
    duplicate = RegistrationFactory(player__name="Anne")
    merge(duplicate.player, player_named("Ann"))
    here, there = season.changes.first(), duplicate.season.changes.get()
    revert(change=there, actor=COMMAND_LINE)
    assert Player.objects.get(name="Ann", merged_into=None).games.count() == 6
    with pytest.raises(Refused, match="already been reverted"):
        revert(change=here, actor=COMMAND_LINE)


def test_a_replaced_season_is_reverted_unless_it_has_been_built_on(season):
    enter(match_of(season, 3), ["X 7/ 9- X -8 8/ F6 X X X81"])
    before = export_season(season)
    file = read_season_file(re.sub(r"\b160\b", "99", before).encode())
    import_season(file=file, replace=True, actor=COMMAND_LINE)
    revert(change=season.changes.first(), actor=COMMAND_LINE)
    assert export_season(season) == before

    import_season(file=file, replace=True, actor=COMMAND_LINE)
    replaced = season.changes.first()
    enter(match_of(season, 4))
    with pytest.raises(Refused, match="changed again since"):
        revert(change=replaced, actor=COMMAND_LINE)


def test_reverting_a_paste_keeps_a_new_bowler_who_has_bowled_since(season, tab):
    tab("paste_rosters", season.slug).submit(text="Substitutes: Eve 150, Fay 140").submit("add")
    pasted, match = season.changes.first(), match_of(season, 3)
    enter(match, ["200"], bowler_change=BowlerChange(match.sides.first().pk, 1, [1], player_named("Eve").pk))
    revert(change=pasted, actor=COMMAND_LINE)
    assert [str(each) for each in Registration.objects.filter(team=None)] == ["Eve"]


def test_a_line_from_a_later_release_is_not_misread(season):
    line = enter(match_of(season), ["250"])
    Change.objects.filter(pk=line.pk).update(version=line.version + 1)
    with pytest.raises(Refused, match="newer version"):
        revert(change=line, actor=COMMAND_LINE)
