"""Ids, and how a name becomes one."""

import re
import unicodedata

from facedown_host.common.errors import UserError

ID_PATTERN = r"[a-z0-9][a-z0-9_-]{0,39}"
# Letters that are no plain letter with an accent.
_SPELT_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "þ": "th"})


def id_from_name(name: str, source: str) -> str:
    """`My Table (2)` has the id `my-table-2`."""
    plain = re.sub(r"^[-−](?=\d)", "minus-", name.casefold().translate(_SPELT_OUT))
    plain = unicodedata.normalize("NFKD", plain).encode("ascii", "ignore").decode().lower()
    made = re.sub(r"[^a-z0-9_]+", "-", plain).strip("-_")[:40]
    if not re.fullmatch(ID_PATTERN, made):
        raise UserError(f'{source}: no id can be made from "{name}". Put a-z or a digit in it.')
    return made
