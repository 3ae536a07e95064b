"""From a file's bytes to its text."""

import codecs
import re

from scoring.readers.faults import refusal

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096
_BINARY = "this is a binary file, not text: save it as plain text or CSV"


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file. Raises InvalidFile for any other."""
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise refusal(_BINARY)
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        raise refusal(
            "this file is binary, cut short, or in an unknown encoding: save it as UTF-8 text"
        ) from None
    text = text.removesuffix("\x1a")  # The end-of-file mark of old Windows programs.
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROL.findall(sample)) > len(sample) / 20:
        raise refusal(_BINARY)
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, the zero half of each digit and line end gives UTF-16 away.
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) / 10:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if data.decode("utf-8", "ignore").isascii():
            return data.decode("cp1252")
    # Some of it is UTF-8: a file that two programs have written to.
    return re.sub(rb"[\x80-\xff]+", _as_utf8, data).decode("utf-8")


def _as_utf8(run: re.Match[bytes]) -> bytes:
    try:
        run[0].decode("utf-8")
    except UnicodeDecodeError:
        return run[0].decode("cp1252").encode("utf-8")
    return run[0]
