from django.db import models


class Allowance(models.Model):
    """How much visitors with no account have stored in one day, from one network, on one sheet or in all."""

    day = models.DateField()
    holder = models.CharField(max_length=40)
    spent = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "holder"], name="one_allowance_a_day")]

    def __str__(self) -> str:
        return f"{self.holder}, {self.day}"
