"""The numbers or the answer in a cell. What could be read two ways raises ValueError."""

import re
from collections.abc import Callable
from fractions import Fraction

from facedown_host.formats.sheets.values import Date
from facedown_host.model.formula import Number, exact
from facedown_host.model.limits import MAX_PAYOUT

# Dashes, and the wide digits and commas that a Chinese, Japanese or Arabic keyboard types.
_AS_ASCII = (
    dict.fromkeys(map(ord, "−–—‐‑‒﹣"), "-")
    | dict.fromkeys(map(ord, "、،"), ",")
    | {ord("！") + n: chr(ord("!") + n) for n in range(94)}
)
_NUMBER = re.compile(r"[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})([eE][+-]?\d{1,2})?", re.ASCII)
_FRACTION = re.compile(r"[+-]?(0|[1-9]\d{0,19})/[1-9]\d{0,19}", re.ASCII)
# As a spreadsheet saves a date or time in CSV: 2-Mar, Mar-26, 3/2/2026, 3:02 or 03/02.
_DATE = re.compile(
    r"\d\d?[-./ ]+[^\W\d]{3}\.?([-./ ].*)?|[^\W\d]{3}[-./ ]+\d+|\d+([-./])\d+\2\d+.*|\d+:\d\d.*"
    r"|0\d/\d+|\d+/0\d"
)
# A cell's separator is the first of these that cuts it, so that `1,5; 2` and `1/2, 3` both work.
_SEPARATORS = (r"[;|]", r",\s+", r",", r"\s+/\s+", r"/", r"\s+")
THOUSANDS_POINT = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)")
# A spreadsheet saves a tick box as TRUE or FALSE, in its own language.
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "x", "1", "1.0", "true", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("no", "n", "0", "0.0", "false", "falsch", "faux", "falso"), False),
}
_RETYPE = "Format the cells as Text and type it again"


def read_number(text: str) -> Number:
    """Read a number typed as `3`, `−1`, `1.5`, `1,5` or `3/2`."""
    _refuse_date(text, f"{_RETYPE}.")
    plain = re.sub(r"^([+-])\s+", r"\1", text.translate(_AS_ASCII).strip())
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        raise ValueError(f'"{text}" could be a decimal or thousands. Write it without the comma.')
    plain = plain.replace(",", ".")
    if not (_NUMBER.fullmatch(plain) or _FRACTION.fullmatch(plain)):
        found = f'"{text[:40]}" is not a number' if text else "is empty"
        raise ValueError(f"{found}. Type one such as 3, -1 or 0.5.")
    if not -MAX_PAYOUT <= (number := exact(plain)) <= MAX_PAYOUT:
        raise ValueError(f"{text} is over the limit of {MAX_PAYOUT:,}.")
    return number


def refuse_thousands_point(text: str, has_decimal_commas: bool) -> None:
    """Where decimals have a comma, as they do in a file with semicolons, thousands have a point."""
    if has_decimal_commas and THOUSANDS_POINT.search(text):
        raise ValueError(f"{text} could be a decimal or thousands. Add a 0, or drop the point.")


def read_one_or_two(text: str) -> Number | list[Number]:
    """Read one number for both players, or A's and B's."""
    text = text.translate(_AS_ASCII)
    if re.fullmatch(r"\D?[1-9]\d{0,2}[,\s]\d{3}", text):
        whole, parts = re.sub(r"[,\s]", "", text), re.sub(r"[,\s]", "; ", text)
        raise ValueError(
            f'"{text}" could be one number or two. Type {whole} for both players, or {parts} for'
            " A and B."
        )
    return list(read_pair(text)) if is_pair(text) else read_number(text)


def read_pair(text: str) -> tuple[Number, Number]:
    """Read two payouts typed as `3, 2`, `(3,2)`, `3/2` or `3;2`."""
    example = "A's payout and then B's, such as (3, 2)"
    if not text:
        raise ValueError(f"is empty. Type {example}.")
    _refuse_date(text, f"{_RETYPE}, as {example}.")
    parts = _halves(text)
    if len(parts) == 1 and _NUMBER.fullmatch(parts[0]):
        cause = ", perhaps a pair that was turned into a decimal" if "." in text else ""
        raise ValueError(f"{text} is one number{cause}. Each cell needs {example}.")
    if len(parts) != 2 or not all(re.search(r"\d", part) for part in parts):
        raise ValueError(f'"{text[:40]}" is not two payouts. Type {example}.')
    if re.fullmatch(r"0\d+", parts[1]):
        raise ValueError(f'"{text}" could be one number or two. Type {example}.')
    return read_number(parts[0]), read_number(parts[1])


def read_payouts(text: str, zero_sum: bool) -> tuple[Number, Number]:
    """A grid's cell. In a zero-sum table it may be A's payout alone."""
    if not zero_sum:
        return read_pair(text)
    if is_number(text) or not is_pair(text) or re.fullmatch(r"-?\d+,\d+", text):
        return (number := read_number(text)), -number
    if sum(pair := read_pair(text)):
        raise ValueError(f"{text} does not add up to 0, and the table is set to zero sum.")
    return pair


def read_yes_or_no(text: str) -> bool:
    if text.lower() not in YES_OR_NO:
        raise ValueError("should be yes or no.")
    return YES_OR_NO[text.lower()]


def read_chance(text: str) -> str:
    """`3/4`, `0.75` or `75%`, as the fraction that a game file would hold."""
    chance = Fraction(read_number(text.removesuffix("%").strip()), 100 if "%" in text else 1)
    if not 0 < chance < 1:
        raise ValueError("should be a chance above 0 and below 1, such as 3/4 or 75%.")
    return str(chance)


def is_date(text: str) -> bool:
    return isinstance(text, Date) or bool(_DATE.fullmatch(text))


def is_pair(text: str) -> bool:
    return _reads(read_pair, text)


def is_number(text: str) -> bool:
    return _reads(read_number, text)


def _reads(reader: Callable[[str], object], text: str) -> bool:
    try:
        reader(text)
    except ValueError:
        return False
    return True


def _halves(text: str) -> list[str]:
    plain = re.sub(r"^[(\[{]\s*(.*?)\s*[)\]}]$", r"\1", text.translate(_AS_ASCII), flags=re.DOTALL)
    plain = re.sub(r"(?<![\d\s])(\s*[+-])\s+", r"\1", plain)
    for separator in _SEPARATORS:
        if len(parts := re.split(separator, plain)) > 1:
            return [part.strip() for part in parts]
    return [plain]


def _refuse_date(text: str, advice: str) -> None:
    if is_date(text):
        raise ValueError(f"the spreadsheet turned this into a date or time ({text}). {advice}")
