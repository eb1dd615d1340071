"""An edition's bytes: JSON, laid out so that a device can read one item without the rest.

docs/formats.md describes the layout, and the firmware's store/editions.py reads it.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from facedown.store.large import USUAL_ROW
from facedown.store.parts import bucket_of
from facedown_host.model.game import canonical

_MOST_BUCKETS = 64
# Nodes that take no more than this stay in the first line, since a bot reads the heap faster.
_SMALL_NODES_BYTES = 1_200

# A part's JSON, and where its items or buckets start within that.
_Part = tuple[bytes, Sequence[int]]


def encode_edition(content: Mapping[str, Any]) -> bytes:
    parts = {name: _keyed(content[name]) for name in ("text", "theory") if name in content}
    if "tables" in content:
        parts["tables"] = _items(content["tables"])
    header = {key: value for key, value in content.items() if key not in parts}
    header["rules"] = rules = dict(header["rules"])
    if "steps" in rules:
        rules["steps"] = list(map(_shortened, rules["steps"]))
        if len(canonical(rules["nodes"])) > _SMALL_NODES_BYTES:
            parts |= _node_parts(rules.pop("nodes"))

    body, index = b"", dict[str, object]()
    for name, (data, starts) in parts.items():
        body += b'"%s":' % name.encode()
        if isinstance(starts, range):
            first, last = len(body) + starts[0], len(body) + starts[-1]
            index[name] = {"start": first, "end": last, "width": starts.step}
        else:
            index[name] = [len(body) + start for start in starts]
        body += data + b",\n"
    return canonical(header | {"index": index})[:-1] + b",\n" + body[:-2] + b"}"


def _shortened(step: dict[str, Any]) -> dict[str, Any]:
    """With its draws and its amounts in forms that take little of a device's heap."""

    def as_range(ids: list[str]) -> dict[str, int]:
        first, last = int(ids[0]), int(ids[-1])
        return {"from": first, "to": last, "by": int(ids[1]) - first if ids[1:] else 1}

    if "draws" in step:
        dealt = [card for hand, _ in step["draws"] for card in hand]
        cards, weights = list(dict.fromkeys(dealt)), [weight for _, weight in step["draws"]]
        hands = bytes(map(cards.index, dealt)).hex()
        return step | {"draws": {"cards": cards, "hands": hands, "weights": weights}}
    if "typed" not in step:
        return step
    sides = zip(step["choices"], step["typed"], strict=True)
    return step | {"choices": [as_range(ids) if typed else ids for ids, typed in sides]}


def _node_parts(nodes: Sequence[Sequence[Any]]) -> dict[str, _Part]:
    """Most rows of a large game are repeats. Each is stored once, and a move gives its place."""
    rows: dict[tuple[int, ...], int] = {}
    moves: list[int] = []
    short = []
    for step, facts, own, *barred in nodes:
        short.append([step, facts, [len(moves), len(own)], *barred])
        moves += [rows.setdefault(tuple(row), len(rows)) for row in own]
    trimmed = list(map(_trimmed, rows))
    return {"nodes": _padded(short), "moves": _padded(moves), "rows": _padded(trimmed)}


def _trimmed(row: tuple[int, ...]) -> tuple[int, ...]:
    while row and row[-1] == USUAL_ROW[len(row) - 1]:
        row = row[:-1]
    return row


def _array(items: Sequence[bytes]) -> bytes:
    return b"[" + b",".join(items) + b"]"


def _items(values: Sequence[object]) -> _Part:
    items = list(map(canonical, values))
    return _array(items), list(itertools.accumulate((len(item) + 1 for item in items), initial=1))


def _padded(values: Sequence[object]) -> _Part:
    """Items of one width need no list of where each starts."""
    items = list(map(canonical, values))
    width = max(map(len, items))
    data = _array([item.ljust(width) for item in items])
    return data, range(1, len(data) + 1, width + 1)


def _keyed(entries: Mapping[str, object]) -> _Part:
    buckets = [b""] * min(_MOST_BUCKETS, len(entries))
    for key, value in sorted(entries.items()):
        buckets[bucket_of(key, len(buckets))] += canonical(key) + b":" + canonical(value) + b",\n"
    # JSON allows no comma after the last entry, so a space takes its place.
    data = b"{\n" + b"".join(buckets)[:-2] + b" \n}"
    return data, list(itertools.accumulate(map(len, buckets), initial=2))
