from django.db import models
from django.utils import timezone

from leagues.models.players import Player
from leagues.models.seasons import Team, Week
from leagues.models.tokens import new_revision, new_secret

REASON_LENGTH = 300


class Sheet(models.Model):
    """One score sheet on a screen: a run of casual games, or a match."""

    key = models.CharField(max_length=22, default=new_secret, unique=True, editable=False)
    revision = models.CharField(max_length=16, default=new_revision, editable=False)
    setup_revision = models.CharField(
        max_length=16, default=new_revision, editable=False, help_text="Its own balls leave this one alone."
    )
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(null=True, blank=True, db_index=True)
    is_on_board = models.BooleanField(default=False, help_text="A casual game shown on the centre board.")

    def __str__(self) -> str:
        return f"Sheet {self.pk}"


class Match(models.Model):
    week = models.ForeignKey(Week, models.CASCADE, related_name="matches")
    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="match")
    lane = models.PositiveSmallIntegerField(help_text="The first of the pair.")
    date = models.DateField(null=True, blank=True, help_text="Only for a pre-bowl or a make-up.")
    is_postponed = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    for_place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Its winner’s final place.")

    class Meta:
        ordering = ["lane", "id"]
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"{self.week}, lanes {self.lane}–{self.lane + 1}"

    @property
    def needs_a_date(self) -> bool:
        """Whether it is postponed, and nobody has said to when."""
        return self.is_postponed and not self.date


class Side(models.Model):
    """The players who take turns on one lane: everyone on a casual sheet, or one team in a match."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="sides")
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="sides")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="sides")
    number = models.PositiveSmallIntegerField(default=1, help_text="1, or 2 for a match's second team.")
    game_number = models.PositiveSmallIntegerField(default=1, help_text="The game being bowled.")
    head = models.CharField(max_length=32, default=new_revision, help_text="What the next entry must follow.")
    chosen_position = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Going out of turn.")
    steps = models.JSONField(default=list, blank=True, help_text="What Undo can take back, besides balls.")
    undone = models.TextField(blank=True, help_text="What the latest entry took back, if it was an Undo.")
    forfeit = models.BooleanField(default=False)
    points_override = models.DecimalField(max_digits=9, decimal_places=3, null=True, blank=True)
    points_reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    tie_break = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Its place in a tie-break.")
    roster = models.JSONField(
        null=True, blank=True, help_text="Its team’s roster on the night, if that has changed since."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["sheet", "number"], name="one_side_per_number")]

    def __str__(self) -> str:
        return self.team.name if self.team else str(self.sheet)


class SignOff(models.Model):
    """What one team's captain has said about a match's scores. `rules/match/hand_in.py` reads it.

    A side has one, if only an empty one, once either captain has typed a score of its.
    """

    side = models.OneToOneField(Side, models.CASCADE, related_name="sign_off")
    agreed = models.JSONField(default=dict, blank=True)
    disputed = models.JSONField(default=dict, blank=True)
    note = models.CharField(max_length=REASON_LENGTH, blank=True, help_text="Why it is disputed.")

    def __str__(self) -> str:
        return str(self.side)


class Settlement(models.Model):
    """The secretary's latest word on a disputed match. It holds while the scores keep their `mark`."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="settlement")
    mark = models.CharField(max_length=16)
    note = models.CharField(max_length=REASON_LENGTH)

    def __str__(self) -> str:
        return str(self.match)


class HandicapOverride(models.Model):
    side = models.ForeignKey(Side, models.CASCADE, related_name="handicap_overrides")
    player = models.ForeignKey(Player, models.PROTECT, related_name="handicap_overrides")
    handicap = models.SmallIntegerField()
    reason = models.CharField(max_length=REASON_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["side", "player"], name="one_handicap_per_player")]

    def __str__(self) -> str:
        return f"{self.player}: {self.handicap}"
