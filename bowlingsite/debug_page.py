import re

from django.http import HttpRequest
from django.views.debug import SafeExceptionReporterFilter


class HideSecrets(SafeExceptionReporterFilter):
    """Hides the addresses that hold passwords, which Django would not know by their names."""

    hidden_settings = re.compile(
        f"{SafeExceptionReporterFilter.hidden_settings.pattern}|SMTP_URL|DATABASE_URL", re.IGNORECASE
    )

    def is_active(self, request: HttpRequest | None) -> bool:
        """Django would show what is marked as sensitive, such as a typed password, on its debug pages."""
        return True
