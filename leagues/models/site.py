from django.db import models


class SiteSettings(models.Model):
    """What an administrator has chosen for the whole site. It has one row at most."""

    public_address = models.CharField(max_length=300, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    games_need_account = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Site settings"


class MailPassword(models.Model):
    """A table of its own, so that backups can leave it out."""

    password = models.TextField()

    def __str__(self) -> str:
        return "The mail password"
