from django.db import models


class NightlyRun(models.Model):
    """A claim on one night's run of one job, so that two processes never both do it."""

    job = models.CharField(max_length=100)
    night = models.DateField()
    claimed_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True, help_text="Why its last try failed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "night"], name="one_run_per_night")]

    def __str__(self) -> str:
        return f"{self.job}, {self.night}"
