"""What each choice would lead to, in words, from the rules' own payout table.

The table is asked for as one seat sees it, so it never depends on a card hidden from that seat.
"""

import itertools
from collections.abc import Sequence

from facedown.rules.state import BOTH, State
from facedown.trilemma.position import TrilemmaPosition
from facedown_host.model.formula import is_number
from facedown_host.studio.phone import trilemma
from facedown_host.studio.phone.shapes import Prospect
from facedown_host.studio.phone.words import Line, Words

Span = tuple[int, int]  # the least and the most
# What a move pays this seat, what it pays the other, and why this seat's is cut short.
Cell = tuple[Span, Span, Line | None]
Row = dict[str, Cell]  # by the other's choice, or "" if they have none

# A move that only leads on to the next step.
_GOES_ON: Cell = ((0, 0), (0, 0), ("phone.goes_on", {}))
# Of the other's amounts. Past the first, some are told together, and past the second, most.
_FEW_AMOUNTS, _MANY_AMOUNTS = 6, 24


def prospects_of(
    state: State, seat: int, choices: Sequence[str], words: Words, limit: int = 0
) -> dict[str, list[Prospect]] | None:
    """By choice, and empty if none of them pays anything yet. None past `limit` outcomes."""
    if isinstance(state, TrilemmaPosition):
        if state.actor != BOTH:
            return {}
        return None if limit else {c: trilemma.prospects(state, seat, c, words) for c in choices}
    if not (rows := _rows(state, seat, choices, limit)):
        return None
    is_idle = all(cell[:2] == _GOES_ON[:2] for row in rows.values() for cell in row.values())
    if is_idle and len(choices) > 1:
        return {}
    return {
        choice: [_prospect(run, row, words) for run in _runs(choice, row)]
        for choice, row in rows.items()
    }


def _rows(state: State, seat: int, choices: Sequence[str], limit: int) -> dict[str, Row] | None:
    if not (table := state.payout_table(seat, seat, choices, limit)):
        return None
    other, rows = 1 - seat, {}
    theirs = state.legal_actions(other) or [""]
    # With a card hidden from this seat, even which step comes next could give that card away.
    sees_all = all(card.face or card.seat == seat for card in state.view(seat).cards)
    for choice, cells in zip(choices, table, strict=True):
        rows[choice] = {name: cell or _GOES_ON for name, cell in zip(theirs, cells, strict=True)}
        # An offer pays nothing by itself: what it leads to depends on the answer.
        is_offer = state.actor == seat and cells == [None] and sees_all
        if is_offer and (after := state.child((choice,))).actor == other:
            share = limit and max(1, limit // len(choices))
            if not (answers := after.payout_table(other, seat, None, share)):
                return None
            swapped = [(own[1], own[0], None) if own else _GOES_ON for (own,) in answers]
            rows[choice] = dict(zip(after.legal_actions(other), swapped, strict=True))
    # A choice that leaves nothing to answer pays the same under each of the other rows' answers.
    columns = max(rows.values(), key=len)
    return {c: dict.fromkeys(columns, row[""]) if "" in row else row for c, row in rows.items()}


def _runs(choice: str, row: Row) -> list[list[str]]:
    """The other's choices, with amounts that pay this seat alike together, as in "4 to 10"."""
    if len(row) <= _FEW_AMOUNTS or not all(map(is_number, row)):
        return [[theirs] for theirs in row]
    runs = [list(run) for _, run in itertools.groupby(row, lambda theirs: row[theirs][0])]
    if len(runs) > _MANY_AMOUNTS:  # then so are all that lie between such a run and a tie
        kept = itertools.groupby(runs, lambda run: run[0] if run[1:] or choice in run else "")
        runs = [[theirs for run in alike for theirs in run] for _, alike in kept]
    return runs if len(runs) <= _MANY_AMOUNTS else [list(row)]


def _prospect(run: Sequence[str], row: Row, words: Words) -> Prospect:
    first, last = words.label(run[0]), words.label(run[-1])
    against = words("range", low=first, high=last) if run[1:] else first
    cells = [row[theirs] for theirs in run]
    if all(cell == _GOES_ON for cell in cells):
        return Prospect(against, "", "", words("goes_on"))
    mine = words.span([end for span, _, _ in cells for end in span])
    theirs = words.span([end for _, span, _ in cells for end in span])
    cuts = {words.say(cut) for _, _, cut in cells}
    return Prospect(against, mine, theirs, cuts.pop() if len(cuts) == 1 else "")
