"""Teaching a game: its goal, its rules and its payouts."""

from facedown.play.game import Rules
from facedown.ui.reading import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.rules.state import State
    from facedown.ui.console import Console, Flow


def teach(console: "Console", game: "LoadedGame", state: "State", may_leave: bool = True) -> "Flow":
    rules = Rules(console, game, "start")
    rules.may_leave = may_leave
    return (yield rules)


def introduce(console: "Console", game: "LoadedGame", state: "State", heading: str) -> "Flow":
    yield Rules(console, game, "start")


def show_payouts(console: "Console", game: "LoadedGame") -> "Flow":
    yield Reading(console, game.payout_pages(1))
