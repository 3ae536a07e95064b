from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models.seasons import League, Season
from leagues.models.tokens import new_secret


class ReportManager(models.Manager["Report"]):
    def get_queryset(self) -> models.QuerySet["Report"]:
        """Reports without their two large fields, which load on first use so that lists stay quick."""
        return super().get_queryset().defer("content", "snapshot")


class Report(models.Model):
    """A published standings sheet. It never changes: a correction makes a new revision."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="reports")
    week = models.PositiveSmallIntegerField()
    date = models.DateField(default=timezone.localdate, help_text="The league night that it reports.")
    revision = models.PositiveSmallIntegerField(default=1, help_text="Its number in its address.")
    edition = models.PositiveSmallIntegerField(
        default=1, help_text="The revision that readers are told of, which counts final reports only."
    )
    is_provisional = models.BooleanField(default=False)
    content = models.JSONField()
    snapshot = models.JSONField(default=dict, help_text="The results that the next report is compared with.")
    published_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    objects = ReportManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "week", "revision"], name="one_report_per_revision")
        ]

    def __str__(self) -> str:
        return f"Week {self.week}, revision {self.edition}"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.season.slug, self.week, self.revision])


class Recipient(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="recipients")
    email = models.EmailField()
    secret = models.CharField(max_length=22, default=new_secret, unique=True, editable=False)
    site_url = models.CharField(
        max_length=300, blank=True, help_text="Where links in their mail lead if BOWLING_SITE_URL is unset."
    )
    is_from_contacts = models.BooleanField(default=False, help_text="Listed only as a bowler’s address.")
    unsubscribed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "email"], name="one_recipient_per_address")]

    def __str__(self) -> str:
        return self.email


class Mail(models.Model):
    """One message to one address, and how far it has got."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"
        UNSURE = "unsure", "May have been sent"
        DROPPED = "dropped"

    BLANKED: ClassVar[dict[str, str]] = {}
    """What is wiped once it is sent, dropped or given up."""

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    tried_at = models.DateTimeField(null=True, blank=True)
    retry_at = models.DateTimeField(null=True, blank=True, help_text="Only after a failure that may pass.")
    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True


class TrialMail(Mail):
    """An account's latest test of the mail server."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    address = models.EmailField()

    def __str__(self) -> str:
        return f"Test mail to {self.address}"


class Delivery(Mail):
    report = models.ForeignKey(Report, models.CASCADE, related_name="deliveries")
    recipient = models.ForeignKey(Recipient, models.CASCADE, related_name="deliveries")

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["report", "recipient"], name="one_delivery_each")]

    def __str__(self) -> str:
        return f"{self.report} to {self.recipient}"
