"""From a file's bytes to its text."""

import codecs
import re

import chardet

from scoring.readers.faults import refusal

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OR_WINDOWS = "scoring.windows-1252"
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096
_BINARY = "this is a binary file, not text: save it as plain text or CSV"


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file. Raises InvalidFile for any other."""
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise refusal(_BINARY)
    found = chardet.detect(data, include_encodings=_UNICODE, no_match_encoding="utf-8", max_bytes=_SAMPLE)
    try:
        text = data.decode(found["encoding"] or "utf-8", errors=_OR_WINDOWS)
    except UnicodeDecodeError:
        raise refusal(
            "this file is binary, cut short, or in an unknown encoding: save it as UTF-8 text"
        ) from None
    # A byte order mark may be left at the start, and old Windows programs mark the end.
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROL.findall(sample)) > len(sample) / 20:
        raise refusal(_BINARY)
    return text


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read bytes that are not UTF-8 as Windows-1252, so a file that two programs wrote keeps every name."""
    if not (isinstance(error, UnicodeDecodeError) and error.encoding == "utf-8"):
        raise error
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error(_OR_WINDOWS, _as_windows_1252)
