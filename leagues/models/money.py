from django.db import models
from django.db.models import Q

from leagues.models.audit import ACTOR_LENGTH
from leagues.models.competitions import Competition
from leagues.models.matches import REASON_LENGTH
from leagues.models.players import Player

DUES = "dues"
SIDE_ACTION = "side action"


class LedgerLine(models.Model):
    """It is never deleted, and only its week's number changes. A merge has it read as the kept bowler's."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="ledger", db_index=False)
    fund = models.CharField(max_length=12, default=DUES, help_text="Each is a ledger of its own.")
    number = models.PositiveIntegerField(help_text="From 1 in each fund, with no gaps.")
    date = models.DateField()
    week = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The number of its night’s week."
    )
    kind = models.CharField(max_length=20)
    amount = models.IntegerField(help_text="In the currency’s smallest unit.")
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="ledger_lines")
    note = models.CharField(max_length=REASON_LENGTH, blank=True)
    reverses = models.PositiveIntegerField(null=True, blank=True, help_text="That line’s number.")
    by = models.CharField(max_length=ACTOR_LENGTH, blank=True)
    at = models.DateTimeField(null=True, blank=True, help_text="When it was entered, if that is known.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "fund", "number"], name="one_line_per_number"),
            models.UniqueConstraint(fields=["competition", "fund", "reverses"], name="one_reversal_per_line"),
            models.CheckConstraint(
                condition=Q(amount__gte=0, reverses=None) | Q(amount__lte=0, reverses__isnull=False),
                name="only_reversals_are_negative",
            ),
        ]

    def __str__(self) -> str:
        return f"Line {self.number}"


class PayoutBasis(models.Model):
    """What each bowler had earned, just before a change moved prizes that were being paid out."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="payout_bases", db_index=False)
    lines = models.PositiveIntegerField(help_text="How many the ledger had.")
    earned = models.JSONField(help_text="Prize less fees, by player id.")

    class Meta:
        ordering = ["lines"]
        constraints = [models.UniqueConstraint(fields=["competition", "lines"], name="one_basis_per_line")]

    def __str__(self) -> str:
        return f"Prizes after line {self.lines}"
