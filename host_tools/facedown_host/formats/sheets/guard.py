"""Keeping text as text in a CSV file, by the apostrophe that people type for the purpose."""

import calendar
import functools
import re

_NOT_TEXT = (
    r"[=+\-@\t\r].*",  # a formula
    r"\d+[-/:.,e][\d\-/:.,]+|0\d+|\d{12,}",  # 1/2, 1e5, 007, or more digits than are kept
    r"\d[\d:]* ?[ap]m|\d[\d:]* [ap]",  # a time
    r"\d[\d.,]* ?[%$£€]|[$£€] ?\d[\d.,]*|\(\d[\d.,]*\)|\.\d+|\d+e\+\d+",  # 5%, $5, (5) for -5
    r"true|false",
    r"(?:\d+[-/., ]*|(?=.*\d))(?P<word>[^\W\d_]{3,10})(?:[-/., ]*\d+(?:[-/., ]+\d+)?)?",  # may-1
)
_MISREAD = re.compile(f"'*(?:{'|'.join(_NOT_TEXT)})", re.DOTALL | re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def guarded(text: str) -> str:
    """`text` for a CSV cell: behind an apostrophe, if it would not stay text otherwise.

    A word beside a number may be a date if it has three letters, as months do in any language, or
    if it starts as a month does in English. So `dez-2` and `march-1` are guarded, and not `team-1`.
    """
    if not (found := _MISREAD.fullmatch(text)):
        return text
    word = found["word"] or ""
    is_safe = len(word) > 3 and word[:3].title() not in calendar.month_abbr and text[0] != "'"
    return text if is_safe else f"'{text}"


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _MISREAD.fullmatch(cell[1:]) else cell


def no_formula(text: str) -> str:
    """The lighter guard for a table or label set, whose payouts must stay as people type them."""
    is_payout = not text.strip("-0123456789.,/ ")
    return f"'{text}" if text.startswith(tuple("=+-@")) and not is_payout else text
