"""What there is to draw in a chip game: piles, cards, chips on the move, and payouts.

It follows the game's hints, so no screen has to ask which game it is.
"""

from facedown.rules.compiled import NEXT, PAY, REASON
from facedown.rules.position import ChipPosition
from facedown.rules.state import BOTH, CHANCE, TABLE, A, B, Card, Pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.compiled import Row
    from facedown.rules.state import Line, Move, Pair, Payout, PayoutTable, Transfer

# These piles are not facts, whose names cannot start with a dot.
BANK, POT, SHARE = ".bank", ".pot", ".share"
_NAME_ONLY = {"value": ""}


def numbers_of(state: ChipPosition) -> "list[tuple[str, str, int]]":
    """The name, text key and value of each known fact, and then of what is left in the bank."""
    numbers, bank = [], state.bank
    for name, value in zip(state.rules["facts"], state.facts):
        if value is not None:
            if bank is not None and name in state.rules["hints"].get("from_bank", ()):
                value = min(value, bank)
                bank -= value
            numbers.append((name, "fact." + name, value))
    if bank is not None:
        numbers.append((BANK, "line.bank", bank))
    return numbers


def piles_of(state: ChipPosition) -> "tuple[Pile, ...]":
    hints = state.rules["hints"]
    piles = [
        Pile(name, (key, _NAME_ONLY), count)
        for name, key, count in numbers_of(state)
        if name == BANK or name in hints.get("piles", ())
    ]
    if state.step in hints.get("pots", ()):
        piles.append(Pile(POT, ("pile.pot", {}), 0))
    if state.events and state.rules["steps"][state.events[-1][0]]["id"] in hints.get("splits", ()):
        piles += _share_piles(_best_pay(state, state.rows))
    return tuple(piles)


def shares_of(state: ChipPosition, choice: str) -> "Pair":
    """At a step that is a split: what an offer gives its maker and the other, if it is taken."""
    row = state.rows[state.look_up((choice,))[0]]
    pay = _best_pay(state, [row] if row[NEXT] < 0 else state.rules["nodes"][row[NEXT]][2])
    return pay[state.actor], pay[1 - state.actor]


def _best_pay(state: ChipPosition, rows: "Sequence[Row]") -> "Pair":
    held = state.settle(max(rows, key=lambda row: row[PAY] + row[PAY + 1]), (0, 0))[0]
    return held[A] - state.chips[A], held[B] - state.chips[B]


def _share_piles(shares: "Sequence[int]") -> "list[Pile]":
    return [Pile(SHARE + "AB"[seat], ("AB"[seat], {}), shares[seat], seat) for seat in (A, B)]


def cards_of(
    state: ChipPosition, events: "Sequence[tuple[int, Move]]", shown: int
) -> "tuple[Card, ...]":
    """The cards dealt in `events`. `shown` has a bit for each step whose cards are face up."""
    cards = []
    for place, move in events:
        spec = state.rules["steps"][place]
        if spec["mover"] == CHANCE:
            is_up = shown >> place & 1
            turned = is_up > state.shown >> place & 1
            for card, seat in zip(move, state.holders(place, move)):
                label = ("deal." if seat == TABLE else "own.") + spec["id"]
                face: Line | None = ("card." + card, {}) if is_up else None
                cards.append(Card((label, _NAME_ONLY), face, seat, turned))
    return tuple(cards)


