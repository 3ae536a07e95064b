from django.db import models


class SiteSettings(models.Model):
    """What an administrator has chosen for the whole site. It has one row at most."""

    class Security(models.TextChoices):
        STARTTLS = "starttls", "STARTTLS, usually on port 587"
        TLS = "tls", "SSL/TLS, usually on port 465"
        NONE = "none", "None, usually on port 25"

    public_address = models.CharField(max_length=300, blank=True)
    saved_from = models.CharField(
        max_length=300,
        blank=True,
        help_text="Where the public address was typed. The site answers there too.",
    )
    time_zone = models.CharField(max_length=64, blank=True)
    games_need_account = models.BooleanField(default=False)

    mail_provider = models.CharField(max_length=20, blank=True, help_text="Empty while mail is off.")
    mail_address = models.EmailField(blank=True)
    mail_name = models.CharField(max_length=100, blank=True)
    mail_host = models.CharField(max_length=253, blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_security = models.CharField(max_length=10, choices=Security, default=Security.STARTTLS)
    mail_username = models.CharField(max_length=254, blank=True, help_text="Empty if it needs no password.")
    mail_authority = models.TextField(blank=True, help_text="Certificates to trust, as PEM.")
    mail_hold = models.CharField(
        max_length=16, blank=True, help_text="New with each change, and emptied when a test goes through."
    )

    def __str__(self) -> str:
        return "Site settings"

    @property
    def mail_login(self) -> str:
        """All that decides who is given the password, and how."""
        return f"{self.mail_security} {self.mail_host} {self.mail_port} {self.mail_username}"


class MailPassword(models.Model):
    """A table of its own, so that backups can leave it out."""

    login = models.TextField(help_text="The `mail_login` that it was typed for. It is sent to no other.")
    password = models.TextField()

    def __str__(self) -> str:
        return "The mail password"
