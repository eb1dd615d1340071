"""Recognising a pot or a split from a game's tables alone, so that any game is drawn with them."""

from dataclasses import replace

from facedown.rules.state import BOTH, CHANCE
from facedown_host.model.chips import ChipRules, Hints, Node, Row
from facedown_host.model.formula import Number


def with_shapes(rules: ChipRules) -> Hints:
    """The game's hints, with the pots and splits that its tables show."""
    steps = list(enumerate(rules.steps))
    pots = [step.id for place, step in steps if _is_pot(rules, place)]
    splits = [step.id for place, step in steps if _is_split(rules, place)]
    return replace(rules.hints, pots=pots, splits=splits)


def may_be_split(rules: ChipRules, place: int) -> bool:
    """An offer is an open move. After a deal, its shares could give a hidden card away."""
    dealt = any(step.mover == CHANCE for step in rules.steps[:place])
    return rules.steps[place].mover < BOTH and not dealt


def _is_pot(rules: ChipRules, place: int) -> bool:
    """Both pay in, and both are always paid the same."""
    step, rows = rules.steps[place], [row for node in _nodes(rules, place) for row in node.rows]
    both_pay_in = step.mover == BOTH and all(map(any, step.costs))
    is_shared = all(row.first_pay == row.second_pay >= 0 for row in rows)
    return both_pay_in and is_shared and any(row.first_pay for row in rows)


def _is_split(rules: ChipRules, place: int) -> bool:
    """Each number divides the same sum differently, at once or if the other player agrees."""
    step = rules.steps[place]
    if not may_be_split(rules, place) or any(map(any, step.costs)):
        return False
    if not all(choice.isdecimal() for choice in step.choices[step.mover]):
        return False
    for node in _nodes(rules, place):
        rows = [row for at, row in enumerate(node.rows) if not node.barred[step.mover] >> at & 1]
        shares = {_shares(rules, row) for row in rows}
        if len(shares) < max(2, len(rows)) or len({sum(pair) for pair in shares}) > 1:
            return False
        if any(not pair or min(pair) < 0 for pair in shares):
            return False
    return bool(_nodes(rules, place))


def _shares(rules: ChipRules, row: Row) -> tuple[Number, ...]:
    """What an offer pays if it stands. Empty if more can follow than a yes or a no."""
    if row.following < 0:
        return row.first_pay, row.second_pay
    answers = rules.nodes[row.following].rows
    paid = {(answer.first_pay, answer.second_pay) for answer in answers} - {(0, 0)}
    is_final = all(answer.following < 0 for answer in answers)
    return paid.pop() if len(paid) == 1 and is_final and not row.first_pay + row.second_pay else ()


def _nodes(rules: ChipRules, place: int) -> list[Node]:
    return [node for node in rules.nodes if node.step == place]
