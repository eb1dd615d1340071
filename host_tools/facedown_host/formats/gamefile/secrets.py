"""A step's `when` may read a face-down card only if players could not tell from what follows.

Facts, `allow` and `set` never read one. A payout or a reason may, since it is announced to both.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_

from facedown.rules.compiled import NEXT, SHOWN
from facedown.rules.state import CHANCE
from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.steps import CheckedStep
from facedown_host.model.chips import Node, Row
from facedown_host.model.limits import MAX_ROWS

_Cards = tuple[tuple[int, int], ...]  # each deal's step, and the place of its draw
_Way = tuple[Row, _Cards]


def hidden_names(step: CheckedStep, steps: Sequence[CheckedStep]) -> list[str]:
    """What the step's `when` reads of the cards that were dealt face down before it."""
    earlier = [s for s in steps[: steps.index(step)] if s.mover == CHANCE and s.file.to != "table"]
    return [name for deal in earlier for name in deal.names if name in step.when.used]


def alternatives(steps: Sequence[CheckedStep]) -> dict[int, int]:
    """Deals in a row among which a face-down card picks, and which look alike to the players.

    These can be played as one deal. By each one's place, this gives the place of the first.
    """
    firsts: dict[int, int] = {}
    shown = {case.show for step in steps for case in step.file.case}  # that would single one out
    looks = [
        (s.file.to, s.is_turned_up_at_end)
        if s.mover == CHANCE and not (s.file.once or s.id in shown) and hidden_names(s, steps)
        else None
        for s in steps
    ]
    for place in range(1, len(steps)):
        if looks[place] and looks[place] == looks[place - 1]:
            firsts[place] = firsts.setdefault(place - 1, place - 1)
    return firsts


def leak(steps: Sequence[CheckedStep], nodes: Sequence[Node]) -> UserError | None:
    """Follows together all the ways through a round that look alike, until two of them do not."""
    readers = [step for step in steps if hidden_names(step, steps)]
    if not readers:
        return None
    later = {row.following for node in nodes for row in node.rows}
    todo: list[frozenset[tuple[int, _Cards]]]
    todo = [frozenset({(at, ())}) for at in range(len(nodes)) if at not in later]
    done, budget = set(todo), 4 * MAX_ROWS
    while todo:
        ways: dict[object, list[_Way]] = defaultdict(list)  # by what is announced
        for at, cards in todo.pop():
            node = nodes[at]
            is_deal = steps[node.step].mover == CHANCE
            budget -= len(node.rows)
            for move, row in enumerate(node.rows):
                if not is_deal:
                    ways[move, row[:SHOWN]].append((row, cards))
                elif not node.weights or node.weights[move]:
                    ways[row[:SHOWN]].append((row, (*cards, (node.step, move))))
        if budget < 0:
            return _refusal(readers[0], steps, "in a game too large to be sure that it hides it")
        suspect = next((step for step in readers if steps.index(step) > node.step), readers[0])
        for alike in ways.values():
            # The end of a round turns cards up, so whether it ends must be settled before that.
            shown = reduce(and_, (row.shown for row, _ in alike))
            if any(len({row[NEXT] < 0 for row, _ in same}) > 1 for same in _split(alike, shown)):
                return _refusal(suspect, steps)
            for same in _split(alike, -1):
                if len({_look(row.following, nodes) for row, _ in same}) > 1:
                    return _refusal(suspect, steps)
                group = frozenset((row.following, cards) for row, cards in same)
                if same[0][0].following >= 0 and group not in done:
                    done.add(group)
                    todo.append(group)
    return None


def _split(ways: Iterable[_Way], mask: int) -> Iterable[list[_Way]]:
    """By the cards that are turned up, of the deals in `mask`. Those are then left out."""
    groups: dict[_Cards, list[_Way]] = defaultdict(list)
    for row, cards in ways:
        up = tuple(card for card in cards if (row.shown & mask) >> card[0] & 1)
        groups[up].append((row, tuple(card for card in cards if card not in up)))
    return groups.values()


def _look(following: int, nodes: Sequence[Node]) -> object:
    """All that a player can notice of what comes next."""
    if following < 0:
        return following
    return nodes[following].step, nodes[following].facts, nodes[following].barred


def _refusal(
    step: CheckedStep,
    steps: Sequence[CheckedStep],
    how: str = "and players could tell it from what happens next",
) -> UserError:
    name = hidden_names(step, steps)[0]
    return step.when.error(
        f"reads {name}, a face-down card, {how}. To hint at the card, write one deal whose counts"
        f' are formulas, as in deal = {{ up = "3 if {name} == ... else 1", down = 1 }}. Otherwise'
        ' deal it with to = "table", `show` it first, or test it in `pay` in place of `when`.'
    )
