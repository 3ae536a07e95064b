"""The base of every management command that uses the database."""

import os
import sys
from contextlib import AbstractContextManager
from typing import Any, Literal

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone
from filelock import ReadWriteLock

from bowlingsite import schema
from bowlingsite.faults import storage_fault
from leagues.core.queries.site_settings import SiteZone
from leagues.errors import Refused


def site_lock() -> ReadWriteLock:
    """The lock that every command shares, and that a restore holds alone. It ends when its holder does."""
    return ReadWriteLock(settings.DATA_DIR / "site.lock", is_singleton=False)


def work_in_background() -> None:
    """Let balls have the processor before this thread does. Only Linux sets that for one thread alone."""
    if sys.platform == "linux":
        os.nice(19)


class SiteCommand(BaseCommand):
    """Sets up or upgrades the database first, and turns refusals and outside faults into plain messages."""

    prepares_database = True
    # The checks would double a command's start-up, and one makes a folder, which a full disk refuses.
    requires_system_checks: list[str] | Literal["__all__"] = []

    def hold_data(self) -> AbstractContextManager[None]:
        """Keep a restore from replacing the data under this command."""
        return site_lock().read_lock(timeout=3600)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with self.hold_data(), timezone.override(SiteZone()):
                if self.prepares_database:
                    schema.upgrade()
                return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        except CommandError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.filename:
                raise CommandError(f"{error.filename}: {error.strerror}.") from error
            if fault := storage_fault(error):
                raise CommandError(f"The database or its disk cannot be used: {fault}") from error
            raise
