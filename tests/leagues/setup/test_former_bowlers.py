"""Lists offer last season's bowlers, and anyone from longer ago is found by name."""

import pytest

from leagues.setup.forms.rosters import IdentifyForm, NewBowlerForm, ReturningBowlersForm
from leagues.setup.sheets import read_sheet
from tests.factories import LeagueFactory, RegistrationFactory, SeasonFactory


@pytest.fixture
def veteran(db):
    RegistrationFactory(player__name="Émile Roy")  # A namesake in another league.
    return RegistrationFactory(season__league=LeagueFactory(), player__name="Émile Roy").player


@pytest.fixture
def season(veteran):
    league = veteran.registrations.get().season.league
    RegistrationFactory(season__league=league, player__name="Recent")
    return SeasonFactory(league=league)


def offered(field):
    return [player.name for player in field.players.values()]


def test_only_last_season_is_listed(season):
    assert offered(NewBowlerForm(season=season, initial={}).fields["returning"]) == ["Recent"]


def test_a_typed_name_finds_someone_from_long_ago(season, veteran):
    form = NewBowlerForm({"name": " émile  ROY"}, season=season, initial={})
    assert "Choose them here" in form.errors["returning"][0]
    assert offered(form.fields["returning"]) == ["Recent", "Émile Roy"]

    form = NewBowlerForm({"returning": str(veteran.pk)}, season=season, initial={})
    assert form.is_valid()
    assert form.cleaned_data["returning"] == veteran


def test_another_leagues_bowler_cannot_be_chosen(season):
    outsider = RegistrationFactory().player
    assert "returning" in NewBowlerForm({"returning": str(outsider.pk)}, season=season, initial={}).errors


def test_a_pasted_name_finds_someone_from_long_ago(season, veteran):
    form = ReturningBowlersForm(season=season, teams=read_sheet("Hooks: ÉMILE ROY 150", singles=False).teams)
    assert form.fields["who0"].initial == veteran.pk


def test_a_substitute_can_be_a_namesake_from_long_ago(season):
    added = RegistrationFactory(season=season, player__name="émile roy", needs_confirming=True)
    assert offered(IdentifyForm(registration=added).fields["player"]) == ["Recent", "Émile Roy"]
