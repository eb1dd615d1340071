"""What each choice in a chip game would lead to, from the rules' own payout table.

The table is asked for as one seat sees it, so it never depends on a card hidden from that seat.
"""

import itertools
from collections.abc import Hashable, Iterable, Mapping, Sequence

from facedown.rules.state import State, View
from facedown_host.model.formula import is_number
from facedown_host.model.game import Game
from facedown_host.studio.phone.shapes import Prospect
from facedown_host.studio.phone.words import Line, Span, Words

# What a move pays this seat, what it pays the other, and why this seat's is cut short.
Cell = tuple[Span, Span, Line | None]
Row = dict[str, Cell]  # by the other's choice, or "" if they have none

# A move that only leads on to the next step.
_GOES_ON: Cell = ((0, 0), (0, 0), ("phone.goes_on", {}))
_MOST_LISTED = 12  # of the other's choices. For more, one range has to do.
# Past these, working out every choice at once would hold up the rest of the class.
_MOST_CHOICES, _MOST_OUTCOMES = 50, 3000
_MOST_KEPT = 200
_kept: dict[Hashable, dict[str, list[Prospect]] | None] = {}


def all_prospects(
    game: Game, state: State, view: View, seat: int
) -> dict[str, list[Prospect]] | None:
    """By choice, or None if they are too many. A class meets the same few, so they are kept."""
    if not view.opening:
        return {}
    rules = game.rules
    is_limited = (rules.floor, rules.cap, rules.bank) != (None, None, None)
    position = view.opening.key() if is_limited else (view.opening.past(), view.roles)
    key = game.rules_hash, game.labels_rev, seat, position, view.seen, view.step
    if key not in _kept:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        choices = state.legal_actions(seat)
        is_small = len(choices) <= _MOST_CHOICES
        _kept[key] = prospects_of(game, state, seat, choices, _MOST_OUTCOMES) if is_small else None
    return _kept[key]


def prospects_of(
    game: Game, state: State, seat: int, choices: Sequence[str], limit: int = 0
) -> dict[str, list[Prospect]] | None:
    """By choice, and empty if none of them pays anything yet. None past `limit` outcomes."""
    if not (table := state.payout_table(seat, seat, choices, limit)):
        return None
    rows, words = _rows(state, seat, dict(zip(choices, table, strict=True))), Words(game.text)
    is_idle = all(cell[:2] == _GOES_ON[:2] for row in rows.values() for cell in row.values())
    if is_idle and len(choices) > 1:
        return {}
    return {choice: _worded(choice, row, words) for choice, row in rows.items()}


def _rows(state: State, seat: int, table: Mapping[str, Sequence[Cell | None]]) -> dict[str, Row]:
    other, rows = 1 - seat, {}
    theirs = state.legal_actions(other) or [""]
    # With a card hidden from this seat, even which step comes next could give that card away.
    sees_all = all(card.face or card.seat == seat for card in state.view(seat).cards)
    for choice, cells in table.items():
        rows[choice] = {name: cell or _GOES_ON for name, cell in zip(theirs, cells, strict=True)}
        # An offer pays nothing by itself: what it leads to depends on the answer.
        if state.actor == seat and cells == [None] and sees_all:
            after = state.child((choice,))
            if after.actor == other:
                answers = [row[0] for row in after.payout_table(other, seat) or []]
                swapped = [(own[1], own[0], None) if own else _GOES_ON for own in answers]
                rows[choice] = dict(zip(after.legal_actions(other), swapped, strict=True))
    # A choice that leaves nothing to answer pays the same under each of the other rows' answers.
    columns = max(rows.values(), key=len, default={})
    return {c: dict.fromkeys(columns, row[""]) if "" in row else row for c, row in rows.items()}


def _worded(choice: str, row: Row, words: Words) -> list[Prospect]:
    runs = [[theirs] for theirs in row]
    are_amounts = all(map(is_number, row))
    if len(row) > _MOST_LISTED // 2 and are_amounts:
        # Amounts that pay this seat alike are told together, as in "4 to 10".
        runs = [list(run) for _, run in itertools.groupby(row, lambda theirs: row[theirs][0])]
    if len(runs) > _MOST_LISTED and are_amounts:
        # Then so are those that lie between these and a tie.
        kept = itertools.groupby(runs, lambda run: run[0] if run[1:] or choice in run else "")
        runs = [[theirs for run in alike for theirs in run] for _, alike in kept]
    if len(runs) > _MOST_LISTED:
        runs = [list(row)]
    return [_prospect(run, row, words, are_amounts) for run in runs]


def _prospect(run: Sequence[str], row: Row, words: Words, are_amounts: bool) -> Prospect:
    against, last = (words.label(theirs) for theirs in (run[0], run[-1]))
    if len(run) > 1:
        against = words("range", low=against, high=last) if are_amounts else ""
    cells = [row[theirs] for theirs in run]
    if all(cell == _GOES_ON for cell in cells):
        return Prospect(against, "", "", words("goes_on"))
    mine, theirs = widest(cell[0] for cell in cells), widest(cell[1] for cell in cells)
    cut = words.say(cells[0][2]) if len(cells) == 1 else ""
    return Prospect(against, words.span(mine), words.span(theirs), cut)


def widest(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return min(lows), max(highs)
