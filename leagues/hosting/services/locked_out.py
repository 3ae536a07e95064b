"""How an administrator who has forgotten their password gets back in, with no terminal and no helper."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from leagues.accounts.services import make_reset_link
from leagues.core.services.actors import COMMAND_LINE


def asked_reset_path() -> str | None:
    """A reset link for the first administrator, if someone has asked by making a folder in the data folder.

    Only the computer's owner can do that, and they could read the database anyway.
    """
    folder = Path(settings.DATA_DIR, "reset password")
    if not folder.is_dir():
        return None
    with suppress(OSError):  # Anything that was put in it is not ours to delete.
        folder.rmdir()
    account = User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()
    return make_reset_link(account=account, actor=COMMAND_LINE) if account else None
