import re

from django.views.debug import SafeExceptionReporterFilter


class HideSecrets(SafeExceptionReporterFilter):
    """Hides the addresses that hold passwords, which Django would not know by their names."""

    hidden_settings = re.compile(
        f"{SafeExceptionReporterFilter.hidden_settings.pattern}|SMTP_URL|DATABASE_URL", re.IGNORECASE
    )
