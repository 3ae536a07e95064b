import uuid

from django.conf import settings
from django.db import models

NAME_LENGTH = 100
IS_PRIVATE = models.Q(is_junior=True) | models.Q(asks_privacy=True)


class Player(models.Model):
    """A person. Two can share a name, and nobody with games is deleted."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    is_guest = models.BooleanField(default=False, help_text="Exists only on one casual score sheet.")
    is_archived = models.BooleanField(default=False)
    is_junior = models.BooleanField(default=False)
    asks_privacy = models.BooleanField(default=False, help_text="To be shown to outsiders as a junior is.")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="players"
    )
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="duplicates")

    class Meta:
        indexes = [models.Index(fields=["is_guest", "name"])]

    def __str__(self) -> str:
        return self.name

    @property
    def is_private(self) -> bool:
        return self.is_junior or self.asks_privacy

    @property
    def erased_name(self) -> str:
        return f"Former bowler {self.merged_into_id or self.pk}"


def erased_code(player: int) -> str:
    """An erased bowler's id in season files. The old one may have been made from their name."""
    return f"former-bowler-{player}"
