"""What is exact in Trilemma: its first table, and the scores that it can end on.

A score is bounded by counting cards. The bound is exact if play with a stacked deck meets it.
"""

import itertools
from collections.abc import Sequence
from typing import Any

from facedown.rules.state import BOTH, NOBODY, A, B
from facedown.trilemma.cards import SUITS, payout_rank
from facedown.trilemma.prizes import EXCHANGES, HIGHER, LOWER, TAKES
from facedown_host.analysis.scores import BestTotal, ScoreRange
from facedown_host.analysis.table import Cell, Table
from facedown_host.model.explore import moves
from facedown_host.model.trilemma import FIRST_STEP, SUIT_PAIRS, Action, TrilemmaRules

# How much each seat's score counts: (1, 0) is A's score, (-1, 0) its opposite, (1, 1) the sum.
Weights = tuple[int, int]


def first_table(rules: TrilemmaRules) -> Table:
    return Table((SUITS, SUITS), tuple(tuple(cell.points for cell in row) for row in rules.first))


def score_range(rules: TrilemmaRules) -> ScoreRange:
    ends = [_most(rules, weights) for weights in ((-1, 0), (0, -1), (1, 0), (0, 1))]
    (low, _), (high, _) = max(ends[:2]), max(ends[2:])
    return ScoreRange(-low, high, all(exact for _, exact in ends))


def best_together(rules: TrilemmaRules) -> BestTotal:
    return BestTotal(*_most(rules, (1, 1)))


def _most(rules: TrilemmaRules, weights: Weights) -> tuple[int, bool]:
    """The best weighted score that a play was found to give, and whether none can give more."""

    def weighed(scores: Any) -> int:
        return int(weights[A] * scores[A] + weights[B] * scores[B])

    sign = 1 if sum(weights) > 0 else -1
    first = max(SUIT_PAIRS, key=lambda cell: weighed(rules.first[cell[A]][cell[B]].points))
    points = weighed(rules.first[first[A]][first[B]].points)
    cards = rules.rounds * max(_cards_won(rules.second[a][b], weights) for a, b in SUIT_PAIRS)
    worths = sorted((max(0, sign * worth) for worth in rules.worth), reverse=True)
    bound = max(points, rules.rounds * points) + sum(worths[:cards])

    found = []
    for slot, second in itertools.product(range(len(SUITS)), SUIT_PAIRS):
        found.append(weighed(_stacked_play(rules, first, second, slot, sign)))
        if found[-1] == bound:
            break
    return max(found), max(found) == bound


def _cards_won(actions: Sequence[Action], weights: Weights) -> int:
    """The most prize cards that `actions` can win for the seats that count."""
    if all(weights):
        return sum(verb == TAKES for _, verb, _ in actions)
    seat = A if weights[A] else B
    winners = [who for who, verb, _ in actions if verb != EXCHANGES]
    by_rank = [who for who in winners if who in (HIGHER, LOWER)]
    return winners.count(seat) + max(map(by_rank.count, by_rank), default=0)


def _stacked_play(rules: TrilemmaRules, first: Cell, second: Cell, slot: int, sign: int) -> Any:
    """The scores if both play the same suits every round, and `slot` gets the best payout card."""
    state: Any = rules.first_state()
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
            suits = first if state.step == FIRST_STEP else second
            move = tuple(
                next((card for card in hand if face[card][0] == suit), hand[0])
                for hand, suit in zip(state.hands, suits, strict=True)
            )
        else:
            move = moves(state)[-1]
        state = state.apply(move)[0]
    return state.chips
