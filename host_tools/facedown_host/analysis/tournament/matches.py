"""Who may enter, one match, and the round robin."""

import itertools
import random
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from facedown.bots.roster import ALWAYS, RECIPROCAL, can_play, make_bot, offered
from facedown.bots.strategies import RandomBot
from facedown.rules.state import CHANCE, NOBODY, A, B, Report, State, draw
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.tournament.memo import Chance, MemoisedGame
from facedown_host.common.errors import UserError
from facedown_host.common.wording import suggestion
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import Move
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

# What bots read of an edition. Unlike a device's, it may have fractions and many choices.
BotEdition = dict[str, Any]
_TWIN = "#"  # a bot entered twice is `random` and `random#2`


@dataclass(frozen=True)
class Match:
    a: str
    b: str
    chips: tuple[Number, Number]
    rounds: int


def read_entrants(listed: str, edition: BotEdition, source: str) -> list[str]:
    """The entrants that `listed`, the text after --bots, names."""
    known = offered(edition)
    names = [name.replace(" ", "").lower() for name in listed.split(",") if name.strip()]
    for name in names:
        if can_play(name, edition):
            continue
        if name in RECIPROCAL:
            problem = "needs a game of one secret choice a round, in which cooperating can pay"
        elif name.startswith(ALWAYS):
            problem = f"names no choice of {source}"
        else:
            problem = f"is not a bot for {source}"
        hint = "" if name in RECIPROCAL else suggestion(name, known)
        raise UserError(f"--bots: {name} {problem}.{hint} Choose from: {', '.join(known)}.")
    if len(names) < 2:
        raise UserError(f"--bots: name two or more, with commas, as in {known[0]},{known[1]}.")
    entered: Counter[str] = Counter()
    entrants = []
    for name in names:
        entered[name] += 1
        entrants.append(name if entered[name] == 1 else f"{name}{_TWIN}{entered[name]}")
    return entrants


def reports(
    game: Game,
    edition: BotEdition,
    names: Sequence[str],
    rng: random.Random,
    chance: Chance | None = None,
) -> Iterator[Report]:
    """One play, event by event. A bot is given its own seat's view and nothing else."""
    bots, state = _bots(edition, names, rng), game.start()
    while state.actor != NOBODY:
        if state.actor == CHANCE:
            move = chance(state) if chance else draw(state, rng.randrange)
        else:
            move = tuple(
                bots[s].choose(state.view(s), state.legal_actions(s)) for s in state.movers()
            )
        state, report = state.apply(move)
        for bot in bots:
            bot.observe(report)
        yield report


def pairings(entrants: Sequence[str], both_seats: bool = False) -> list[tuple[str, str]]:
    """Each pair with the earlier as A and, with `both_seats`, the other way round too."""
    return list((itertools.permutations if both_seats else itertools.combinations)(entrants, 2))


def round_robin(
    game: Game, edition: BotEdition, pairs: Sequence[tuple[str, str]], seed: int, plays: int = 1
) -> Iterator[Match]:
    memo = None
    if isinstance(game.rules, ChipRules) and not limits_in_force(game.rules):
        planned = [len(edition["theory"].get(aim, ())) for aim in ("strategy", "lead")]
        memo = MemoisedGame(game.rules, max(planned))
    for a, b in pairs:
        # A stream for each pair, so that one more entrant changes no other match.
        rng = random.Random(f"{seed} {a} {b}")
        names = [entrant.partition(_TWIN)[0] for entrant in (a, b)]
        # Where chance ends the game, every pair draws the same lengths: else luck would rank them.
        lengths = random.Random(seed) if game.rules.ends_by_chance else rng
        chance = partial(_draw, rng, lengths)
        for _ in range(plays):
            if memo:
                yield Match(a, b, *memo.play(_bots(edition, names, rng), chance))
            else:
                (last,) = deque(reports(game, edition, names, rng, chance), maxlen=1)
                yield Match(a, b, (last.chips[A], last.chips[B]), last.round)


def _draw(cards: random.Random, lengths: random.Random, state: State) -> Move:
    return draw(state, (lengths if state.step == "continue" else cards).randrange)


def _bots(edition: BotEdition, names: Sequence[str], rng: random.Random) -> list[RandomBot]:
    return [make_bot(names[seat], edition, seat, rng.randrange) for seat in (A, B)]
