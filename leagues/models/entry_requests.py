from django.db import models
from django.utils import timezone

from leagues.models.players import NAME_LENGTH
from leagues.models.sign_ups import NOTE_LENGTH, FormLink
from leagues.models.tournaments import Tournament


class EntryLink(FormLink):
    """The address of a tournament's entry form."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="entry_link")

    def __str__(self) -> str:
        return f"Entry form of {self.tournament}"


class EntryRequest(models.Model):
    """What a visitor sent. It is in no scope, and is deleted once all its places are decided."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entry_requests")
    team_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    bowlers = models.JSONField(default=list, help_text="Whoever sent it is first.")
    places = models.JSONField(default=list, help_text="The entries that it asks for, and are not decided.")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.team_name or str(self.bowlers[0]["name"])
