"""What Trilemma's tables tell a bot, from its view alone. Compare bots/lookahead.py."""

from facedown.rules.state import A, View
from facedown.trilemma.cards import KEEP, SUITS, CardSet, payout_rank
from facedown.trilemma.prizes import STEALS, Prizes, actions_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.bots.lookahead import Habits, Thinking
    from facedown.trilemma.cards import TrilemmaRules
    from facedown.trilemma.prizes import Action


class TrilemmaLookahead:
    sign = 1

    def __init__(self, rules: "TrilemmaRules", for_lead: bool) -> None:
        self.cards = CardSet(rules)
        self.for_lead = for_lead

    def role(self, view: View, seat: int) -> int:
        return seat

    def values(
        self, view: View, seat: int, ids: "Sequence[str]", habits: "Habits", _: object
    ) -> "Thinking[list[int]]":
        if view.groups:
            values = [0] * len(ids)
            pay = self._first if view.step == "first" else self._second
            for theirs, weight in enumerate(habits(view.step, None, SUITS)):
                for at, mine in enumerate(ids if weight else ()):
                    values[at] += weight * pay(view, seat, SUITS.index(mine), theirs)
                    yield
            return values
        if view.step == "scenario":
            return [0] * len(ids)
        worth = self.cards.worth
        sign = -1 if view.step == "give" else 1
        # An exchange is made only for a card worth more than the cheapest that could be given.
        cheapest = min([worth[rank] for rank in view.won[seat]] or [0])
        return [2 * cheapest + 1 if c == KEEP else 2 * sign * worth[payout_rank(c)] for c in ids]

    def _first(self, view: View, seat: int, mine: int, theirs: int) -> int:
        row, column = (mine, theirs) if seat == A else (theirs, mine)
        cell = self.cards.rules["first"][row][column]
        return cell[seat] - self.for_lead * cell[1 - seat]

    def _second(self, view: View, seat: int, mine: int, theirs: int) -> int:
        """In hundredths. Within a suit, the other is as likely to hold one card as another."""
        suits = (mine, theirs) if seat == A else (theirs, mine)
        if_higher = self._gain(view, seat, actions_for(self.cards, suits, seat))
        held = view.groups[SUITS[mine]]
        unseen = self.cards.rules["suits"][mine] - len(held)
        if mine != theirs or not unseen:
            return 100 * if_higher
        percent = 100 * (self.cards.face[held[0][0]][1] - len(held)) // unseen
        if_lower = self._gain(view, seat, actions_for(self.cards, suits, 1 - seat))
        return percent * if_higher + (100 - percent) * if_lower

    def _gain(self, view: View, seat: int, actions: "tuple[Action, ...]") -> int:
        """If each pick is of the best card, and an unseen face-down card is a middling one."""
        cards, piles = self.cards, view.won
        dealt = [payout_rank(card) for card in dict(view.seen)["payout"] or ()]
        if len(dealt) < len(SUITS):
            gone = piles[0] + piles[1] + tuple(dealt)
            left = [rank for rank in cards.payouts if rank not in gone]
            dealt.append(left[len(left) // 2])
        prizes = Prizes(cards, dealt, piles)
        actions = prizes.run(actions)
        while actions:
            picker, verb, _ = actions[0]
            best = max([(cards.worth[rank], rank) for rank in prizes.piles[1 - picker]])
            if verb == STEALS:
                prizes.steal(picker, best[1])
            else:
                worst = min([(cards.worth[rank], rank) for rank in prizes.piles[picker]])
                if worst[0] < best[0]:
                    prizes.exchange(picker, best[1], worst[1])
            actions = prizes.run(actions[1:])
        gains = [cards.value(after) - cards.value(pile) for after, pile in zip(prizes.piles, piles)]
        return gains[seat] - self.for_lead * gains[1 - seat]
