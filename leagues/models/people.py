from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.players import Player
from leagues.models.reports import Mail
from leagues.models.seasons import League, Season
from leagues.models.tokens import new_secret

PHONE_LENGTH = 30


class Contact(models.Model):
    """How one league reaches a bowler. It is in no scope, so the log never holds an address."""

    league = models.ForeignKey(League, models.CASCADE, related_name="contacts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="contacts")
    email = models.EmailField(blank=True)
    email_set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    phone = models.CharField(max_length=PHONE_LENGTH, blank=True)
    is_shared = models.BooleanField(default=False, help_text="They agree that captains see these details.")
    will_substitute = models.BooleanField(default=False, help_text="They want to be told of open places.")
    secret = models.CharField(max_length=22, default=new_secret, unique=True, editable=False)
    unsubscribed_at = models.DateTimeField(null=True, blank=True)
    lent = models.JSONField(default=list, blank=True, help_text="What a merge copied to the kept bowler.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_contact_per_league")]

    def __str__(self) -> str:
        return f"How to reach {self.player}"


class Letter(Mail):
    """A plain message to one person. Its text may hold a secret link, so it is blanked when done with."""

    STATEMENT = "statement"
    BLANKED = {"text": "", "stop_url": ""}

    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    topic = models.CharField(max_length=40, default=STATEMENT, help_text="What it is about.")
    address = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    stop_url = models.TextField(blank=True, help_text="Where its reader can stop such mail.")
    asked_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True, help_text="After this, it is not worth sending.")

    def __str__(self) -> str:
        return f"Letter to {self.address}"
