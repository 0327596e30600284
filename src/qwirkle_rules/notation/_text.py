"""What all the readers share: limits, encodings, and undoing what keyboards and editors do."""

import locale
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from qwirkle_rules import IllegalMoveError, NotationError
from qwirkle_rules._support.arguments import wrong_type

MAX_SIZE = 1_000_000
MAX_LINES = 10_000
MAX_LINE_LENGTH = 5_000
MAX_DIGITS = 100
MAX_NAME = 100

_ADVICE = "Save it as UTF-8, or a workbook as CSV."

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")

COLOR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # as `render.text` draws them
_DASH = re.compile("[\u2010-\u2014\u2212]")
_APOSTROPHE = re.compile("[`\u2018\u2019\u02bc]")
# Turkish has two letters i, whose cases pair up differently from English ones.
_TURKISH_I = re.compile("i\u0307|\u0131")
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")


def decoded(given: str | bytes) -> str:
    """Return a caller's text, or the text of a file's bytes, if it is not too large."""
    if not isinstance(given, str | bytes):
        raise wrong_type("text", "a str or bytes", given)
    if len(given) > MAX_SIZE:
        unit = "characters" if isinstance(given, str) else "bytes"
        raise NotationError(f"The input is too large: the limit is {MAX_SIZE:,} {unit}.")
    text = given if isinstance(given, str) else _decode(given)
    if "\0" in text:
        raise NotationError(f"This is not plain text: it has a NUL character. {_ADVICE}")
    return text.lstrip("\ufeff")


def _decode(data: bytes) -> str:
    import chardet  # Slow to import, and only bytes need it.

    encodings = [*_ENCODINGS, locale.getencoding()]
    uncolored = re.sub(COLOR_CODE.pattern.encode(), b"", data)  # A colored board is text too.
    found = chardet.detect(uncolored, include_encodings=encodings, max_bytes=MAX_SIZE)
    with suppress(UnicodeDecodeError):
        if found["encoding"]:
            return data.decode(found["encoding"])
    raise NotationError(f"This is not plain text in a known encoding. {_ADVICE}")


def lines_of(text: str) -> list[str]:
    """Return the lines as they stand, if they are within the limits."""
    lines = re.split(r"\r{0,2}\n|[\r\x85\u2028\u2029]", text.rstrip(), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise NotationError(f"The input is too long: the limit is {MAX_LINES:,} lines.")
    for number, line in enumerate(lines, start=1):
        refuse_long(line, number)
    return lines


def refuse_long(line: str, number: int | None = None) -> None:
    """Check the length of one line."""
    if len(line) > MAX_LINE_LENGTH:
        message = f"The line is too long: the limit is {MAX_LINE_LENGTH:,} characters."
        raise NotationError(message, line=number)


def tidy(text: str) -> str:
    """Return text without invisible marks, with plain dashes, and with single plain spaces."""
    return " ".join(_DASH.sub("-", _INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """Return text in the form in which it is compared: lower case, with plain digits and signs."""
    lower = unicodedata.normalize("NFKC", text).casefold()
    return tidy(_APOSTROPHE.sub("'", _TURKISH_I.sub("i", lower)))


def quoted(text: str) -> str:
    """Return the start of a user's text for a message, with control characters spelled out."""
    return repr(text[:30]) + ("..." if len(text) > 30 else "")


def read_integer(digits: str) -> int:
    """Return the integer that digits spell, with or without a sign."""
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise _too_many_digits()
    return int(digits)


def writable(number: int) -> int:
    """Return a number, if it could be read back."""
    if abs(number) >= 10**MAX_DIGITS:
        raise _too_many_digits()
    return number


def _too_many_digits() -> NotationError:
    return NotationError(f"A number is too long: the limit is {MAX_DIGITS} digits.")


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Give a line number to the errors raised within."""
    try:
        yield
    except (NotationError, IllegalMoveError) as error:
        error.line = number
        raise
