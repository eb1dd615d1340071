"""Keeping text as text in a spreadsheet, by the apostrophe that people type for the purpose."""

import re

# As spreadsheets read them in English, German, French, Spanish, Portuguese, Italian and Dutch.
_MONTHS = """
    jan january januar januari janv janvier janeiro ene enero gen gennaio
    feb february februar februari févr février fev fevereiro febrero febbraio
    mar march mär märz mrz mars marzo março mrt maart  apr april avr avril abr abril aprile
    may mai mayo maio mag maggio mei  jun june juni juin junio junho giu giugno
    jul july juli juil juillet julio julho lug luglio  aug august augustus août ago agosto
    sep sept september septembre septiembre set setembro settembre
    oct october okt oktober octobre octubre out outubro ott ottobre
    nov november novembre noviembre novembro
    dec december dez dezember dezembro déc décembre dic diciembre dicembre
"""
_MONTH = f"(?:{'|'.join(_MONTHS.split())})"
_GAP = r"[-/., ]*"
_NOT_TEXT = (
    r"[=+\-@\t\r].*",  # a formula
    r"\d+[-/:.,e][\d\-/:.,]+|0\d+|\d{12,}",  # 1/2, 1e5, 007, or more digits than are kept
    rf"(?:\d+{_GAP})?{_MONTH}{_GAP}\d+(?:[-/., ]+\d+)?|\d+{_GAP}{_MONTH}",  # may-1, 1 May
    r"\d[\d:]* ?[ap]m|\d[\d:]* [ap]",  # a time
    r"\d[\d.,]* ?[%$£€]|[$£€] ?\d[\d.,]*|\(\d[\d.,]*\)|\.\d+|\d+e\+\d+",  # 5%, $5, (5) for -5
    r"true|false",
)
_MISREAD = re.compile(f"'*(?:{'|'.join(_NOT_TEXT)})", re.DOTALL | re.IGNORECASE)


def guarded(text: str) -> str:
    """`text` for a CSV cell: behind an apostrophe, if it would not stay text otherwise."""
    return "'" + text if _MISREAD.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _MISREAD.fullmatch(cell[1:]) else cell


def no_formula(text: str) -> str:
    """The lighter guard for a table or label set, whose payouts must stay as people type them."""
    is_payout = not text.strip("-0123456789.,/ ")
    return f"'{text}" if text.startswith(tuple("=+-@")) and not is_payout else text
