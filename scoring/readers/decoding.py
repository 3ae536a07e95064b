"""From a file's bytes to its text."""

import codecs
import re
from collections.abc import Iterator

import chardet

from scoring.errors import quoted
from scoring.readers.faults import refusal

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OR_WINDOWS = "scoring.windows-1252"
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096
_PIECE = 1 << 16
_BINARY = "this is a binary file, not text: save it as plain text or CSV"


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
    """The same, piece by piece. One emoji makes a whole string take four bytes for each character."""
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise refusal(_BINARY)
    found = chardet.detect(data, include_encodings=_UNICODE, no_match_encoding="utf-8", max_bytes=_SAMPLE)
    decoder = codecs.getincrementaldecoder(found["encoding"] or "utf-8")(_OR_WINDOWS)
    for start in range(0, len(data), _PIECE):
        is_last = start + _PIECE >= len(data)
        try:
            text = decoder.decode(data[start : start + _PIECE], is_last)
        except UnicodeError:
            raise refusal(
                "this file is binary, cut short, or in an unknown encoding: save it as UTF-8 text, "
                "or name its encoding (--encoding)"
            ) from None
        # A byte order mark may be left at the start, and old Windows programs mark the end.
        text = text if start else text.removeprefix("\ufeff")
        text = text.removesuffix("\x1a") if is_last else text
        sample = "" if start else text[:_SAMPLE]
        if "\0" in text or len(_CONTROL.findall(sample)) > len(sample) / 20:
            raise refusal(_BINARY)
        yield text


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read bytes that are not UTF-8 as Windows-1252, so a file that two programs wrote keeps every name."""
    if not (isinstance(error, UnicodeDecodeError) and error.encoding == "utf-8"):
        raise error
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error(_OR_WINDOWS, _as_windows_1252)
