from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.seasons import Season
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
