"""Who plays whom, and on which side. Players are numbers, and BOT makes an odd class even."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence

BOT = 0
Pair = tuple[int, int]
Cost = Callable[[int, int], int]  # what is wrong with pairing two players; 0 if nothing is

# Starting afresh finds a way out of a corner in a small class, and a large one needs none.
_MOST_PAIRS_TRIED = 100_000
_MOST_STARTS = 200


def match(players: Iterable[int], cost: Cost, seed: str, turn: int) -> list[Pair]:
    """Pairs everybody at the least cost that it can find. The same arguments give the same pairs.

    It starts from that turn of a round robin, so while the same players come, none meets another
    twice until all have met. Swapping partners mends what comings and goings have spoilt.
    """
    ring = sorted(players)
    ring += [BOT] * (len(ring) % 2)
    chance = random.Random(seed)
    chance.shuffle(ring)
    # If that turn will not do, as when its odd one was odd just now, the next is as good.
    turns = _round_robin(ring, turn), _round_robin(ring, turn + 1)
    best = _improved(min(turns, key=lambda pairs: _total(pairs, cost)), cost)
    for _ in range(min(_MOST_STARTS, _MOST_PAIRS_TRIED // (len(ring) ** 2 + 1))):
        if not _total(best, cost):
            break
        chance.shuffle(ring)
        best = min(best, _improved(_round_robin(ring, turn), cost), key=lambda p: _total(p, cost))
    return best


def _round_robin(ring: Sequence[int], turn: int) -> list[Pair]:
    """The circle method: one player stays put, and the rest move round by a place each turn."""
    if not ring:
        return []
    fixed, *others = ring
    turn %= len(others)
    circle = [fixed, *others[turn:], *others[:turn]]
    return [(circle[at], circle[-1 - at]) for at in range(len(circle) // 2)]


def _total(pairs: Iterable[Pair], cost: Cost) -> int:
    return sum(cost(*pair) for pair in pairs)


def _improved(pairs: list[Pair], cost: Cost) -> list[Pair]:
    """Each pair that has a cost swaps partners with any other pair, if the two then cost less."""
    costs = [cost(*pair) for pair in pairs]
    for at in range(len(pairs)):
        for other in range(len(pairs)):
            if not costs[at]:
                break
            (a, b), (c, d) = pairs[at], pairs[other]
            for one, two in (((a, c), (b, d)), ((a, d), (b, c))) if other != at else ():
                if cost(*one) + cost(*two) < costs[at] + costs[other]:
                    pairs[at], pairs[other] = one, two
                    costs[at], costs[other] = cost(*one), cost(*two)
    return pairs


def seated(pairs: Sequence[Pair], following: Sequence[Pair], lead: Mapping[int, int]) -> list[Pair]:
    """Each pair as (A, B). `lead` is how many more times each player has been A than B.

    Whoever has been A less often is A. Between equals, it is settled so that each of the pairs
    `following` has one who was A and one who was B, and all are level again after those.
    """
    now, then = (dict([*own, *((b, a) for a, b in own)]) for own in (pairs, following))
    first: set[int] = set()
    settled: set[int] = set()
    for player in now:
        while player in now and player not in settled:  # round a loop of this turn's and the next's
            first.add(player)
            settled |= {player, now[player]}
            player = then.get(now[player], -1)

    def order(player: int) -> tuple[int, bool]:
        return lead.get(player, 0), player not in first

    return [(a, b) if order(a) < order(b) else (b, a) for a, b in pairs]
