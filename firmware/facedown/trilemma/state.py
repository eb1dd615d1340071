"""Prisoner's Trilemma as a State. Chance deals one card at a time, so decks need no order.

A round's steps: `deal` (to the hands), `scenario`, `first` (a card each, for points), `payout`
(three are dealt), `second` (a card each, for those), and perhaps `steal`, or `take` and `give`.
"""

from facedown.rules.state import BOTH, CHANCE, NOBODY, A, B, Report, State, View
from facedown.trilemma.cards import KEEP, SUITS, CardSet, payout_rank, without
from facedown.trilemma.position import TrilemmaPosition
from facedown.trilemma.prizes import FACE_DOWN, HIDDEN, STEALS, Prizes, actions_for
from facedown.trilemma.view import offer_notes, scenario_notes, trilemma_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.state import Line, Move
    from facedown.trilemma.cards import TrilemmaRules
    from facedown.trilemma.prizes import Action

    Notes = tuple[Line, ...]


def first_trilemma_state(rules: "TrilemmaRules") -> "TrilemmaState":
    cards = CardSet(rules)
    state = TrilemmaState(cards)
    state.deck, state.payout_deck = cards.deck, cards.payouts
    state.begin_round(1, rules["hand"] + rules["draw"])
    return state


class TrilemmaReport(Report):
    def __init__(self, before: TrilemmaPosition, after: TrilemmaPosition) -> None:
        super().__init__(before, after)
        self.won_before, self.won = before.piles, after.piles
        self.peeks = after.peeks
        # The ranks of the prizes on the table, by suit. One that has been taken is 0.
        self.prizes, self.prizes_after = [
            state.dealt[:FACE_DOWN] + tuple([rank and HIDDEN for rank in state.dealt[FACE_DOWN:]])
            for state in (before, after)
        ]


