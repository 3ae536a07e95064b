"""A box of a captain's totals: what it shows, and what a key makes of it."""

from typing import Final

from leagues.rules.facts import ABSENT, DUMMY, INJURED, PARTIAL, VACANCIES, VACANT
from leagues.rules.match.recap_boxes import read_box
from leagues.rules.match.record import GameRecord
from leagues.rules.match.turns import SheetLine

ABSENT_KEY: Final = "a"
VACANT_KEY: Final = "v"
NOBODY: Final = "Vacant"


def bowler_shown(line: SheetLine) -> str:
    return NOBODY if line.record.status in VACANCIES else line.name


def text_shown(record: GameRecord) -> str:
    """A total, a letter for absent or vacant, or nothing."""
    letter = {ABSENT: ABSENT_KEY, VACANT: VACANT_KEY, DUMMY: VACANT_KEY}.get(record.status)
    return letter or ("" if record.total is None else str(record.total))


def shown_whole(record: GameRecord) -> str | None:
    """What its box shows, or None if it has balls, which no box shows."""
    return None if record.rolls else text_shown(record)


def typed_over(stored: GameRecord, text: str, scoring: str) -> GameRecord:
    """What a game holds once its box shows `text`. Raises InvalidGame.

    Where someone came late or stopped, a total is the pins in the frames that they bowled.
    """
    if stored.status in (DUMMY, INJURED) and text == text_shown(stored):
        return stored
    if text == VACANT_KEY:
        return GameRecord(None, VACANT)
    if stored.status == PARTIAL and text != ABSENT_KEY:
        text = f"p{text} {stored.first_frame}-{stored.last_frame}"
    return read_box(text, stored, scoring)
