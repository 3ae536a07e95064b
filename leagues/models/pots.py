from django.db import models

from leagues.models.competitions import Competition
from leagues.models.seasons import Week
from leagues.rules.pots.facts import KEY_LENGTH


class Pot(models.Model):
    """A pot or a set of brackets: a night's, or with no week a tournament's.

    A merge has its players read as the kept ones.
    """

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="pots")
    week = models.ForeignKey(Week, models.CASCADE, null=True, blank=True, related_name="pots")
    key = models.CharField(max_length=KEY_LENGTH)
    position = models.PositiveSmallIntegerField(default=0, help_text="Its order among the night’s.")
    terms = models.JSONField()
    entries = models.JSONField(
        default=list, blank=True, help_text="Each player’s id, and how many they bought."
    )
    is_selling = models.BooleanField(default=True)
    seed = models.BigIntegerField(null=True, blank=True)
    draw = models.JSONField(null=True, blank=True, help_text="Its brackets or pairs, as players’ ids.")
    times_dealt = models.PositiveSmallIntegerField(default=0)
    was_dealt_late = models.BooleanField(default=False, help_text="After one of its games had a score.")

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["week", "key"], name="one_pot_per_key"),
            models.UniqueConstraint(
                fields=["competition", "key"],
                condition=models.Q(week=None),
                name="one_tournament_pot_per_key",
            ),
        ]

    def __str__(self) -> str:
        return str(self.terms["name"])