class TrilemmaState(TrilemmaPosition):
    """`apply` changes a copy. The methods that assign are only ever called on that copy."""

    def view(self, viewer: int) -> View:
        return trilemma_view(self, viewer)

    def apply(self, move: "Move") -> "tuple[State, Report]":
        self.check(move)
        after = TrilemmaState(self.cards)
        for name, value in self.__dict__.items():
            setattr(after, name, value)
        after.deeds = ((), ())
        notes = getattr(after, "_on_" + self.step)(*move)
        if self.actor != CHANCE:
            a, b = [after.points[seat] + self.cards.value(after.piles[seat]) for seat in (A, B)]
            after.chips = a, b

        report = TrilemmaReport(self, after)
        report.notes = tuple(notes)
        if self.actor == BOTH:
            report.chosen = tuple([SUITS[self.cards.face[card][0]] for card in move])
            report.played = tuple([self.cards.option[card][1] for card in move])
            report.reasons = tuple([self._reason(move, seat, after) for seat in (A, B)])
        elif self.actor != CHANCE:
            report.chosen = (move[0], None) if self.actor == A else (None, move[0])
            report.reasons = tuple([_deeds("deeds", own) if own else None for own in after.deeds])
        return after, report

    def _reason(self, move: "Move", seat: int, after: "TrilemmaState") -> "Line":
        mine, theirs = self.cards.face[move[seat]], self.cards.face[move[1 - seat]]
        if self.step == "second":
            if mine[0] == theirs[0] and self.cards.rules["ranked"][mine[0]]:
                return _deeds("higher" if mine > theirs else "lower", after.deeds[seat])
            return _deeds("deeds", after.deeds[seat])
        reason = "peek" if after.peeks[seat] else "same" if mine[0] == theirs[0] else "different"
        suits = {"mine": "choice." + SUITS[mine[0]], "theirs": "choice." + SUITS[theirs[0]]}
        return "reason." + reason, suits

    # Each _on_<step> makes that step's move, and returns the notes for its report.

    def _on_deal(self, card: str) -> "Notes":
        a, b = self.hands
        self.deck = without(self.deck, card)
        if self.to_deal % 2:
            self.hands = a, self.cards.add(b, card)
        else:
            self.hands = self.cards.add(a, card), b
        self.to_deal -= 1
        self._deal_next()
        return ()

    def _on_scenario(self, name: str) -> "Notes":
        if self.actor == CHANCE:
            self.unplayed = without(self.unplayed, name)
        self.scenario, self.reading = name, scenario_notes(name)
        self.actor, self.step = BOTH, "first"
        return self.reading

    def _on_first(self, a: str, b: str) -> "Notes":
        row, column = self._play(a, b)
        cell = self.cards.rules["first"][row][column]
        self.points = self.points[A] + cell[A], self.points[B] + cell[B]
        self.peeks = cell[2], cell[3]
        self._pay_out_next()
        return ()

    def _on_payout(self, card: str) -> "Notes":
        rank = payout_rank(card)
        self.payout_deck = without(self.payout_deck, rank)
        self.dealt += (rank,)
        self._pay_out_next()
        return offer_notes(self) if self.actor == BOTH else ()

    def _on_second(self, a: str, b: str) -> "Notes":
        higher = A if self.cards.face[a] > self.cards.face[b] else B
        return self._settle(self._prizes(), actions_for(self.cards, self._play(a, b), higher))

    def _on_steal(self, card: str) -> "Notes":
        prizes = self._prizes()
        prizes.steal(self.actor, payout_rank(card))
        return self._settle(prizes, self.actions[1:])

    def _on_take(self, card: str) -> "Notes":
        if card != KEEP:
            self.taking, self.step = payout_rank(card), "give"
            return ()
        prizes = self._prizes()
        prizes.note("exchanges.declined", self.actor)
        return self._settle(prizes, self.actions[1:])

    def _on_give(self, card: str) -> "Notes":
        prizes = self._prizes()
        prizes.exchange(self.actor, self.taking, payout_rank(card))
        self.taking = 0
        return self._settle(prizes, self.actions[1:])

    def begin_round(self, number: int, cards_each: int) -> None:
        self.round, self.to_deal = number, 2 * cards_each
        self._deal_next()

    def _deal_next(self) -> None:
        if self.to_deal:
            self.actor, self.step = CHANCE, "deal"
            if not self.deck:
                self.deck, self.discards = self.discards, ()
        elif not self.cards.scenarios:
            self.actor, self.step = BOTH, "first"
        elif self.cards.rules["players_pick"]:
            self.actor, self.step = (A if self.round % 2 else B), "scenario"
        else:
            self.actor, self.step = CHANCE, "scenario"
            self.unplayed = self.unplayed or self.cards.scenarios

    def _pay_out_next(self) -> None:
        if len(self.dealt) == len(SUITS):
            self.actor, self.step = BOTH, "second"
            return
        self.actor, self.step = CHANCE, "payout"
        if not self.payout_deck:
            self.payout_deck, self.payout_discards = self.payout_discards, ()

    def _play(self, a: str, b: str) -> "tuple[int, int]":
        """Discards the two cards, and returns their suits."""
        self.hands = without(self.hands[A], a), without(self.hands[B], b)
        self.discards = self.cards.add(self.cards.add(self.discards, a), b)
        return self.cards.face[a][0], self.cards.face[b][0]

    def _prizes(self) -> Prizes:
        return Prizes(self.cards, self.dealt, self.piles)

    def _settle(self, prizes: Prizes, actions: "tuple[Action, ...]") -> "Notes":
        self.actions, self.deeds = prizes.run(actions), prizes.deeds
        self.dealt, self.piles = tuple(prizes.dealt), tuple(prizes.piles)
        if self.actions:
            self.actor, verb, _ = self.actions[0]
            self.step = "steal" if verb == STEALS else "take"
            return ()

        unclaimed = tuple([rank for rank in self.dealt if rank])
        self.payout_discards = tuple(sorted(self.payout_discards + unclaimed))
        self.scenario, self.reading, self.peeks, self.dealt = "", (), (False, False), ()
        rules = self.cards.rules
        if self.round == rules["rounds"]:
            self.actor, self.step = NOBODY, ""
        elif len(self.payout_deck) + len(self.payout_discards) < len(SUITS):
            self.actor, self.step = NOBODY, ""
            return (("line.run_out", {}),)
        else:
            self.begin_round(self.round + 1, rules["draw"])
        return ()


def _deeds(reason: str, deeds: "Sequence[Line]") -> "Line":
    return "reason." + reason, {"deeds": deeds or "moved.nothing"}
