from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.seasons import League, Season
from leagues.models.tokens import new_secret

FILE_NAME_LENGTH = 255


class ImportBatch(models.Model):
    """One imported file, kept so that it can be undone as a whole. The games that it created point to it."""

    file_name = models.CharField(max_length=FILE_NAME_LENGTH)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="imports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)
    added = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of its games, as it left them.")
    replaced = models.JSONField(default=dict, blank=True, help_text="Before and after, by game id.")
    new_players = models.JSONField(default=list, blank=True)
    new_registrations = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name_plural = "import batches"

    def __str__(self) -> str:
        return self.file_name


class Upload(models.Model):
    """A file whose import is being previewed. It is in the database so that any process can go on with it."""

    key = models.CharField(max_length=22, default=new_secret, unique=True, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    file_name = models.CharField(max_length=FILE_NAME_LENGTH)
    data = models.BinaryField()
    choices = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.file_name


class RememberedReading(models.Model):
    """What was said about a file, for the next one with the same headings, or with any if they are empty.

    It is a league's, or for practice games an account's. With neither, it is the command's for practice.
    """

    league = models.ForeignKey(
        League, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    headings = models.CharField(max_length=64, help_text="A digest of them.")
    choices = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "headings"], name="one_reading_per_layout"),
            models.UniqueConstraint(fields=["league", "headings"], name="one_reading_per_league_layout"),
            models.UniqueConstraint(
                fields=["headings"],
                condition=models.Q(league=None, user=None),
                name="one_reading_per_command",
            ),
        ]

    def __str__(self) -> str:
        return self.headings


class Move(models.Model):
    """A league's move here in mid-season. It is a draft: the season gets nothing until it is finished."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="move")
    week = models.PositiveSmallIntegerField(help_text="The last that was bowled elsewhere.")
    sheet = models.TextField(help_text="The old program’s standings and rosters.")
    tables = models.TextField(blank=True, default="", help_text="An uploaded file’s cells, as JSON.")
    file_name = models.CharField(max_length=255, blank=True, default="")
    answers = models.JSONField(default=dict, blank=True, help_text="To the questions about the sheet.")
    handicap = models.JSONField(null=True, blank=True, help_text="The settings that were chosen.")
    schedule = models.JSONField(null=True, blank=True, help_text="As it was typed.")

    def __str__(self) -> str:
        return f"Moving {self.season}"
