"""Proving that a chip game always ends, and always leaves a move to make."""

from dataclasses import replace

from facedown.rules.state import CHANCE, SEAT_NAMES, State
from facedown_host.common.errors import UserError
from facedown_host.model.chips import ChipRules, Ends, Node, Step
from facedown_host.model.explore import moves
from facedown_host.model.limits import MAX_MOVES_EXPLORED, MAX_ROUNDS


def check_playable(rules: ChipRules, source: str) -> None:
    """Raises UserError unless it can be sure of both."""
    doubts = [rules.steps[node.step] for node in rules.nodes if _may_run_out(rules, node)]
    if rules.most_rounds and not doubts:
        return
    if rules.ends == Ends() and not any(rules.costs):
        # Chips then decide nothing, and holding them at 0 leaves far fewer positions to try.
        rules = replace(rules, start=(0, 0), floor=0, cap=0)
    layer, budget = [rules.first_state()], MAX_MOVES_EXPLORED
    while layer:
        following = {}
        for state in layer:
            if state.round > MAX_ROUNDS and not rules.most_rounds:
                raise UserError(
                    f"{source}: rounds: the game may never end, or may last over {MAX_ROUNDS}"
                    " rounds. Add rounds = N, or an ending that every way of playing must reach."
                )
            if not (possible := moves(state)) and state.step:
                raise UserError(f"{source}: {_stuck(rules, state)}")
            budget -= len(possible)
            if budget < 0:
                raise UserError(f"{source}: {_too_large(rules, doubts)}")
            for after in map(state.child, possible):
                following[after.key()] = after
        layer = list(following.values())


def _may_run_out(rules: ChipRules, node: Node) -> bool:
    """False if counting alone shows that there is always a choice or a card at this node."""
    step = rules.steps[node.step]
    needed = (rules.most_rounds or MAX_ROUNDS) if step.once else 1
    if step.mover == CHANCE:
        return step.once and len(step.deck()) < needed * len(step.draws[0][0])
    for ids, costs, barred in zip(step.choices, step.costs, node.barred, strict=True):
        prices = costs if costs and rules.floor is not None else [0] * len(ids)
        free = sum(not price and not barred >> at & 1 for at, price in enumerate(prices))
        if ids and free < needed:
            return True
    return False


def _cause(rules: ChipRules, step: Step) -> str:
    """The key of the file that takes choices away at this step."""
    if step.once:
        return "once"
    nodes = (node for node in rules.nodes if rules.steps[node.step] is step)
    return "allow" if any(any(node.barred) for node in nodes) else "cost"


def _stuck(rules: ChipRules, state: State) -> str:
    step = next(step for step in rules.steps if step.id == state.step)
    cause, at = _cause(rules, step), f"at the step `{step.id}`"
    if state.actor == CHANCE:
        fix = "Add cards, or play fewer rounds."
        return f"once: in round {state.round}, the deck may run out {at}. {fix}"
    seat = next(seat for seat in state.movers() if not state.legal_actions(seat))
    holding = f" hold {state.chips[seat]} and" if cause == "cost" else ""
    advice = {
        "cost": "Add a choice that is free, or end the game sooner with [ends].",
        "once": "Add choices, or play fewer rounds.",
        "allow": "Allow one always, skip the step with `when`, or end the game first.",
    }
    who = f"in round {state.round}, {SEAT_NAMES[seat]} may{holding}"
    return f"{cause}: {who} have no legal choice {at}. {advice[cause]}"


def _too_large(rules: ChipRules, doubts: list[Step]) -> str:
    if not rules.most_rounds:
        return (
            "rounds: the game may never end: it has too many positions to be sure."
            " Add rounds = N, as the most that it may last."
        )
    if (cause := _cause(rules, doubts[0])) == "cost":
        return (
            "cost: the game is too large to be sure that a player can always afford a choice."
            " Give each step one that is free."
        )
    needed = (
        "a choice or card for every round" if cause == "once" else "a free choice, always allowed"
    )
    return (
        f"{cause}: the game is too large to be sure that the step `{doubts[0].id}` always leaves"
        f" a move. Give it {needed}."
    )
