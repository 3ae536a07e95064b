from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from leagues.models.imports import ImportBatch
from leagues.models.matches import Side
from leagues.models.players import Player
from leagues.models.seasons import Season
from leagues.models.tournaments import EventEntry, Stage
from leagues.rules.facts import BESIDE_LINEUP


class Games(models.QuerySet["Game"]):
    def in_lineups(self) -> Self:
        return self.exclude(status__in=BESIDE_LINEUP)

    def beside_lineups(self) -> Self:
        return self.filter(status__in=BESIDE_LINEUP)

    def practice(self) -> Self:
        """Casual or imported, and in no season or tournament."""
        return self.filter(season=None, entry=None)

    def begun(self) -> Self:
        """Those with a total, or so much as a ball."""
        return self.filter(Q(total__isnull=False) | Exists(Roll.objects.filter(game=OuterRef("pk"))))


class Game(models.Model):
    """One player's game: in a match (side and season), in a tournament (entry), or else practice.

    A Baker game is held by a guest who stands for the team, so it is in nobody's average.
    """

    class Status(models.TextChoices):
        BOWLED = "bowled"
        PARTIAL = "partial"
        ABSENT = "absent"
        VACANT = "vacant"
        LEFT = "left", "Left a casual game"
        EXTRA = "extra", "Beside the lineup"
        PACER = "pacer"
        INJURED = "injured", "Worked out for an injured bowler"
        DUMMY = "dummy", "Vacant, with no handicap"

    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    side = models.ForeignKey(
        Side, models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    season = models.ForeignKey(Season, models.PROTECT, null=True, blank=True, related_name="games")
    entry = models.ForeignKey(EventEntry, models.PROTECT, null=True, blank=True, related_name="games")
    stage = models.ForeignKey(
        Stage, models.PROTECT, null=True, blank=True, related_name="games", help_text="Empty in qualifying."
    )
    is_baker = models.BooleanField(default=False, db_default=False)
    date = models.DateField(db_index=True, help_text="The night that it counts for.")
    position = models.PositiveSmallIntegerField(default=1)
    number = models.PositiveSmallIntegerField(default=1, help_text="Its number in the night.")
    scoring = models.CharField(max_length=20, default="standard")
    status = models.CharField(max_length=10, choices=Status, default=Status.BOWLED)
    is_substitute = models.BooleanField(default=False)
    replaces = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="The id of the regular whose place this takes, if that is known."
    )
    first_frame = models.PositiveSmallIntegerField(default=1)
    last_frame = models.PositiveSmallIntegerField(default=10)
    total = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Scratch pins, once finished.")
    batch = models.ForeignKey(ImportBatch, models.PROTECT, null=True, blank=True, related_name="games")

    objects = Games.as_manager()

    class Meta:
        indexes = [models.Index(fields=["player", "season", "date"]), models.Index(fields=["season", "date"])]
        constraints = [
            models.UniqueConstraint(fields=["side", "number", "position"], name="one_game_per_position"),
            models.CheckConstraint(
                condition=Q(total=None)
                | Q(
                    total__lte=300,
                    status__in=["bowled", "partial", "extra", "pacer", "injured"],
                    player__isnull=False,
                ),
                name="total_was_bowled",
            ),
            models.CheckConstraint(
                condition=Q(first_frame__gte=1, first_frame__lte=F("last_frame"), last_frame__lte=10),
                name="frames_in_order",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player or 'Vacant'}, {self.date}, game {self.number}"


class Roll(models.Model):
    """One ball. It is addressed by frame and ball, so that correcting one frame never moves a later roll."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rolls", db_index=False)
    frame = models.PositiveSmallIntegerField()
    ball = models.PositiveSmallIntegerField()
    pins = models.PositiveSmallIntegerField()
    foul = models.BooleanField(default=False)
    leave = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Bit n-1 is set if pin n stood."
    )
    split = models.BooleanField(default=False, help_text="Marked as a split, with no pins recorded.")
    sequence = models.PositiveIntegerField(default=0, help_text="Order of entry on its side, for undo.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "frame", "ball"], name="one_roll_per_ball"),
            models.CheckConstraint(
                condition=Q(frame__range=(1, 10), ball__range=(1, 3), pins__lte=10), name="roll_in_range"
            ),
        ]

    def __str__(self) -> str:
        return f"Frame {self.frame}, ball {self.ball}: {self.pins}"


class BakerTurn(models.Model):
    """From this ball of a Baker game on, a place in its order is this player's. `rules/baker.py` reads it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="turns", db_index=False)
    place = models.PositiveSmallIntegerField()
    frame = models.PositiveSmallIntegerField(default=1)
    ball = models.PositiveSmallIntegerField(default=1)
    player = models.ForeignKey(Player, models.PROTECT, related_name="baker_turns")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "place", "frame", "ball"], name="one_turn_per_ball")
        ]

    def __str__(self) -> str:
        return f"{self.player}, from frame {self.frame}"


class Entry(models.Model):
    """The id of a key press that took effect, kept so that sending it again does nothing."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="entries", db_index=False)
    token = models.CharField(max_length=32)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["side", "token"], name="one_entry_per_token")]

    def __str__(self) -> str:
        return self.token
