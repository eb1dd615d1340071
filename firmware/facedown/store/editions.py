"""An edition is one table in one set of words, as JSON: `games/<name>`.

Its name is the start of its SHA-256. So the name is also its checksum, it is stored once, and a
record that cites it means the same whatever is flashed later.
"""

import binascii
import hashlib
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EDITIONS = "games"
EDITION_FORMAT = 1


def edition_name(data: bytes) -> str:
    return binascii.hexlify(hashlib.sha256(data).digest()[:4]).decode()


def read_edition(name: str, data: bytes) -> "dict[str, Any]":
    """Has `id`, `labels`, `table`, `labels_rev`, `rules`, `text`, `tables` and `theory`.

    Raises ValueError if it is damaged or of another format.
    """
    if edition_name(data) != name:
        raise ValueError("damaged or missing")
    edition: dict[str, Any] = json.loads(data)
    if edition["format"] != EDITION_FORMAT:
        raise ValueError("of a newer format")
    rules = edition["rules"]
    if rules["kind"] == "chips" and "hints" not in rules:
        # The first editions had no hints, and set a fact of this name aside from the bank.
        stake = ["stake"] if rules["bank"] is not None and "stake" in rules["facts"] else []
        rules["hints"] = {"piles": stake, "from_bank": stake}
    return edition
