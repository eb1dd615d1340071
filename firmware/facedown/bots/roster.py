"""Which bots a game has, by name. An edition is as store/editions.py reads it."""

from facedown.bots.cooperation import find_cooperation
from facedown.bots.strategies import (
    Always,
    BestResponse,
    Equilibrium,
    Grudger,
    RandomBot,
    Reciprocal,
    TitForTat,
    WinStayLoseShift,
)
from facedown.rules.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from facedown.bots.cooperation import Cooperation
    from facedown.bots.strategies import Lookahead
    from facedown.rules.state import Below
    from facedown.rules.words import Text

    Edition = Mapping[str, Any]

ALWAYS = "always:"
RECIPROCAL = ("tit-for-tat", "grudger", "win-stay-lose-shift")
_MOST_LISTED = 10
_CLASSES: "dict[str, type[RandomBot]]" = {
    "random": RandomBot,
    "best-response": BestResponse,
    "equilibrium": Equilibrium,
    "tit-for-tat": TitForTat,
    "grudger": Grudger,
    "win-stay-lose-shift": WinStayLoseShift,
}


def playable(edition: "Edition", seat: "int | None" = None, few: bool = False) -> "list[str]":
    """The bots that can take `seat`; with None, one seat or the other.

    With `few`, a long range of amounts has an `always` bot for only its ends and its middle.
    """
    names = ["best-response", "random"]
    if edition["theory"].get("strategy"):
        names.append("equilibrium")
    if cooperation_in(edition):
        names += RECIPROCAL
    listed = set()
    for ids in _lookahead(edition).choices(seat):
        if few and len(ids) > _MOST_LISTED and ids[0].isdigit():
            ids = ids[0], ids[len(ids) // 2], ids[len(ids) - 1]
        for choice in ids:
            if choice not in listed:
                listed.add(choice)
                names.append(ALWAYS + choice)
    return names


def offered(edition: "Edition", seat: "int | None" = None) -> "list[str]":
    """Those worth listing: in a single round there is nothing to answer."""
    single = edition["rules"]["rounds"] == 1
    return [name for name in playable(edition, seat, True) if not (single and name in RECIPROCAL)]


def bot_title(name: str, text: "Text") -> str:
    if name.startswith(ALWAYS):
        choice = name[len(ALWAYS) :]
        return say(text, ("bot.always", {"choice": text.get("choice." + choice, choice)}))
    return text.get("bot." + name, name)


def make_bot(name: str, edition: "Edition", seat: int, below: "Below") -> RandomBot:
    """`name` is one of `playable`."""
    bot = _CLASSES.get(name, Always)(_lookahead(edition), seat, below)
    if isinstance(bot, Reciprocal):
        cooperation = cooperation_in(edition)
        assert cooperation
        bot.cooperation = cooperation
    elif isinstance(bot, Always):
        bot.choice = name[len(ALWAYS) :]
    elif isinstance(bot, Equilibrium):
        bot.strategy, bot.theory = edition["theory"]["strategy"], edition["theory"]
    return bot


def cooperation_in(edition: "Edition") -> "Cooperation | None":
    """None where cooperating means nothing, as when the players take turns."""
    if "cooperation" in edition["theory"]:
        return edition["theory"]["cooperation"] or None
    rules, lookahead = edition["rules"], _lookahead(edition)
    payoffs = lookahead.payoffs()
    found = find_cooperation(payoffs, lookahead.sign, rules["cooperative"]) if payoffs else None
    # Where roles swap, a remembered choice must mean the same in both.
    return None if found and rules.get("alternate") and not found["can_copy"] else found


def _lookahead(edition: "Edition") -> "Lookahead":
    # Each is imported here, so that no game pays for another kind in memory.
    if edition["rules"]["kind"] == "trilemma":
        from facedown.bots.cards import TrilemmaLookahead

        return TrilemmaLookahead(edition["rules"])
    from facedown.bots.lookahead import ChipLookahead

    return ChipLookahead(edition["rules"])