def chips_moved(
    before: ChipPosition, after: ChipPosition, row: "Row", costs: "Sequence[int]"
) -> "tuple[tuple[Pile, ...], list[Transfer]]":
    """The piles as they stood before a move, and where it sent chips."""
    hints, piles = before.rules["hints"], piles_of(before)
    gains = [after.chips[seat] - before.chips[seat] + costs[seat] for seat in (A, B)]
    if before.step in hints.get("splits", ()) and row[NEXT] < 0:  # an offer that needs no answer
        piles += tuple(_share_piles(gains))
    held = {pile.name: pile.count for pile in piles}
    house = BANK if BANK in held else None
    pot = POT if POT in held else None

    paid_in: list[Transfer] = [(seat, pot or house, costs[seat]) for seat in (A, B)]
    if pot:
        held[pot] = costs[A] + costs[B]
    payments: list[Transfer] = []
    for seat in (A, B):
        reason = row[REASON + (seat ^ before.first)]
        key = before.step + " " + (before.rules["reasons"][reason] if reason >= 0 else "")
        source: int | str | None = hints.get("sources", {}).get(key, pot)
        if SHARE + "AB"[seat] in held:
            source = SHARE + "AB"[seat]
        if gains[seat] > 0 and source in held:
            held[source] -= gains[seat]
        elif gains[seat] + gains[1 - seat] or house:
            source = house
        elif gains[seat] > 0:  # one's gain is the other's loss
            source = 1 - seat
        else:
            continue
        payments.append((source, seat, gains[seat]))

    # A pile is topped up before it pays. If it pays nobody, it becomes what the next step shows.
    later = {name: count for name, _, count in numbers_of(after)} if after.node >= 0 else {}
    for pile in piles:
        left = held[pile.name]
        if pile.name == POT or left < 0:
            paid_in.append((house, pile.name, -left))
        elif left == pile.count and pile.name in later and pile.name != BANK:
            supply = house if pile.name in hints.get("from_bank", ()) else None
            payments.append((supply, pile.name, later[pile.name] - left))
        elif left == pile.count and pile.name in hints.get("remembered", ()):
            # No step follows to say what became of it, and its old count would be wrong.
            piles = tuple([other for other in piles if other is not pile])
    moved = [(to, fro, -n) if n < 0 else (fro, to, n) for fro, to, n in paid_in + payments if n]
    return piles, moved


def payouts_of(
    state: ChipPosition, seat: int, viewer: int, choices: "Sequence[str] | None", limit: int
) -> "PayoutTable | None":
    """The one working of a step's payouts. `State.payout_table` says what it gives."""
    mine = state.legal_actions(seat) if choices is None else choices
    theirs = state.legal_actions(1 - seat) if state.actor == BOTH else ("",)
    possible = _possible(state, viewer, limit)
    if not possible or 0 < limit < len(possible) * len(mine) * len(theirs):
        return None
    table: PayoutTable = []
    for choice in mine:
        table.append([])
        for other in theirs:
            move = (choice,) if not other else (other, choice) if seat else (choice, other)
            table[-1].append(_payout(possible, seat, move))
    return table


def _payout(possible: "list[ChipPosition]", seat: int, move: "Move") -> "Payout | None":
    own, other, cut, is_idle = [], [], None, True
    place, costs = possible[0].look_up(move)
    for there in possible:
        row = there.rows[place]
        held = there.settle(row, costs)[0]
        own.append(held[seat] - there.chips[seat])
        other.append(held[1 - seat] - there.chips[1 - seat])
        cut = cut or there.cut(seat, row, costs[seat], held[seat])
        if own[-1] or other[-1] or cut or row[NEXT] < 0 or row[REASON + (seat ^ there.first)] >= 0:
            is_idle = False
    return None if is_idle else ((min(own), max(own)), (min(other), max(other)), cut)


def _possible(state: ChipPosition, viewer: int, limit: int) -> "list[ChipPosition]":
    """Each position that `viewer` cannot tell from this one. Nothing, if there are too many."""
    opening = state.public_opening()
    real = _at(state, opening.node, opening)
    possible = [real]
    for (_, move), (_, known) in zip(state.events, state.seen(viewer)):
        at = real.look_up(move)[0]
        announced = real.rows[at]
        rows: list[Row] = []
        if known is move:
            rows = [there.rows[at] for there in possible]
        elif 0 < limit < len(possible) * len(real.rows):
            return []
        else:  # a deal that lies face down, but for a card of the viewer's own
            own = viewer ^ state.first if known and len(move) == 2 else 0
            for there in possible:
                for at, (cards, weight) in enumerate(there.draws()):
                    if weight and known in (None, cards[own]):
                        rows.append(there.rows[at])
        # What a move paid, why, and which cards it turned up, are there for all to see.
        nodes = {row[NEXT] for row in rows if row[:NEXT] == announced[:NEXT] and row[NEXT] >= 0}
        real = _at(state, announced[NEXT], opening)
        possible = [_at(state, node, opening) for node in sorted(nodes)]
        possible = [there for there in possible if there.place == real.place]
    return possible


def _at(state: ChipPosition, node: int, opening: ChipPosition) -> ChipPosition:
    there = ChipPosition(state.rules, state.round, node, state.chips, state.bank, state.first)
    there.used = opening.used
    return there
