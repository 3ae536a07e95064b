"""A stale page overwrites nothing.

A form says where the log stood when its page was made. It is stale if a later line changed a value that
the write changes too, or anything about the form's subject. Other changes do not stand in its way.
"""

import datetime
from collections.abc import Sequence

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.timesince import timesince

from leagues.core.queries.rows import RowChange
from leagues.errors import Code, Refused
from leagues.models import Change

_MOST_LINES_TOLD = 3
_LONGEST_LINE_TOLD = 200


def check_subject(unseen: Sequence[Change], subject: str) -> None:
    table, _, pk = subject.partition(":")
    _refuse(
        [line for line in unseen if line.scope.get("subject") == subject or pk in line.after.get(table, {})]
    )


def check_values(unseen: Sequence[Change], changes: Sequence[RowChange]) -> None:
    _refuse([line for line in unseen if any(_overwrites(change, line) for change in changes)])


def who_and_what(lines: Sequence[Change]) -> str:
    told = (
        f"{line.actor}, {_ago(line.at)}: {Truncator(line.summary).chars(_LONGEST_LINE_TOLD)}."
        for line in lines[-_MOST_LINES_TOLD:]
    )
    return " ".join(dict.fromkeys(told))


def _overwrites(change: RowChange, line: Change) -> bool:
    pk, after = str(change.id), line.after.get(change.table, {})
    if pk not in after:
        return False
    theirs = change._replace(before=line.before[change.table][pk], after=after[pk])
    return bool(change.columns & theirs.columns)


def _refuse(lines: Sequence[Change]) -> None:
    if lines:
        told = f"{who_and_what(lines)} Check it, then try again."
        raise Refused(Code.STALE, f"Nothing was saved, as this has changed since you opened the page. {told}")


def _ago(moment: datetime.datetime) -> str:
    is_recent = timezone.now() - moment < datetime.timedelta(minutes=1)
    return "just now" if is_recent else f"{timesince(moment, depth=1)} ago"
