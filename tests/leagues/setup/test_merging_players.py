from dataclasses import replace

import pytest
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Refused
from leagues.models import Change, Game, HandicapOverride, Player, Season, Sheet
from leagues.nights.services.reverting import revert
from leagues.rules.match.record import GameRecord
from leagues.setup.services.players import merge_players, rename_player
from tests.factories import PlayerFactory, RegistrationFactory, UserFactory, doubles_season
from tests.leagues.standings.history import bowl, player_in
from tests.site.tabs import Tab
from tests.writes import acting, store_records


@pytest.fixture
def season(secretary):
    season = doubles_season(weeks=2, league__secretary=secretary)
    bowl(season)
    return season


def revisions():
    return {
        *Season.objects.values_list("revision"),
        *Sheet.objects.filter(sides__games__isnull=False).values_list("revision"),
    }


def test_the_kept_player_gets_the_games_seasons_and_account_of_an_archived_year(season, secretary):
    earlier = doubles_season(league=season.league)
    match = bowl(earlier)
    Season.objects.filter(pk=earlier.pk).update(is_archived=True)
    ann, duplicate = player_in(season, "Ann"), player_in(earlier, "Ann")
    duplicate.account = account = UserFactory()
    duplicate.save()
    HandicapOverride.objects.create(side=match.sides.first(), player=duplicate, handicap=5, reason="Agreed")
    before = revisions()

    merge_players(keep=ann, duplicates=[duplicate], actor=acting(secretary).because("One person"))

    assert (ann.games.count(), ann.registrations.count(), ann.handicap_overrides.count()) == (6, 2, 1)
    assert list(account.players.all()) == [ann]
    assert Player.objects.get(pk=duplicate.pk).merged_into == ann
    assert not before & revisions()
    assert Change.objects.filter(action="merge", reason="One person").count() == 2


def test_two_registrations_in_one_season_become_one(season, secretary):
    ann = player_in(season, "Ann")
    keep = RegistrationFactory(season=season, carried_pins=300, carried_games=2).player

    merge_players(keep=keep, duplicates=[ann], actor=acting(secretary))

    kept = keep.registrations.get()
    assert (kept.team.name, kept.position, kept.entering_average, kept.carried_pins) == (
        "Pin Pals",
        1,
        150,
        300,
    )
    assert not ann.registrations.exists()


def test_reverting_an_earlier_change_brings_no_duplicate_back(season, secretary):
    ann, keep = player_in(season, "Ann"), RegistrationFactory(season=season).player
    change = store_records({ann.games.first(): GameRecord(ann.pk, total=99)})

    merge_players(keep=keep, duplicates=[ann], actor=acting(secretary))

    revert(change=change, actor=COMMAND_LINE)
    assert not ann.games.exists()
    assert keep.games.exists()
    assert not keep.games.filter(total=99).exists()


def test_an_earlier_duplicate_follows_a_second_merge(db):
    first, second, third = PlayerFactory.create_batch(3)
    administrator = UserFactory(administrator=True)
    merge_players(keep=second, duplicates=[first], actor=acting(administrator))
    merge_players(keep=third, duplicates=[second], actor=acting(administrator))

    assert set(third.duplicates.all()) == {first, second}
    with pytest.raises(Refused, match="merged already"):
        merge_players(keep=first, duplicates=[third], actor=acting(administrator))


@pytest.mark.parametrize("other", ["Ben", "Cat"])
def test_two_people_in_one_match_are_refused(season, secretary, other):
    with pytest.raises(Refused, match="both in one match"):
        merge_players(
            keep=player_in(season, "Ann"), duplicates=[player_in(season, other)], actor=acting(secretary)
        )
    assert Game.objects.filter(player__name=other).count() == 3


def test_other_impossible_merges_are_refused(season, secretary):
    ann = player_in(season, "Ann")
    ann.account = UserFactory()
    ann.save()
    rival = RegistrationFactory(season=season, team=season.teams.last(), player__account=UserFactory()).player
    Season.objects.update(is_archived=True)

    with pytest.raises(Refused, match=r"different accounts.*is archived.*different teams"):
        merge_players(keep=ann, duplicates=[rival], actor=acting(secretary))
    with pytest.raises(Refused, match="from 2 to 10"):
        merge_players(keep=ann, duplicates=[ann], actor=acting(secretary))


def test_only_an_administrator_merges_across_leagues(season, secretary):
    ann, stranger = player_in(season, "Ann"), RegistrationFactory().player
    with pytest.raises(Refused, match="none of your leagues"):
        merge_players(keep=ann, duplicates=[stranger], actor=acting(secretary))
    RegistrationFactory(season=season, player=stranger)
    with pytest.raises(Refused, match="a league that you do not run"):
        merge_players(keep=ann, duplicates=[stranger], actor=acting(secretary))

    merge_players(keep=ann, duplicates=[stranger], actor=acting(UserFactory(administrator=True)))
    assert ann.registrations.count() == 2


def test_a_new_name_outdates_the_seasons_and_sheets_that_show_it(season):
    ann, before = player_in(season, "Ann"), revisions()
    rename_player(player=ann, name="Ann", actor=COMMAND_LINE)
    assert revisions() == before

    rename_player(player=ann, name=" Anne  Lee ", actor=COMMAND_LINE)
    assert not before & revisions()
    assert season.changes.first().summary == "Bowler Ann → Anne Lee"


@pytest.mark.parametrize(
    ("theirs", "carried"),
    [((600, 3, 5), (1050, 6, 7)), ((450, 3, 5), (450, 3, 5))],
    ids=["other games", "the same twice"],
)
def test_pins_that_both_carried_in_are_told_and_count_once_each(season, secretary, theirs, carried):
    keep, other = (
        RegistrationFactory(
            season=season, carried_pins=pins, carried_games=games, carried_points=points
        ).player
        for pins, games, points in ((450, 3, 2), theirs)
    )
    with pytest.raises(Unconfirmed) as asked:
        merge_players(keep=keep, duplicates=[other], actor=replace(acting(secretary), agrees_to_all=False))
    assert f"450 pins in 3 games and {theirs[0]} pins in 3 games" in asked.value.preview.doubts[-1]
    merge_players(keep=keep, duplicates=[other], actor=acting(secretary))
    assert keep.registrations.values_list("carried_pins", "carried_games", "carried_points").get() == carried


def test_the_secretary_chooses_between_two_bowlers_figures_with_both_in_view(season, secretary, client):
    keep, other = (
        RegistrationFactory(
            season=season,
            carried_pins=pins,
            carried_games=3,
            entering_average=average,
            carried_high_game=high,
        ).player
        for pins, average, high in ((450, 140, 190), (600, 195, 170))
    )
    client.force_login(secretary)
    page = Tab(client, reverse("admin:leagues_player_merge", query={"player": [keep.pk, other.pk]}))
    assert "Add them up: 1,050 pins in 6 games" in page.text
    page = page.submit(**{f"pins-{season.pk}": "600/3", f"average-{season.pk}": "195"})
    if page.is_preview:
        page.apply()
    figures = ("carried_pins", "carried_games", "entering_average", "carried_high_game")
    assert keep.registrations.values_list(*figures).get() == (600, 3, 195, 190)
