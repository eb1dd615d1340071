"""What happens in a round when an answer is played, as one sentence."""

import functools
from typing import NamedTuple

from facedown.rules.state import BOTH
from facedown_host.analysis.tree import Answer, TreeNode
from facedown_host.analysis.words import Words, in_order, is_amount
from facedown_host.common.wording import listed
from facedown_host.model.formula import Number

_MOST_CUES = 6


class _Point(NamedTuple):
    """One point at which a player chooses."""

    card: str  # their private card, if they have one
    after: str  # the open move just before, if there was one
    mix: dict[str, Number]  # it lists the choices that are not played too


def narrate(words: Words, tree: TreeNode, answer: Answer) -> str:
    by_step: dict[str, dict[int, list[_Point]]] = {}
    reached: dict[str, Number] = {}
    for node, often in sorted(answer.visits(tree), key=lambda visit: len(visit[0].path)):
        step = node.state.step
        for role in node.state.movers() if node.children else ():
            card = next((known for _, known in node.state.seen(role) if isinstance(known, str)), "")
            after = "".join(move[0] for state, move in node.path[-1:] if state.actor < BOTH)
            own = by_step.setdefault(step, {}).setdefault(role, [])
            own.append(_Point(card, after, answer.mix(node, role)))
        reached[step] = reached.get(step, 0) + often * bool(node.children)
    steps = []
    for step, by_role in by_step.items():
        play = words.plays({role: _strategy(words, own) for role, own in by_role.items()})
        play = _at_step(words, step, by_role, play, several=len(by_step) > 1)
        steps.append(words.say("maybe", play=play) if reached[step] < 1 else play)
    steps = steps or [words.say("nobody")]
    return functools.reduce(lambda a, b: words.say("then", first=a, second=b), steps)


def _at_step(
    words: Words, step: str, by_role: dict[int, list[_Point]], play: str, several: bool
) -> str:
    """A step is named unless who moves, and the names of the choices, already tell which it is."""
    labels = [words.label(choice) for own in by_role.values() for choice in own[0].mix]
    if not any(map(is_amount, labels)) and not (several and len(by_role) > 1):
        return play
    if asked := [f'"{ask}"' for ask in dict.fromkeys(words.step(step, r) for r in by_role) if ask]:
        return words.say("asked", question=listed(asked, words.say("and")), play=play)
    name = words.text.get(f"name.{step}") or step
    return words.say("at_step", step=f'"{name}"', play=play) if several else play


def _strategy(words: Words, points: list[_Point]) -> str:
    """What one player does at one step, in words."""
    mixes = [{choice: share for choice, share in point.mix.items() if share} for point in points]
    if all(mix == mixes[0] for mix in mixes):
        has_cards = len({point.card for point in points}) > 1
        return (
            words.say("any_card", choice=words.mix(mixes[0])) if has_cards else words.mix(mixes[0])
        )
    if rule := _rule([point.card for point in points], mixes):
        return _by_card(words, rule)
    if rule := _rule([point.after for point in points], mixes):
        if all(after == choice for after, choice in rule):
            return words.say("copies")
        if len(rule) <= _MOST_CUES:
            named = [(words.choice(after), words.choice(choice)) for after, choice in rule]
            return listed(
                (words.say("after", value=a, choice=c) for a, c in named), words.say("and")
            )
    offered = dict.fromkeys(choice for point in points for choice in point.mix)
    played = [choice for choice in offered if any(choice in mix for mix in mixes)]
    return words.say("depends", choice=words.choices(played, "or"))


def _rule(cues: list[str], mixes: list[dict[str, Number]]) -> list[tuple[str, str]]:
    """Each cue with the one choice that it leads to. Empty if play is not that simple."""
    pairs = {(cue, choice) for cue, mix in zip(cues, mixes, strict=True) for choice in mix}
    is_simple = all(cues) and len(pairs) == len(set(cues))
    return sorted(pairs, key=lambda pair: in_order(pair[0])) if is_simple else []


def _by_card(words: Words, rule: list[tuple[str, str]]) -> str:
    named = [(words.text.get(f"card.{card}", card), words.choice(choice)) for card, choice in rule]
    if all(card == choice for card, choice in named):
        return words.say("own_card")
    each = listed((words.say("with_card", value=v, choice=c) for v, c in named), words.say("and"))
    if all(is_amount(v) and is_amount(c) and int(c) < int(v) for v, c in named):
        return words.say("below_card") + (f" ({each})" if len(named) <= _MOST_CUES else "")
    return each if len(named) <= _MOST_CUES else words.say("by_card")
