"""Reads a text file however it was saved: any usual encoding, line ending or colouring."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from solvers.errors import InputError

LONGEST_LINE = 20_000_000  # characters; enough for the largest board as a list

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a workbook or archive",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
_DOS_BOX_BYTES = b"\xb3\xba\xc4\xcd"
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\(B|[=>c])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")


def open_binary(path: str | Path) -> BinaryIO:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def encoding_of(file: BinaryIO, source: str) -> str:
    file.seek(0)
    head = file.read(4096)
    for signature, what in _DOCUMENTS.items():
        if head.startswith(signature):
            raise InputError(f"{source} is {what}, not text; save it as CSV or plain text")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if head.count(0) > len(head) / 16:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    for encoding in ("utf-8", "gb18030"):
        if _decodes(file, encoding):
            return encoding
    high = bytes(byte for byte in head if byte > 127)
    return "cp437" if sum(map(high.count, _DOS_BOX_BYTES)) > len(high) / 2 else "cp1252"


def _decodes(file: BinaryIO, encoding: str) -> bool:
    file.seek(0)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while chunk := file.read(2**20):
            decoder.decode(chunk)
    except UnicodeDecodeError:
        return False
    return True


def decode_leniently(data: bytes) -> str:
    """For a fragment of stderr, which may have been cut anywhere."""
    data = data.lstrip(bytes(range(0x80, 0xC0)))
    usable = (e for e in ("utf-8", "gb18030") if _decodes(io.BytesIO(data), e))
    return _TERMINAL_CODES.sub("", data.decode(next(usable, "utf-8"), "replace"))


def numbered_lines(file: BinaryIO, source: str) -> Iterator[tuple[int, str]]:
    """Each line from the start of a seekable file, without its ending or invisible characters."""
    encoding = encoding_of(file, source)
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 2), ""), 1):
            line = line.removesuffix("\n")
            if len(line) > LONGEST_LINE:
                raise InputError(
                    f"{source}, line {number}: longer than the limit of {LONGEST_LINE:,} characters"
                )
            yield number, line if line.isascii() and line.isprintable() else _cleaned(line)
    finally:
        if not file.closed:
            text.detach()  # the file is the caller's to close


def _cleaned(line: str) -> str:
    line = _INVISIBLE.sub("", _TERMINAL_CODES.sub("", line))
    # NFKC turns full-width digits, brackets and no-break spaces into the plain ones.
    return unicodedata.normalize("NFKC", line).replace("\u2212", "-")
