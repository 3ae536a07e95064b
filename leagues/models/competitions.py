from django.db import models

from leagues.models.tokens import new_revision


class Competition(models.Model):
    """What a lock, a log, a revision and a ledger belong to. Seasons and tournaments inherit from it."""

    revision = models.CharField(
        max_length=16, default=new_revision, editable=False, help_text="Changes when any figure may."
    )
    is_archived = models.BooleanField(default=False)
    currency = models.CharField(max_length=3, blank=True, help_text="Empty unless it keeps books.")
    decimals = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of the currency’s amounts.")
    pot_currency = models.CharField(max_length=3, blank=True, help_text="Empty unless it has side action.")
    pot_decimals = models.PositiveSmallIntegerField(null=True, blank=True)
    pots_revision = models.CharField(
        max_length=16, default=new_revision, editable=False, help_text="Changes with a sale or a draw."
    )

    def __str__(self) -> str:
        return f"Competition {self.pk}"
