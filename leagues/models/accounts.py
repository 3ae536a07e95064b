from django.conf import settings
from django.db import models

from leagues.models.players import Player
from leagues.models.seasons import League
from leagues.models.tournaments import Tournament


class OneTimeLink(models.Model):
    """A secret link that works once.

    Only a hash of the secret is kept. Using or revoking the link deletes it.
    """

    secret_hash = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty when it was made on the command line.",
    )
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True


class Invitation(OneTimeLink):
    """Gives an account a role."""

    class Role(models.TextChoices):
        ADMINISTRATOR = "administrator"
        SECRETARY = "secretary"
        TREASURER = "treasurer"
        SELLER = "seller", "Side action"
        BOWLER = "bowler"
        DIRECTOR = "director"

    role = models.CharField(max_length=20, choices=Role)
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="invitations")
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="invitations"
    )

    def __str__(self) -> str:
        if self.player:
            return f"Bowler {self.player}"
        where = self.league or self.tournament
        return self.get_role_display() + (f" of {where}" if where else "")


class ResetLink(OneTimeLink):
    """Sets a new password for an account."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    password_stamp = models.CharField(max_length=64, help_text="Of the password that it may replace.")

    def __str__(self) -> str:
        return f"Reset link for {self.account}"
