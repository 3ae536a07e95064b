from django.db import models

from leagues.models.seasons import Season

NOTICE_LENGTH = 1000


class Notice(models.Model):
    """A word from the secretary to all who can read a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="notices")
    text = models.TextField(max_length=NOTICE_LENGTH)
    until = models.DateField(help_text="The last day that it shows, in the league’s time zone.")
    mailed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
