from enum import StrEnum


class Code(StrEnum):
    """Why a write was refused, for programs. docs/interface.md lists them."""

    INVALID = "invalid"
    TAKEN = "taken"
    LIMIT = "limit"
    IN_USE = "in-use"
    CLOSED = "closed"
    ARCHIVED = "archived"
    SETTLED = "settled"
    STALE = "stale"
    GONE = "gone"
    REPEAT = "repeat"
    FORBIDDEN = "forbidden"
    NOT_READY = "not-ready"
    TRIAL = "trial"


class Refused(Exception):
    """A write that was not made. The message is for the user, and says what to fix."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


class Missing(KeyError):
    """A replayed season lacks a row that was there when the request began."""
