"""What the players of a chip game are shown: a position as a View, and a move as a Report."""

from facedown.rules.compiled import PAY, REASON, SHOWN
from facedown.rules.position import DRAW_ROLES, ChipPosition
from facedown.rules.state import BOTH, CHANCE, SEAT_NAMES, A, B, Report, State, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.compiled import ChipRules
    from facedown.rules.state import Blanks, Line, Move


def first_chip_state(rules: "ChipRules") -> "ChipState":
    node = DRAW_ROLES if rules["role_draws"] else rules["entry"][0]
    return ChipState(rules, 1, node, (rules["start"][A], rules["start"][B]), rules["bank"], A)


class ChipState(ChipPosition):
    def view(self, viewer: int) -> View:
        view = View(self)
        if self.node < 0:
            return view
        view.roles = self.reorder(self.rules["roles"])
        view.opening = self.opening or self
        view.seen = self.seen(viewer)
        facts, secrets = _counters(self), []
        for (place, move), (step, known) in zip(self.events, view.seen):
            actor = self.seat_of(self.rules["steps"][place]["mover"])
            if actor < BOTH:
                facts.append(
                    ("line.moved", {"who": SEAT_NAMES[actor], "value": "choice." + move[0]})
                )
            elif self.shown >> place & 1:
                facts.append(_deal_line(step, move))
            elif isinstance(known, str):
                own: Line = ("own." + step, {"value": "card." + known})
                secrets.append(own)
        view.facts, view.secrets = tuple(facts), tuple(secrets)
        if self.actor != CHANCE:
            ids = self.reorder(self.spec["choices"])
            view.legend = tuple([tuple([(c, ("choice." + c, {})) for c in own]) for own in ids])
            legal = self.legal_actions(A), self.legal_actions(B)
            view.barred = tuple([tuple([c for c in ids[s] if c not in legal[s]]) for s in (A, B)])
        return view

    def apply(self, move: "Move") -> "tuple[State, Report]":
        self.check(move)
        after = self.child(move)
        report, rules = Report(self, after), self.rules
        if self.node < 0:
            a, b = after.reorder(["role." + role for role in rules["roles"]])
            report.notes = (("line.roles", {"a": a, "b": b}),)
            return after, report
        row, costs = self.look_up(move)
        events = self.events + ((self.place, move),)
        played = _last_played(self, events if self.actor != CHANCE else ())
        report.costs = (costs[A], costs[B])
        report.chosen = tuple(_last_played(self, events[-1:]))
        report.played = tuple([("choice." + choice, {}) if choice else None for choice in played])
        reasons: list[Line | None] = [None, None]
        for seat in (A, B):
            role = seat ^ self.first
            if row[REASON + role] >= 0:
                blanks = _reason_blanks(played[seat], played[1 - seat], row[PAY + role])
                reasons[seat] = ("reason." + rules["reasons"][row[REASON + role]], blanks)
        report.reasons = tuple(reasons)
        turned = row[SHOWN] & ~self.shown
        report.notes = tuple(
            [
                _deal_line(rules["steps"][at]["id"], cards)
                for at, cards in events
                if turned >> at & 1
            ]
        )
        return after, report


def _last_played(state: ChipState, events: "Sequence[tuple[int, Move]]") -> "list[str | None]":
    """Each seat's latest choice among `events`."""
    played: list[str | None] = [None, None]
    for place, move in events:
        actor = state.seat_of(state.rules["steps"][place]["mover"])
        if actor == BOTH:
            played = list(move)
        elif actor != CHANCE:
            played[actor] = move[0]
    return played


def _reason_blanks(mine: "str | None", theirs: "str | None", pay: int) -> "Blanks":
    return {
        "pay": pay,
        "mine": "choice." + mine if mine else "-",
        "theirs": "choice." + theirs if theirs else "-",
        "total": int(mine) + int(theirs) if mine and theirs and (mine + theirs).isdigit() else "-",
    }


def _deal_line(step: str, cards: "Move") -> "Line":
    names = ("value",) if len(cards) == 1 else ("a", "b")
    return "deal." + step, {name: "card." + card for name, card in zip(names, cards)}


def _counters(state: ChipState) -> "list[Line]":
    """The game's own numbers, and then what is left in the bank."""
    lines: list[Line] = []
    bank = state.bank
    for name, value in zip(state.rules["facts"], state.facts):
        if bank is not None and name in state.rules.get("from_bank", ()):
            value = min(value, bank)
            bank -= value
        lines.append(("fact." + name, {"value": value}))
    if bank is not None:
        lines.append(("line.bank", {"value": bank}))
    return lines
