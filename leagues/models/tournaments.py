import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.competitions import Competition
from leagues.models.matches import Sheet
from leagues.models.players import NAME_LENGTH, Player
from leagues.models.seasons import DIVISION_LENGTH, League

KEY_LENGTH = 40
CODE_LENGTH = 100
SOURCE_LENGTH = 250
CONTACT_LENGTH = 300


class Tournament(Competition):
    """Its entry fees and its side action share one currency, and one ledger."""

    competition = models.OneToOneField(
        Competition, models.CASCADE, parent_link=True, primary_key=True, db_column="id"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=80, unique=True)
    date = models.DateField(help_text="Its first day.")
    time_zone = models.CharField(max_length=64, default="UTC")
    centre = models.CharField(max_length=NAME_LENGTH, blank=True)
    paper = models.CharField(max_length=10, choices=League.Paper, default=League.Paper.LETTER)
    is_public = models.BooleanField(default=False)
    directors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="tournaments", blank=True)
    rules = models.JSONField(default=dict, blank=True, help_text="A league’s settings for handicap.")
    all_events = models.JSONField(default=dict, blank=True, help_text="Empty unless it has all-events.")

    class Meta:
        ordering = ["-date", "name"]

    def __str__(self) -> str:
        return self.name

    def today(self) -> datetime.date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class Entrant(models.Model):
    """A player's part in one tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entrants")
    code = models.CharField(max_length=CODE_LENGTH, help_text="The bowler's id in the tournament file.")
    average = models.PositiveSmallIntegerField(null=True, blank=True)
    average_source = models.CharField(
        max_length=SOURCE_LENGTH, blank=True, help_text="Only for directors, as it may name a private league."
    )
    division = models.CharField(max_length=DIVISION_LENGTH, blank=True)
    is_in_all_events = models.BooleanField(default=False, help_text="Where not everyone is.")
    is_checked_in = models.BooleanField(default=False)
    contact = models.CharField(
        max_length=CONTACT_LENGTH, blank=True, help_text="Only for directors, and never in the log."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entrant_per_player"),
            models.UniqueConstraint(fields=["tournament", "code"], name="one_entrant_per_code"),
        ]

    def __str__(self) -> str:
        return self.player.name


class Event(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="events", db_index=False)
    position = models.PositiveSmallIntegerField(default=0)
    key = models.SlugField(max_length=KEY_LENGTH, db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    team_size = models.PositiveSmallIntegerField(default=1)
    game_count = models.PositiveSmallIntegerField(default=3, help_text="In its qualifying.")
    has_handicap = models.BooleanField(default=True)
    is_baker = models.BooleanField(default=False)
    scoring = models.CharField(max_length=20, default="standard")
    is_closed = models.BooleanField(default=False)
    purse = models.JSONField(default=dict, blank=True, help_text="Its fee and its prizes.")

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="one_event_per_key")]

    def __str__(self) -> str:
        return self.name


class Squad(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="squads", db_index=False)
    key = models.SlugField(max_length=KEY_LENGTH, db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    date = models.DateField(null=True, blank=True, help_text="Empty for the tournament’s.")
    time = models.TimeField(null=True, blank=True)
    first_lane = models.PositiveSmallIntegerField(default=1)
    last_lane = models.PositiveSmallIntegerField(default=12)
    limit = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The most entries.")
    move = models.PositiveSmallIntegerField(default=0, help_text="Pairs to the right, between games.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "key"], name="one_squad_per_key")]

    def __str__(self) -> str:
        return self.name


class Stage(models.Model):
    """`StageFacts` says what its columns mean. They name entries by their codes."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    position = models.PositiveSmallIntegerField(default=0)
    kind = models.CharField(max_length=12)
    keep = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    carry = models.BooleanField(default=False)
    game_count = models.PositiveSmallIntegerField(default=1)
    pairings = models.JSONField(default=list, blank=True)
    position_round = models.BooleanField(default=False)
    win_bonus = models.PositiveSmallIntegerField(default=30)
    tie_bonus = models.PositiveSmallIntegerField(default=15)
    best_of = models.PositiveSmallIntegerField(default=1)
    seeds = models.JSONField(default=list, blank=True)
    roll_off = models.JSONField(default=list, blank=True)
    roll_off_winners = models.JSONField(default=list, blank=True)
    position_order = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name or self.kind


class EventEntry(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entries", db_index=False)
    code = models.CharField(max_length=CODE_LENGTH, help_text="Its id in the tournament file.")
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="A team’s, if it has one.")
    division = models.CharField(max_length=DIVISION_LENGTH, blank=True)
    squad = models.ForeignKey(Squad, models.RESTRICT, null=True, blank=True, related_name="entries")
    lane = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Where it starts.")
    is_withdrawn = models.BooleanField(default=False)
    guest = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", help_text="Holds its Baker games."
    )

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "event entries"
        constraints = [models.UniqueConstraint(fields=["event", "code"], name="one_entry_per_code")]

    def __str__(self) -> str:
        return self.name or self.code


class Member(models.Model):
    """One of an entry's bowlers."""

    entry = models.ForeignKey(EventEntry, models.CASCADE, related_name="members", db_index=False)
    position = models.PositiveSmallIntegerField(default=1)
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["entry", "position"], name="one_member_per_position")]

    def __str__(self) -> str:
        return self.player.name


class TeamTotal(models.Model):
    """One game of a stage, for an entry whose bowlers each bowl their own. Other entries have a `Game`."""

    stage = models.ForeignKey(Stage, models.PROTECT, related_name="team_totals", db_index=False)
    entry = models.ForeignKey(EventEntry, models.PROTECT, related_name="team_totals")
    number = models.PositiveSmallIntegerField()
    total = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty if it was missed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry", "number"], name="one_total_per_game")
        ]

    def __str__(self) -> str:
        return f"{self.entry}, game {self.number}"


class Lane(models.Model):
    """The score sheet of those who start on one lane of a squad, or who bowl together in a stage."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="lanes")
    squad = models.ForeignKey(Squad, models.CASCADE, null=True, blank=True, related_name="lanes")
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, blank=True, related_name="lanes")
    number = models.PositiveSmallIntegerField()
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="lane")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Lane {self.number}"
