"""The log's format: one line for what is routine, a traceback for a bug, and never a secret."""

import logging
import re

from bowlingsite.faults import storage_fault

_SLASH = r"(?:/|%2F)"
_SECRETS = re.compile(
    rf"""
      ({_SLASH}link{_SLASH})[^\s'"]+
    | ({_SLASH}games{_SLASH})[\w-]{{16,}}
    | (://[^\s/:]*:)\S+(?=@)
    | (password=)[^\s&]+
    """,
    re.IGNORECASE | re.VERBOSE,
)


def redact(text: str) -> str:
    return _SECRETS.sub(lambda found: f"{found[found.lastindex or 0]}[hidden]", text)


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S%z")

    def format(self, record: logging.LogRecord) -> str:
        fault = storage_fault(record.exc_info[1]) if record.exc_info else ""
        if fault or getattr(record, "status_code", 500) < 500:
            record = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        return redact(super().format(record) + (f" ({fault})" if fault else ""))
