import re

from django.views.debug import SafeExceptionReporterFilter


class HideSecrets(SafeExceptionReporterFilter):
    """Django hides a setting by its name, and does not know that these addresses hold passwords."""

    hidden_settings = re.compile(
        f"{SafeExceptionReporterFilter.hidden_settings.pattern}|SMTP_URL|DATABASE_URL", re.IGNORECASE
    )
