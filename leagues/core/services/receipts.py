"""A form acts once. Its receipt is stored in the same transaction as its write."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from leagues.errors import Code, Refused
from leagues.models import Receipt

_KEPT_FOR = timedelta(days=60)
_LONGEST_WAIT = timedelta(seconds=20)
_SECONDS_BETWEEN_LOOKS = 0.05


class Submission(NamedTuple):
    """One sending of a form. A repeat has the same `key` and `secret`, and another `request`.

    `secret` is for a link that is shown once: a repeat can show it again, though it is never stored.
    """

    key: str
    secret: str
    request: str


def claim(submission: Submission) -> None:
    """Of two requests at once, the unique key holds the second here until the first has ended."""
    receipt, _ = Receipt.objects.get_or_create(key=submission.key, defaults={"request": submission.request})
    if receipt.request != submission.request:
        raise Refused(Code.REPEAT, "That form was already sent, so nothing more was done.")


def receipt_of(submission: Submission) -> Receipt | None:
    """The form's receipt, if it has acted. If another request is still answering it, wait for that."""
    while receipt := Receipt.objects.filter(key=submission.key).first():
        is_recent = timedelta(0) <= timezone.now() - receipt.created_at < _LONGEST_WAIT
        if receipt.is_answered or receipt.request == submission.request or not is_recent:
            break
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return receipt


def note_answer(
    receipt: Receipt, *, location: str, messages: list[tuple[int, str]], user: int | None
) -> None:
    Receipt.objects.filter(pk=receipt.pk).update(
        is_answered=True, location=location, messages=messages, user=user
    )


def clear_old_receipts() -> None:
    Receipt.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
