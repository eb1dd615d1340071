"""What the players of a chip game are shown: a position as a View, and a move as a Report."""

from facedown.rules.compiled import NEXT, PAY, REASON, SHOWN
from facedown.rules.position import DRAW_GO, DRAW_ROLES, ChipPosition
from facedown.rules.scene import cards_of, chips_moved, numbers_of, payouts_of, piles_of, shares_of
from facedown.rules.state import BOTH, CHANCE, SEAT_NAMES, TABLE, A, B, Report, State, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.compiled import ChipRules
    from facedown.rules.state import Blanks, Line, Move, Pair, PayoutTable


def first_chip_state(rules: "ChipRules") -> "ChipState":
    node = DRAW_ROLES if rules["role_draws"] else rules["entry"][0]
    return ChipState(rules, 1, node, (rules["start"][A], rules["start"][B]), rules["bank"], A)


class ChipState(ChipPosition):
    def view(self, viewer: int) -> View:
        view = View(self)
        if self.node < 0:
            view.ending = self.ending
            return view
        view.roles = self.reorder(self.rules["roles"])
        view.opening = self.public_opening()
        view.seen = self.seen(viewer)
        self._add_table(view)
        if self.actor != CHANCE:
            self._add_choices(view)
        return view

    def payout_table(
        self,
        seat: int,
        viewer: int = TABLE,
        choices: "Sequence[str] | None" = None,
        limit: int = 0,
    ) -> "PayoutTable | None":
        return payouts_of(self, seat, viewer, choices, limit) if seat in self.movers() else None

    def apply(self, move: "Move") -> "tuple[State, Report]":
        self.check(move)
        after = self.child(move)
        report, rules = Report(self, after), self.rules
        if self.node == DRAW_ROLES:
            a, b = after.reorder(["role." + role for role in rules["roles"]])
            report.notes = (("line.roles", {"a": a, "b": b}),)
            return after, report
        if self.node == DRAW_GO:
            report.round_over = False  # the move before it said so
            return after, report
        at, costs = self.look_up(move)
        row = self.rows[at]
        events, shown = self.events + ((self.place, move),), self.shown | row[SHOWN]
        played = self._last_played(events if self.actor != CHANCE else ())
        report.round_over = row[NEXT] < 0
        report.costs = (costs[A], costs[B])
        report.chosen = tuple(self._last_played(events[-1:]))
        report.played = tuple([("choice." + choice, {}) if choice else None for choice in played])
        reasons: list[Line | None] = [None, None]
        for seat in (A, B):
            role = seat ^ self.first
            if row[REASON + role] >= 0:
                blanks = _reason_blanks(played[seat], played[1 - seat], row[PAY + role])
                reasons[seat] = ("reason." + rules["reasons"][row[REASON + role]], blanks)
        report.reasons = tuple(reasons)
        report.cuts = tuple([self.cut(s, row, costs[s], after.chips[s]) for s in (A, B)])
        turned = shown & ~self.shown
        report.notes = tuple(
            [self._deal_line(*event) for event in events if turned >> event[0] & 1]
        )
        report.cards = cards_of(self, events, shown)
        report.piles, report.transfers = chips_moved(self, after, row, costs)
        return after, report

    def _add_table(self, view: View) -> None:
        view.piles = piles_of(self)
        view.cards = cards_of(self, self.events, self.shown)
        drawn = [pile.name for pile in view.piles]
        facts: list[Line] = []
        for name, key, value in numbers_of(self):
            facts.append((key, {"value": value}))
            if name not in drawn:
                view.counters += (facts[-1],)
        for (place, move), (step, known) in zip(self.events, view.seen):
            actor = self.seat_of(self.rules["steps"][place]["mover"])
            if actor < BOTH:
                facts.append(
                    ("line.moved", {"who": SEAT_NAMES[actor], "value": "choice." + move[0]})
                )
                if step not in self.rules["hints"].get("splits", ()):
                    view.moves += ((actor, ("choice." + move[0], {})),)
            elif self.shown >> place & 1:
                facts.append(self._deal_line(place, move))
            elif isinstance(known, str):
                view.secrets += (("own." + step, {"value": "card." + known}),)
        view.facts = tuple(facts)

    def _add_choices(self, view: View) -> None:
        hints, ids = self.rules["hints"], self.reorder(self.spec["choices"])
        typed = self.reorder(self.spec.get("typed", (False, False)))
        keys = [() if typed[seat] else ids[seat] for seat in (A, B)]
        view.amounts = tuple([ids[seat] if typed[seat] else () for seat in (A, B)])
        view.legend = tuple([tuple([(c, ("choice." + c, {})) for c in own]) for own in keys])
        barred: list[tuple[str, ...]] = [(), ()]
        for seat in (A, B):
            bits, own = self.illegal(seat), ids[seat]
            if bits:
                barred[seat] = tuple([own[at] for at in range(len(own)) if bits >> at & 1])
        view.barred = tuple(barred)
        if self.step in hints.get("splits", ()):
            view.shares = self._shares
        if self.step in hints.get("asks", ()):
            first, second = self.reorder(["step." + self.step + role for role in (".a", ".b")])
            view.questions = (first, second)

    def _shares(self, choice: str) -> "Pair":
        return shares_of(self, choice)

    def _last_played(self, events: "Sequence[tuple[int, Move]]") -> "list[str | None]":
        """Each seat's latest choice among `events`."""
        played: list[str | None] = [None, None]
        for place, move in events:
            actor = self.seat_of(self.rules["steps"][place]["mover"])
            if actor == BOTH:
                played = list(move)
            elif actor != CHANCE:
                played[actor] = move[0]
        return played

    def _deal_line(self, place: int, cards: "Move") -> "Line":
        names = ("value",) if len(cards) == 1 else ("a", "b")
        blanks = {name: "card." + card for name, card in zip(names, cards)}
        if "owner" in self.rules["steps"][place]:
            blanks["who"] = SEAT_NAMES[self.holders(place, cards)[0]]
        return "deal." + self.rules["steps"][place]["id"], blanks


def _reason_blanks(mine: "str | None", theirs: "str | None", pay: int) -> "Blanks":
    is_sum = mine and theirs and (mine.lstrip("-") + theirs.lstrip("-")).isdigit()
    return {
        "pay": pay,
        "mine": "choice." + mine if mine else "-",
        "theirs": "choice." + theirs if theirs else "-",
        "total": int(mine or 0) + int(theirs or 0) if is_sum else "-",
    }
