"""The pin deck:

7 8 9 10
 4 5 6
  2 3
   1
"""

from collections.abc import Iterable

ALL_PINS = frozenset(range(1, 11))
HEAD_PIN = 1

_COLUMN_OF = {7: 0, 4: 1, 2: 2, 8: 2, 1: 3, 5: 3, 3: 4, 9: 4, 6: 5, 10: 6}
_PIN_AHEAD_OF = {(2, 3): 1, (4, 5): 2, (5, 6): 3, (7, 8): 4, (8, 9): 5, (9, 10): 6}


def is_pin(value: object) -> bool:
    return type(value) is int and value in ALL_PINS


def is_split(leave: Iterable[int]) -> bool:
    """Whether the pins left standing by a ball at a full rack are a split."""
    standing = frozenset(leave)
    if not standing <= ALL_PINS:
        raise ValueError("pins are numbered 1 to 10")
    if not standing or HEAD_PIN in standing:
        return False
    columns = {_COLUMN_OF[pin] for pin in standing}
    has_empty_column = len(columns) <= max(columns) - min(columns)
    return has_empty_column or any(
        standing.issuperset(pair) and ahead not in standing for pair, ahead in _PIN_AHEAD_OF.items()
    )
