"""Which bots a game has, by name. An edition is as store/editions.py reads it."""

from facedown.rules.state import BOTH, A, B
from facedown.rules.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from facedown.bots.strategies import Lookahead, RandomBot
    from facedown.rules.state import Below
    from facedown.rules.words import Text

    Edition = Mapping[str, Any]

MYSTERY = "mystery"
OPPONENTS = ("easy", "hard", MYSTERY)  # every game has these, in either seat
RECIPROCAL = ("tit-for-tat", "grudger", "win-stay-lose-shift")
ALWAYS = "always:"
_MOST_LISTED = 10


def offered(edition: "Edition", seat: "int | None" = None) -> "list[str]":
    """The bots to list for `seat`; with None, for one seat or the other."""
    return list(OPPONENTS) + strategies(edition, seat)


def strategies(edition: "Edition", seat: "int | None" = None) -> "list[str]":
    """The named ones. A long range has an `always` bot for only its ends and its middle."""
    names = ["best-response", "random"]
    if "strategy" in edition["theory"]:
        names.append("equilibrium")
    # In a single round there is nothing to answer.
    if edition["theory"].get("cooperation") and edition["rules"]["rounds"] != 1:
        names += RECIPROCAL
    for ids, is_range in _choices(edition["rules"], seat):
        if is_range and len(ids) > _MOST_LISTED:
            ids = ids[0], ids[len(ids) // 2], ids[len(ids) - 1]
        names += [ALWAYS + choice for choice in ids if ALWAYS + choice not in names]
    return names


def can_play(name: str, edition: "Edition", seat: "int | None" = None) -> bool:
    name = unmasked(name) or name
    if name.startswith(ALWAYS):
        return any(name[len(ALWAYS) :] in ids for ids, _ in _choices(edition["rules"], seat))
    if name in RECIPROCAL:
        return bool(edition["theory"].get("cooperation"))
    return name in offered(edition, seat)


def cast(name: str, edition: "Edition", seat: int, below: "Below") -> str:
    """The name to save with a new play. A mystery draws a strategy, as in `mystery:grudger`."""
    if not name.startswith(MYSTERY):
        return name
    # The `always` bots share one chance, or most mysteries would be solved by the second round.
    names = strategies(edition, seat)
    others = [name for name in names if not name.startswith(ALWAYS)]
    place = below(len(others) + (len(names) > len(others)))
    if place == len(others):
        place += below(len(names) - place)
    return MYSTERY + ":" + names[place]


def unmasked(name: str) -> str:
    """The strategy behind a mystery, to be named once the play is over. Empty for other bots."""
    return name[len(MYSTERY) + 1 :] if name.startswith(MYSTERY) else ""


def bot_title(name: str, text: "Text") -> str:
    """It keeps a mystery's secret."""
    kind, _, choice = name.partition(":")
    if name.startswith(ALWAYS):
        return say(text, ("bot.always", {"choice": text.get("choice." + choice, choice)}))
    return text.get("bot." + kind, kind)


def make_bot(name: str, edition: "Edition", seat: int, below: "Below") -> "RandomBot":
    """`name` is one that `can_play`. A mystery that has not been `cast` is cast now."""
    # Only now, so that a device can drop this file and keep the bot.
    from facedown.bots.strategies import Always, BestResponse, Easy, Equilibrium, RandomBot

    if name == MYSTERY:
        name = cast(name, edition, seat, below)
    name, theory = unmasked(name) or name, edition["theory"]
    given = _lookahead(edition["rules"], name == "hard"), seat, below
    if name in ("equilibrium", "hard"):
        solved = Equilibrium(*given)
        # Where the two strategies are the same, as in Nim, only one is stored.
        solved.follow(theory, "lead" if name == "hard" and "lead" in theory else "strategy")
        return solved
    if name in RECIPROCAL:
        from facedown.bots.reciprocal import Reciprocal

        answering = Reciprocal(*given)
        answering.name, answering.cooperation = name, theory["cooperation"]
        return answering
    if name.startswith(ALWAYS):
        stubborn = Always(*given)
        stubborn.choice = name[len(ALWAYS) :]
        return stubborn
    return {"easy": Easy, "best-response": BestResponse, "random": RandomBot}[name](*given)


def _choices(rules: "Any", seat: "int | None") -> "list[tuple[Sequence[str], bool]]":
    """Each set of ids that `seat` may choose from, and whether it is a range of amounts."""
    if rules["kind"] == "trilemma":
        from facedown.trilemma.cards import SUITS

        return [(SUITS, False)]
    roles = (A, B) if seat is None or rules["role_draws"] or rules["alternate"] else (seat,)
    return [
        (step["choices"][role], "typed" in step and step["typed"][role])
        for step in rules["steps"]
        for role in roles
        if step["mover"] <= BOTH
    ]


def _lookahead(rules: "Any", for_lead: bool) -> "Lookahead":
    # Each is imported here, so that no game pays for another kind in memory.
    if rules["kind"] == "trilemma":
        from facedown.bots.cards import TrilemmaLookahead

        return TrilemmaLookahead(rules, for_lead)
    from facedown.bots.lookahead import ChipLookahead

    return ChipLookahead(rules, for_lead)
