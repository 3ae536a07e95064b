from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.matches import REASON_LENGTH, Sheet
from leagues.models.seasons import Season


class Change(models.Model):
    """One line of the audit log."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    actor = models.CharField(max_length=150)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="changes")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, blank=True, related_name="changes")
    action = models.CharField(max_length=30)
    summary = models.TextField()
    before = models.JSONField(default=dict, blank=True)
    after = models.JSONField(default=dict, blank=True)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    reverted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary
