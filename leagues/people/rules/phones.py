"""Phone numbers, which are kept as people write them."""

import re

PHONE = re.compile(r"[(+]{0,2}\d[\d ()./\u2010-\u2015-]{3,}\d(?: ?(?:x|ext\.?) ?\d{1,6})?", re.I | re.A)
_DIGITS = range(5, 16)
_EXTENSION = re.compile("[ex]", re.I)


def is_phone(text: str) -> bool:
    return bool(PHONE.fullmatch(text)) and len(dialled(text).lstrip("+")) in _DIGITS


def dialled(phone: str) -> str:
    """What a phone should dial: no extension, and not the 0 in `+44 (0)20`."""
    number = _EXTENSION.split(phone)[0]
    return re.sub(r"[^\d+]", "", number.replace("(0)", "") if "+" in number else number)
