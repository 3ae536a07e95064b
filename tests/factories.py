from datetime import date, timedelta

import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory, Password

from leagues import models

PASSWORD = "seven-ten split"
FIRST_NIGHT = date(2026, 9, 8)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        secretary = factory.Trait(is_staff=True)
        administrator = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence("user{}".format)
    password = Password(PASSWORD)


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = models.Player

    name = factory.Sequence("Bowler {}".format)


class LeagueFactory(DjangoModelFactory):
    class Meta:
        model = models.League
        skip_postgeneration_save = True

    name = factory.Sequence("League {}".format)
    slug = factory.Sequence("league-{}".format)
    is_public = True

    @factory.post_generation
    def secretary(self, create, user):
        if user:
            self.secretaries.add(user)


class SeasonFactory(DjangoModelFactory):
    class Meta:
        model = models.Season

    league = factory.SubFactory(LeagueFactory)
    name = "Autumn 2026"
    slug = factory.Sequence("season-{}".format)


class TeamFactory(DjangoModelFactory):
    class Meta:
        model = models.Team

    season = factory.SubFactory(SeasonFactory)
    number = factory.LazyAttribute(lambda team: team.season.teams.count() + 1)
    name = factory.LazyAttribute(lambda team: f"Team {team.number}")


class RegistrationFactory(DjangoModelFactory):
    class Meta:
        model = models.Registration

    season = factory.SubFactory(SeasonFactory)
    player = factory.SubFactory(PlayerFactory)
    code = factory.Sequence("p{}".format)


class WeekFactory(DjangoModelFactory):
    class Meta:
        model = models.Week

    season = factory.SubFactory(SeasonFactory)
    number = factory.LazyAttribute(lambda week: week.season.weeks.count() + 1)
    date = factory.LazyAttribute(lambda week: FIRST_NIGHT + timedelta(weeks=week.number - 1))


class SheetFactory(DjangoModelFactory):
    class Meta:
        model = models.Sheet


class MatchFactory(DjangoModelFactory):
    class Meta:
        model = models.Match
        skip_postgeneration_save = True

    week = factory.SubFactory(WeekFactory)
    sheet = factory.SubFactory(SheetFactory)
    lane = 1

    @factory.post_generation
    def teams(self, create, teams):
        for number, team in enumerate(teams or [], 1):
            models.Side.objects.create(sheet=self.sheet, match=self, team=team, number=number)


class PracticeGameFactory(DjangoModelFactory):
    class Meta:
        model = models.Game

    player = factory.SubFactory(PlayerFactory)
    date = FIRST_NIGHT
    total = 150


def doubles_season(*, weeks=1, rules=None, **season_fields):
    """Two teams of two, with entering averages, who meet every week. Nothing is bowled yet."""
    season = SeasonFactory(rules={"team_size": 2, **(rules or {})}, **season_fields)
    rosters = {"Pin Pals": {"Ann": 150, "Ben": 170}, "Alley Cats": {"Cat": 160, "Dev": 180}}
    teams = [TeamFactory(season=season, name=name) for name in rosters]
    for team in teams:
        for position, (name, average) in enumerate(rosters[team.name].items(), 1):
            RegistrationFactory(
                season=season, team=team, position=position, player__name=name, entering_average=average
            )
    for _ in range(weeks):
        MatchFactory(week__season=season, teams=teams)
    return season
