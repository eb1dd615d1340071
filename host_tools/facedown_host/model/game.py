"""A game as the host holds it: compiled rules, and apart from them, words."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from facedown.app.start import start
from facedown.rules.state import State
from facedown_host.model.formula import Number
from facedown_host.model.text import fill


def canonical(value: object) -> bytes:
    """JSON that is the same on every machine, so that its hash is too."""
    options: dict[str, Any] = {"sort_keys": True, "separators": (",", ":"), "ensure_ascii": False}
    return json.dumps(value, default=str, **options).encode()


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


@dataclass(frozen=True)
class Game:
    id: str
    source: str  # what to call it in a message
    rules: dict[str, Any]
    templates: Mapping[str, str]  # a label set replaces these, and nothing else
    numbers: Mapping[str, object] = field(default_factory=dict)  # for the templates' blanks
    live_blanks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    stated_scores: tuple[Number, Number] | None = None
    labels: str = ""  # the label set's id; empty for the game's own words
    notes: tuple[str, ...] = ()  # what was assumed in reading it, for its author

    def start(self) -> State:
        return start(self.rules)

    @cached_property
    def text(self) -> dict[str, str]:
        return fill(self.templates, self.numbers, self.live_blanks, self.source)

    @property
    def title(self) -> str:
        return self.text["title"]

    @property
    def full_id(self) -> str:
        """`fake`, or under a label set `fake:truce`."""
        return f"{self.id}:{self.labels}" if self.labels else self.id

    @property
    def file_stem(self) -> str:
        """Windows allows no colon in a file's name."""
        return self.full_id.replace(":", "-")

    @cached_property
    def table(self) -> str:
        """The hash of the rules. It ignores text, and the hint that only bots read."""
        return short_hash(canonical(self.rules | {"cooperative": None}))

    @cached_property
    def labels_rev(self) -> str:
        """The hash of the words. It ignores the numbers that fill their blanks."""
        return short_hash(canonical(dict(self.templates)))
