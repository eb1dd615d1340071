"""What the host may ask of any game's rules. Chip games and Trilemma each answer in their way."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from facedown.rules.state import SEAT_NAMES, A, B, State
from facedown_host.model.formula import Number
from facedown_host.model.settings import Settings

# The ids of the choices that one player is offered at one step.
Offer = tuple[str, ...]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Rules(Settings, ABC):
    """A game's numbers, with none of its words. Each field has the name that a device stores."""

    rounds: int  # 0 if the game lasts until it reaches an ending

    kind: ClassVar[str]
    names_a_winner: ClassVar[bool]
    # Whether a log's rows hold every move, so that a play can be refereed again from them.
    replays_from_log: ClassVar[bool]
    unlogged_draw: ClassVar[str]  # the chance step that a log's `dealt` column leaves out

    # A kind of game that has one of these makes it a field.
    roles: Sequence[str] = dataclasses.field(default=(), init=False)
    floor: Number | None = dataclasses.field(default=None, init=False)
    cap: Number | None = dataclasses.field(default=None, init=False)
    bank: int | None = dataclasses.field(default=None, init=False)
    scenarios: int = dataclasses.field(default=0, init=False)

    @abstractmethod
    def first_state(self) -> State:
        """The position in which a play begins."""

    @property
    @abstractmethod
    def decisions(self) -> dict[str, tuple[Offer, Offer]]:
        """The steps of a round at which a player chooses, in order, with each role's choices.

        A role has none there if it does not move, or if its choices depend on the cards it holds.
        """

    @property
    @abstractmethod
    def step_movers(self) -> list[int]:
        """Who acts at each of a round's regular steps: a role, BOTH or CHANCE."""

    @property
    @abstractmethod
    def players_alike(self) -> bool:
        """Whether the two players face the same problem, so that a study can pool their choices."""

    @abstractmethod
    def offers(self, seat: int) -> list[Offer]:
        """Each different set of fixed choices that `seat` may be shown."""

    def rounds_alone(self, repeats: int = 1) -> list[State]:
        """The start of each round that differs, as a game by itself. The last one repeats.

        That game lasts `repeats` rounds, A has the first role, and there is no floor, cap or bank.
        Where a round depends on earlier ones, a chip game gives what it would be after none, and
        Trilemma gives nothing.
        """
        return []

    def amounts(self) -> list[Number]:
        """The payouts, costs and starting chips that may be too large for a display."""
        return []

    def quoted(self, blank: str) -> Number | None:
        """{red/blue} is what A's red earns against B's blue in round 1, and {red/blue/b} is B's."""
        return None

    @property
    def limits_in_reach(self) -> list[str]:
        """Of `floor`, `cap` and `bank`, those that the payouts and costs could run into."""
        return []

    @property
    def has_ending_move(self) -> bool:
        """Whether a move can end the game outright, whatever the scores are."""
        return False

    @property
    def has_typed_amounts(self) -> bool:
        """Whether some choice is entered digit by digit."""
        return False

    @property
    def has_memory(self) -> bool:
        """Whether a round's payouts may depend on the moves of earlier rounds."""
        return False

    @property
    def depends_on_earlier_rounds(self) -> bool:
        """Whether a chip game has memory, or uses up its cards or choices."""
        return False

    @property
    def ends_by_chance(self) -> bool:
        """If so, its highest scores come from a limit on its rounds that players must not learn."""
        return False

    @property
    def is_one_grid(self) -> bool:
        """Whether every round is the same single secret choice."""
        return False

    @property
    def sign(self) -> int:
        """Multiply a payout by this to get a number of which more is better."""
        return -1 if self.less_is_better else 1

    @property
    def role_ids(self) -> Sequence[str]:
        """The roles, or "A" and "B" if the game names none."""
        return self.roles or SEAT_NAMES

    @property
    def most_choices(self) -> int:
        """How many number keys a pad needs."""
        return max(len(offer) for seat in (A, B) for offer in [(), *self.offers(seat)])

    @cached_property
    def stored(self) -> Any:
        """The rules in the device's format. Outside the compiler, only hand this to firmware."""
        fields = {f.name: getattr(self, f.name) for f in dataclasses.fields(self) if f.init}
        return {"kind": self.kind, "verdict": self.names_a_winner, **_as_json(fields)}

    @property
    def hashed(self) -> dict[str, Any]:
        """The part of that which makes one game differ from another, as settings.py explains."""
        hashed = dict(self.stored)
        for key in dataclasses.fields(self):
            if "never" in key.metadata or (key.init and getattr(self, key.name) == key.default):
                del hashed[key.name]
                if "always" in key.metadata:
                    hashed[key.name] = _as_json(key.default)
        return hashed


def _as_json(value: Any) -> Any:
    """A named tuple is stored as a list, unless it has a `stored` of its own."""
    if hasattr(value, "stored"):
        value = value.stored()
    if isinstance(value, (list, tuple)):
        return [part if type(part) is int else _as_json(part) for part in value]
    if isinstance(value, dict):
        return {key: _as_json(part) for key, part in value.items()}
    return value
