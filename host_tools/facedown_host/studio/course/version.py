"""A game in one set of words, frozen, so that no later edit changes a play that is under way."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from facedown.bots.roster import offered
from facedown.store.editions import edition_name
from facedown_host.compiler.edition import phone_edition
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game

# The most like a reasonable partner first. Every game has the last.
_STAND_INS = ("tit-for-tat", "equilibrium", "best-response")


@dataclass
class Version:
    data: bytes = field(repr=False)  # an edition, as the log keeps it
    team: str = ""  # the team whose study it is in, if any
    device: str = ""  # what that team's workbook calls its table

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process is sent the bytes alone, and reads them if it has to."""
        return Version, (self.data, self.team, self.device)

    @cached_property
    def name(self) -> str:
        return edition_name(self.data)

    @cached_property
    def edition(self) -> dict[str, Any]:
        return read_edition(self.name, self.data)

    @cached_property
    def game(self) -> Game:
        return Game.from_edition(self.edition, self.name)

    @cached_property
    def _bots(self) -> list[list[str]]:
        return [offered(self.edition, seat) for seat in (0, 1)]

    def bots(self, seat: int) -> list[str]:
        return self._bots[seat]

    def stand_in(self, seat: int) -> str:
        return next(name for name in _STAND_INS if name in self.bots(seat))


def make_version(game: Game, team: str = "", device: str = "") -> Version:
    """This solves the game for its bots, which can take seconds."""
    return Version(phone_edition(game).data, team, device)
