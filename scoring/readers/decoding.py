"""From a file's bytes to its text."""

import codecs
import re
from collections.abc import Iterator

import chardet

from scoring.errors import quoted
from scoring.readers.faults import Fault, InvalidFile, refusal
from scoring.readers.names import first_garbled_word

_WESTERN = "cp1252"
# No library can tell more than these apart from a few names, so the user names any other.
_UNNAMED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _WESTERN)
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096
_PIECE = 1 << 16
_BINARY = "this is a binary file, not text: save it as plain text or CSV"
_NAME_IT = "name its encoding (--encoding), or save it as UTF-8 text"


class UnknownEncoding(InvalidFile):
    """A file that may be read once its encoding is named."""


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file. Raises InvalidFile for any other."""
    return "".join(decode_pieces(data))


def as_utf8(data: bytes, encoding: str) -> bytes:
    """A file in an encoding that the user has named, or as it is if they named none. Raises InvalidFile."""
    try:
        return data.decode(encoding).encode() if encoding else data
    except UnicodeError:
        raise refusal(f"this file is not in the encoding {quoted(encoding)}: name another") from None
    except (LookupError, ValueError):
        raise refusal(f"{quoted(encoding)} is not an encoding: use one such as cp1251 or shift_jis") from None


def decode_pieces(data: bytes) -> Iterator[str]:
    """`decode`, piece by piece. One emoji makes a whole string take four bytes for each character."""
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise refusal(_BINARY)
    found = chardet.detect(data, include_encodings=_UNNAMED, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # It names none for a short file with a control character.
    try:
        if encoding == _WESTERN:
            _check_names(data.decode(encoding))
        yield from _pieces(data, encoding)
    except UnicodeError:
        fault = Fault(f"this file is binary, cut short, or in an unknown encoding: {_NAME_IT}")
        raise UnknownEncoding([fault]) from None


def _check_names(text: str) -> None:
    """Nearly any bytes can be read as Windows-1252, so only the names show whether that was right."""
    if word := first_garbled_word(text):
        line = 1 + max(text.count(ending, 0, word.start()) for ending in "\r\n")
        message = f"{quoted(word[0])} is no name, so the file is probably not in Windows-1252: {_NAME_IT}"
        raise UnknownEncoding([Fault(message, line)])


def _pieces(data: bytes, encoding: str) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), _PIECE):
        is_last = start + _PIECE >= len(data)
        text = decoder.decode(data[start : start + _PIECE], is_last)
        # A byte order mark may be left at the start, and old Windows programs mark the end.
        text = text if start else text.removeprefix("\ufeff")
        text = text.removesuffix("\x1a") if is_last else text
        sample = "" if start else text[:_SAMPLE]
        if "\0" in text or len(_CONTROL.findall(sample)) > len(sample) / 20:
            raise refusal(_BINARY)
        yield text
