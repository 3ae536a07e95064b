from django.db import models
from django.utils import timezone

from leagues.models.audit import ACTOR_LENGTH
from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import Season
from leagues.models.tokens import new_secret

NOTE_LENGTH = 300


class FormLink(models.Model):
    """The address of a form for visitors. It is no `Link`, as it lets nobody in."""

    secret = models.CharField(max_length=22, default=new_secret, unique=True, editable=False)
    is_open = models.BooleanField(default=True)

    class Meta:
        abstract = True


class SignUpLink(FormLink):
    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    mailed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Sign-up for {self.season}"


class SignUp(models.Model):
    """What a visitor sent. It is in no scope, and all that they typed is blanked once it is decided."""

    class Kind(models.TextChoices):
        TEAM = "team", "A team"
        BOWLER = "bowler", "A bowler looking for a team"
        SUBSTITUTE = "substitute", "A substitute"

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"

    season = models.ForeignKey(Season, models.CASCADE, related_name="sign_ups")
    kind = models.CharField(max_length=10, choices=Kind)
    team_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    bowlers = models.JSONField(default=list, blank=True, help_text="A team’s captain is first.")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    sent_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    decided_by = models.CharField(max_length=ACTOR_LENGTH, blank=True)
    contacts_set = models.JSONField(
        default=list, blank=True, help_text="Which fields of which contacts its approval set, for a revert."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.team_name or (self.bowlers[0]["name"] if self.bowlers else f"Sign-up {self.pk}")
