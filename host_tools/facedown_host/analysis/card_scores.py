"""How far Trilemma's scores can go: a bound by counting cards, and a stacked deck that meets it."""

import itertools
from typing import Any

from facedown.rules.state import BOTH, NOBODY, A, B
from facedown.trilemma.cards import SUITS, payout_rank
from facedown.trilemma.prizes import EXCHANGES, TAKES
from facedown.trilemma.state import first_trilemma_state
from facedown_host.analysis.table import Cell
from facedown_host.model.explore import moves

_CELLS = [(a, b) for a in range(len(SUITS)) for b in range(len(SUITS))]
# How much each seat's score counts: (1, 0) is A's score, (-1, 0) its opposite, (1, 1) the sum.
Weights = tuple[int, int]


def most(rules: dict[str, Any], weights: Weights) -> tuple[int, bool]:
    """The most that a play was found to give, and whether no play can give more."""

    def weighed(scores: Any) -> int:
        return int(weights[A] * scores[A] + weights[B] * scores[B])

    sign = 1 if sum(weights) > 0 else -1
    first = max(_CELLS, key=lambda cell: weighed(rules["first"][cell[A]][cell[B]]))
    points = weighed(rules["first"][first[A]][first[B]])
    cards = rules["rounds"] * max(_cards_won(rules["second"][a][b], weights) for a, b in _CELLS)
    worths = sorted((max(0, sign * worth) for worth in rules["worth"]), reverse=True)
    bound = max(points, rules["rounds"] * points) + sum(worths[:cards])

    found = []
    for slot, second in itertools.product(range(len(SUITS)), _CELLS):
        found.append(weighed(_stacked_play(rules, first, second, slot, sign)))
        if found[-1] == bound:
            break
    return max(found), max(found) == bound


def _cards_won(actions: list[Any], weights: Weights) -> int:
    """At most, by the seats that count. A `who` past B is the higher card or the lower."""
    if all(weights):
        return sum(verb == TAKES for _, verb, _ in actions)
    seat = A if weights[A] else B
    winners = [who for who, verb, _ in actions if verb != EXCHANGES]
    by_rank = [who for who in winners if who > B]
    return winners.count(seat) + max(map(by_rank.count, by_rank), default=0)


def _stacked_play(rules: Any, first: Cell, second: Cell, slot: int, sign: int) -> Any:
    """The scores if both play the same suits every round, and `slot` gets the best payout card."""
    state: Any = first_trilemma_state(rules)
    face, worth = state.cards.face, state.cards.worth
    while state.actor != NOBODY:
        if state.step == "deal":
            seat = state.to_deal % 2
            held = [face[card][0] for card in state.hands[seat]]
            wanted = first[seat], second[seat]
            suit_of = {card: face[card][0] for card in state.deck}
            order = [(suit not in wanted, held.count(suit), card) for card, suit in suit_of.items()]
            move: tuple[str, ...] = (min(order)[-1],)
        elif state.step == "payout":
            ranked = sorted(moves(state), key=lambda move: sign * worth[payout_rank(move[0])])
            move = ranked[-1 if len(state.dealt) == slot else 0]
        elif state.actor == BOTH:
            suits = first if state.step == "first" else second
            move = tuple(
                next((card for card in hand if face[card][0] == suit), hand[0])
                for hand, suit in zip(state.hands, suits, strict=True)
            )
        else:
            move = moves(state)[-1]
        state = state.apply(move)[0]
    return state.chips
