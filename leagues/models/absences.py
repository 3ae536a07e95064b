from django.db import models

from leagues.models.players import Player
from leagues.models.seasons import Season


class Absence(models.Model):
    """A bowler is out on a date, whichever match their team has then. So it outlasts any schedule.

    It is in no scope. A merge leaves it alone: its players are read through `Player.merged_into`.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="absences", db_index=False)
    date = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="absences")
    substitute = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="covers")
    sides = models.JSONField(default=list, blank=True, help_text="The ids of those whose lineups follow it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "date", "player"], name="one_absence_per_night"),
            models.UniqueConstraint(fields=["season", "date", "substitute"], name="one_place_per_night"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, out on {self.date}"
