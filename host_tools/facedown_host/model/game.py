"""A game as the host holds it: its rules and, apart from them, its words."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Self

from pydantic import TypeAdapter

from facedown.rules.state import State
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import Number
from facedown_host.model.payouts import role_titles, speaks_only_for_a
from facedown_host.model.rules import Rules
from facedown_host.model.text import fill
from facedown_host.model.trilemma import TrilemmaRules

_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"), default=str)


@cache
def _rules_reader(kind: str) -> TypeAdapter[Rules]:
    return TypeAdapter({rules.kind: rules for rules in (ChipRules, TrilemmaRules)}[kind])


def canonical(value: object) -> bytes:
    """JSON that is the same on every machine, so that its hash is too."""
    return _ENCODER.encode(value).encode()


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


@dataclass(frozen=True)
class Game:
    id: str
    source: str  # what to call it in a message
    rules: Rules
    templates: Mapping[str, str]  # a label set replaces these, and nothing else
    numbers: Mapping[str, object] = field(default_factory=dict)  # they fill the templates' blanks
    # By a text's key or the key's first part: the blanks that the device fills during play.
    live_blanks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What a label set says where it has no words of its own and the game's would give it away.
    neutral_text: Mapping[str, str] = field(default_factory=dict)
    stated_scores: Sequence[Number] | None = None  # the lowest and highest, as the file claims
    labels: str = ""  # the label set's id; empty for the game's own words
    notes: tuple[str, ...] = ()  # what was assumed in reading the file, to tell its author
    # The keys of default words and hints, which `labels_rev` leaves out until someone sets them.
    unhashed: frozenset[str] = frozenset()
    # Templates that are told from the numbers, and the keys that an author wrote. See `stand_ins`.
    worked_out: Mapping[str, str] = field(default_factory=dict)
    written: frozenset[str] = frozenset()
    stored_labels_rev: str = ""  # an edition's, which holds finished text and no templates

    @classmethod
    def from_edition(cls, edition: Mapping[str, Any], source: str) -> Self:
        """The game that a device stored. `edition` is what `read_edition` returns."""
        stored, labels, rev = edition["rules"], edition["labels"], edition["labels_rev"]
        rules = _rules_reader(stored["kind"]).validate_python(stored)
        text = edition["text"]
        return cls(edition["id"], source, rules, text, labels=labels, stored_labels_rev=rev)

    def start(self) -> State:
        return self.rules.first_state()

    @cached_property
    def text(self) -> dict[str, str]:
        """The templates, with every blank filled but those that depend on the play."""
        if self.stored_labels_rev:
            return dict(self.templates)
        return fill(
            self.templates, self.stand_ins, self.numbers, self.live_blanks, self.rules, self.source
        )

    @cached_property
    def stand_ins(self) -> dict[str, str]:
        """What players read where the author wrote nothing, or what is false for one of them.

        These follow from the numbers, so they make no difference to `labels_rev`.
        """
        return {
            key: template
            for key, template in self.worked_out.items()
            if key not in self.written or speaks_only_for_a(self.templates[key], self.rules)
        }

    @property
    def role_titles(self) -> list[str]:
        """What the game calls its two roles, or "A" and "B" if it names none."""
        return role_titles(self.rules, self.text)

    @property
    def title(self) -> str:
        return self.text["title"]

    @property
    def full_id(self) -> str:
        """`fake`, or under a label set `fake:truce`."""
        return f"{self.id}:{self.labels}" if self.labels else self.id

    @property
    def file_stem(self) -> str:
        """The full id for a file's name, in which Windows allows no colon."""
        return self.full_id.replace(":", "-")

    @cached_property
    def rules_hash(self) -> str:
        """Editions and logs store this as `table`."""
        return short_hash(canonical(self.rules.hashed))

    @cached_property
    def labels_rev(self) -> str:
        """The hash of the words. It ignores the numbers that fill their blanks."""
        words = {key: text for key, text in self.templates.items() if key not in self.unhashed}
        return self.stored_labels_rev or short_hash(canonical(words))
