"""Reading all of an edition at once, in any release's format. A device reads only the newest."""

import json
from typing import Any

from facedown.store.editions import EDITION_FORMAT, edition_name
from facedown.store.large import unpack_rules


def read_edition(name: str, data: bytes) -> dict[str, Any]:
    """All of an edition, as plain lists and dicts. Raises ValueError if it is damaged or newer."""
    if edition_name(data) != name:
        raise ValueError("damaged or missing")
    edition: dict[str, Any] = json.loads(data)
    if edition["format"] > EDITION_FORMAT:
        raise ValueError("of a newer format")
    rules = edition["rules"]
    if rules["kind"] == "chips":
        unpack_rules(edition)
        rules["nodes"] = [node[:2] + [list(node[2])] + node[3:] for node in rules["nodes"]]
        for step in rules["steps"]:
            if "choices" in step:
                step["choices"] = [list(ids) for ids in step["choices"]]
            else:
                step["draws"] = [[list(cards), weight] for cards, weight in step["draws"]]
    return edition
