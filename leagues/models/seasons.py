import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.competitions import Competition
from leagues.models.players import NAME_LENGTH, Player

DIVISION_LENGTH = 40
ROUND_NAME_LENGTH = 40
ASSOCIATION_NUMBER_LENGTH = 30
PARTICULARS = {
    "centre": "Centre",
    "certification_number": "Certification number",
    "president": "President",
    "vice_president": "Vice-president",
    "secretary": "Secretary",
    "treasurer": "Treasurer",
}
"""The labels of what heads a season's sheets. Each can change between seasons, so none is the league's."""


class League(models.Model):
    class Paper(models.TextChoices):
        LETTER = "letter", "Letter"
        A4 = "a4", "A4"

    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=80, unique=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_public = models.BooleanField(default=False)
    secretaries = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="leagues", blank=True)
    treasurers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="treasuries", blank=True)
    sellers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="sells_for", blank=True, help_text="They run its side action."
    )
    shut_out = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="+", blank=True, help_text="Bowlers whose access is revoked."
    )
    reports_to_bowlers = models.BooleanField(default=False, help_text="Besides its listed recipients.")
    site_url = models.CharField(
        max_length=300, blank=True, help_text="Where links in its letters lead if BOWLING_SITE_URL is unset."
    )
    report_hour = models.PositiveSmallIntegerField(default=3, help_text="Local hour of the nightly report.")
    paper = models.CharField(max_length=10, choices=Paper, default=Paper.LETTER)
    compact_report = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.CheckConstraint(condition=models.Q(report_hour__lt=24), name="report_hour_of_day")
        ]

    def __str__(self) -> str:
        return self.name

    def today(self) -> datetime.date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))

    def end_of(self, day: datetime.date) -> datetime.datetime:
        return datetime.datetime.combine(day, datetime.time.max, ZoneInfo(self.time_zone))


class Season(Competition):
    competition = models.OneToOneField(
        Competition, models.CASCADE, parent_link=True, primary_key=True, db_column="id"
    )
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=80, unique=True)
    rules = models.JSONField(default=dict, blank=True)
    rule_changes = models.JSONField(default=list, blank=True, help_text="Each from some week on, in order.")
    start_time = models.TimeField(null=True, blank=True, help_text="When a league night begins, locally.")
    holds_mail = models.BooleanField(default=False, help_text="From archiving until a result next changes.")
    report_message = models.TextField(max_length=2000, blank=True)
    award_minimum_games = models.PositiveSmallIntegerField(
        default=9, help_text="Games needed for the high average and most improved lists."
    )
    playoffs = models.JSONField(default=dict, blank=True, help_text="Their plan, if there is one.")
    rates = models.JSONField(default=list, blank=True, help_text="The weekly fee, and each change to it.")
    prizes = models.JSONField(default=dict, blank=True)
    usual_pots = models.JSONField(default=list, blank=True, help_text="The pots that each week starts with.")
    centre = models.CharField(max_length=NAME_LENGTH, blank=True)
    certification_number = models.CharField(max_length=ASSOCIATION_NUMBER_LENGTH, blank=True)
    president = models.CharField(max_length=NAME_LENGTH, blank=True)
    vice_president = models.CharField(max_length=NAME_LENGTH, blank=True)
    secretary = models.CharField(max_length=NAME_LENGTH, blank=True)
    treasurer = models.CharField(max_length=NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"{self.league.name}, {self.name}"


class CarriedHighs(models.Model):
    """A team's or bowler's highs from before a mid-season start. 0 is none."""

    carried_high_game = models.PositiveSmallIntegerField(default=0)
    carried_high_series = models.PositiveSmallIntegerField(default=0)
    carried_high_handicap_game = models.PositiveSmallIntegerField(default=0)
    carried_high_handicap_series = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Team(CarriedHighs):
    """Its carried totals are of the segment that the first week is in, and the earlier ones of any before."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="teams")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    carried_won = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_lost = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_unearned = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_scratch_pins = models.PositiveIntegerField(default=0)
    carried_handicap_pins = models.PositiveIntegerField(default=0)
    carried_games_won = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_matches_won = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_earlier_won = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_earlier_lost = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_earlier_unearned = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_earlier_scratch_pins = models.PositiveIntegerField(default=0)
    carried_earlier_handicap_pins = models.PositiveIntegerField(default=0)
    carried_earlier_games_won = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_earlier_matches_won = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    carried_segment_high_game = models.PositiveSmallIntegerField(default=0)
    carried_segment_high_series = models.PositiveSmallIntegerField(default=0)
    carried_segment_high_handicap_game = models.PositiveSmallIntegerField(default=0)
    carried_segment_high_handicap_series = models.PositiveSmallIntegerField(default=0)
    withdrawn_week = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The first week that it is out of the league."
    )
    division = models.CharField(max_length=DIVISION_LENGTH, blank=True)
    seed = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In the playoffs.")
    captain = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", help_text="While on its roster."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_team_per_number")]

    def __str__(self) -> str:
        return self.name


class Registration(CarriedHighs):
    """A player's part in one season. With no team, they are a substitute."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="registrations")
    player = models.ForeignKey(Player, models.PROTECT, related_name="registrations")
    code = models.CharField(max_length=100, help_text="The bowler's id in the season file.")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="roster")
    position = models.PositiveSmallIntegerField(default=0, help_text="Order on the roster.")
    entering_average = models.PositiveSmallIntegerField(null=True, blank=True)
    carried_pins = models.PositiveIntegerField(default=0)
    carried_games = models.PositiveSmallIntegerField(default=0)
    carried_points = models.DecimalField(max_digits=9, decimal_places=3, default=Decimal(0))
    division = models.CharField(max_length=DIVISION_LENGTH, blank=True)
    needs_confirming = models.BooleanField(default=False, help_text="Added at the lanes by a captain.")
    association_number = models.CharField(
        max_length=ASSOCIATION_NUMBER_LENGTH, blank=True, help_text="Only for those who run the league."
    )

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="one_registration_per_player"),
            models.UniqueConstraint(fields=["season", "code"], name="one_registration_per_code"),
        ]

    def __str__(self) -> str:
        return self.player.name


class Week(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="weeks")
    number = models.PositiveSmallIntegerField()
    date = models.DateField()
    segment = models.PositiveSmallIntegerField(default=1)
    is_position_round = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    called_off = models.JSONField(default=list, blank=True, help_text="The dates that it was called off on.")
    points_factor = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(1))
    in_averages = models.BooleanField(default=True)
    games = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If not the season’s number.")
    scoring = models.CharField(max_length=20, blank=True, help_text="If not the season’s.")
    playoff_name = models.CharField(max_length=ROUND_NAME_LENGTH, blank=True)
    playoff_format = models.CharField(max_length=10, blank=True, help_text="Empty unless it is a playoff.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_week_per_number")]

    def __str__(self) -> str:
        return f"Week {self.number}"
