"""What there is to draw in a chip game: piles, cards, chips on the move, and payouts.

All of it is public. It follows the game's hints, so no screen has to ask which game it is.
"""

from facedown.rules.compiled import NEXT, PAY, REASON, SHOWN
from facedown.rules.position import ChipPosition
from facedown.rules.state import BOTH, CHANCE, TABLE, A, B, Card, Pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.compiled import Row
    from facedown.rules.state import Flow, Line, Move, Pair, Payouts

# These piles are not facts, whose names cannot start with a dot.
BANK, POT, SHARE = ".bank", ".pot", ".share"
_NAME_ONLY = {"value": ""}
_MOST_CELLS = 25
_MOST_ROWS_READ = 120  # in working out payouts, which must not delay a screen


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
        piles += _share_piles(state.reorder(_best_pay(state.rows)))
    return tuple(piles)


def shares_of(state: ChipPosition, choice: str) -> "Pair":
    """At a step that is a split: what an offer gives its maker and the other, if it is taken."""
    row, role = state.look_up((choice,))[0], state.spec["mover"]
    pay = _best_pay([row] if row[NEXT] < 0 else state.rules["nodes"][row[NEXT]][2])
    return pay[role], pay[1 - role]


def _best_pay(rows: "Sequence[Row]") -> "Pair":
    row = max(rows, key=lambda row: row[PAY] + row[PAY + 1])
    return row[PAY], row[PAY + 1]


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
) -> "tuple[tuple[Pile, ...], list[Flow]]":
    """The piles as they stood before a move, and where it sent chips."""
    hints, piles = before.rules["hints"], piles_of(before)
    gains = [after.chips[seat] - before.chips[seat] + costs[seat] for seat in (A, B)]
    if before.step in hints.get("splits", ()) and row[NEXT] < 0:  # an offer that needs no answer
        piles += tuple(_share_piles(gains))
    held = {pile.name: pile.count for pile in piles}
    house = BANK if BANK in held else None
    pot = POT if POT in held else None

    flows: list[Flow] = [(seat, pot or house, costs[seat]) for seat in (A, B)]
    if pot:
        held[pot] = costs[A] + costs[B]
    payments: list[Flow] = []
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
            flows.append((house, pile.name, -left))
        elif left == pile.count and pile.name in later and pile.name != BANK:
            supply = house if pile.name in hints.get("from_bank", ()) else None
            payments.append((supply, pile.name, later[pile.name] - left))
        elif left == pile.count and pile.name in hints.get("remembered", ()):
            # No step follows to say what became of it, and its old count would be wrong.
            piles = tuple([other for other in piles if other is not pile])
    moved = [(to, fro, -n) if n < 0 else (fro, to, n) for fro, to, n in flows + payments if n]
    return piles, moved


def payouts_of(state: ChipPosition, seat: int) -> "Payouts | None":
    """A cell is None if its move is not allowed, or does nothing but lead to the next step."""
    if seat not in state.movers():
        return None
    role = seat ^ state.first
    ids, prices = state.spec["choices"], state.spec["costs"][role]
    count, width = len(ids[role]), len(ids[1 - role]) if state.actor == BOTH else 1
    nodes = _possible_nodes(state) if count * width <= _MOST_CELLS else []
    if not nodes or len(nodes) * count * width > _MOST_ROWS_READ:
        return None
    tables = []
    for node in nodes:
        fields = state.rules["nodes"][node]
        if fields[0] == state.place:
            tables.append(fields[2])
    payouts: Payouts = []
    for mine in range(count):
        cost = prices[mine] if prices else 0
        payouts.append([])
        for theirs in range(width):
            place = mine * width + theirs if role == A else theirs * count + mine
            rows = [table[place] for table in tables]
            pays = [row[PAY + role] - cost for row in rows]
            barred = state.barred[role] >> mine & 1 or state.barred[1 - role] >> theirs & 1
            idle = not any(pays) and all(r[NEXT] >= 0 and r[REASON + role] < 0 for r in rows)
            payouts[-1].append(None if barred or idle else (min(pays), max(pays)))
    return payouts


def _possible_nodes(state: ChipPosition) -> "list[int]":
    """Each node that the round may be at, for someone who has seen no hidden card."""
    rules = state.rules
    nodes = [(state.opening or state).node]
    for place, move in state.events:
        is_hidden = rules["steps"][place]["mover"] == CHANCE and not state.shown >> place & 1
        following = set()
        for node in nodes:
            there = ChipPosition(rules, state.round, node, state.chips, state.bank, state.first)
            if there.place == place:
                if len(nodes) * (len(there.rows) if is_hidden else 1) > _MOST_ROWS_READ:
                    return []
                for row in there.rows if is_hidden else [there.look_up(move)[0]]:
                    if row[NEXT] >= 0 and not row[SHOWN] & ~state.shown:
                        following.add(row[NEXT])
        nodes = list(following)
    return nodes
