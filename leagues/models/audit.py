from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.competitions import Competition
from leagues.models.matches import REASON_LENGTH, Sheet
from leagues.models.seasons import Season
from leagues.models.tokens import new_revision

LOG_VERSION = 2
ACTOR_LENGTH = 150


class Change(models.Model):
    """One line of the audit log. `version` says how to read `before` and `after`: see core/queries/log.py.

    `summary` is its notes in words, for showing and searching.
    """

    at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    actor = models.CharField(max_length=ACTOR_LENGTH)
    competition = models.ForeignKey(
        Competition, models.SET_NULL, null=True, blank=True, related_name="changes"
    )
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, blank=True, related_name="changes")
    action = models.CharField(max_length=30)
    write_id = models.CharField(
        max_length=16, default=new_revision, db_index=True, help_text="Shared by the lines of one write."
    )
    notes = models.JSONField(default=list, blank=True)
    summary = models.TextField()
    version = models.PositiveSmallIntegerField(default=LOG_VERSION)
    scope = models.JSONField(default=dict, blank=True)
    before = models.JSONField(default=dict, blank=True)
    after = models.JSONField(default=dict, blank=True)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    is_revertible = models.BooleanField(default=False)
    reverted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary

    @property
    def season(self) -> Season | None:
        return getattr(self.competition, "season", None)


class Receipt(models.Model):
    """A form that has acted, kept so that sending it again leads to the same page and does nothing."""

    key = models.CharField(max_length=64, unique=True, help_text="Keyed hash of all that was sent.")
    request = models.CharField(max_length=16, help_text="Tells the request that acted from its repeats.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_answered = models.BooleanField(default=False)
    location = models.TextField(blank=True, help_text="Where the answer led, if it was a redirect.")
    messages = models.JSONField(default=list, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.key
