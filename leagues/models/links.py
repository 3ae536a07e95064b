from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.matches import Sheet, Side
from leagues.models.players import Player
from leagues.models.seasons import League, Team
from leagues.models.tokens import new_secret
from leagues.models.tournaments import Tournament


class Link(models.Model):
    """A secret address that lets its holder in. Revoking it deletes it, and its grants with it."""

    class Kind(models.TextChoices):
        OWNER = "owner", "Started the sheet"
        SCORE = "score", "Scores one side"
        WATCH = "watch", "Watches one sheet"
        LEAGUE = "league", "Reads a private league"
        TEAM = "team", "Hands in a team's scores"
        CALENDAR = "calendar", "Gives a team's calendar"
        BOWLER = "bowler", "Speaks for one bowler in a league"
        TOURNAMENT = "tournament", "Reads a private tournament"

    secret = models.CharField(max_length=22, default=new_secret, unique=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="links")
    side = models.ForeignKey(Side, models.CASCADE, null=True, blank=True, related_name="links")
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="links")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="links")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="links")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, blank=True, related_name="links")

    def __str__(self) -> str:
        return self.get_kind_display()


class Grant(models.Model):
    """A browser has opened a link, so later addresses need carry no secret."""

    device = models.CharField(max_length=32, help_text="Hash of the browser's cookie.")
    link = models.ForeignKey(Link, models.CASCADE, related_name="grants")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "link"], name="one_grant_per_device")]

    def __str__(self) -> str:
        return str(self.link)


class Browser(models.Model):
    """An account has been signed in on a browser, so the links opened there are known to be theirs."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="browsers")
    device = models.CharField(max_length=32, help_text="Hash of the browser's cookie.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "device"], name="one_row_per_browser")]

    def __str__(self) -> str:
        return f"A browser of {self.account}"
