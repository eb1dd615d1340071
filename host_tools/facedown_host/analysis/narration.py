"""What happens in a round when an answer is played, as one sentence."""

from fractions import Fraction

from facedown_host.analysis.tree import Answer, TreeNode
from facedown_host.analysis.words import Words
from facedown_host.common.wording import listed

_MOST_CARDS = 6
# One point at which a player chooses: their private card, if they have one, and their mix there.
CardAndMix = tuple[str | None, dict[str, Fraction]]


def narrate(words: Words, tree: TreeNode, answer: Answer) -> str:
    by_step: dict[str, dict[int, list[CardAndMix]]] = {}
    reached: dict[str, Fraction] = {}
    for node, often in sorted(answer.visits(tree), key=lambda visit: len(visit[0].path)):
        step = node.state.step
        for role in node.state.movers() if node.children else ():
            own = by_step.setdefault(step, {}).setdefault(role, [])
            own.append((_card(node, role), answer.mix(node, role)))
        reached[step] = reached.get(step, Fraction()) + often * bool(node.children)
    steps = [
        ("if it comes to that, " if reached[step] < 1 else "")
        + _step_name(words, step, by_role, several=len(by_step) > 1)
        + words.plays({role: _strategy(words, own) for role, own in by_role.items()})
        for step, by_role in by_step.items()
    ]
    return "; then ".join(steps) or "nobody gets to choose"


def _card(node: TreeNode, role: int) -> str | None:
    return next((known for _, known in node.state.seen(role) if isinstance(known, str)), None)


def _step_name(words: Words, step: str, by_role: dict[int, list[CardAndMix]], several: bool) -> str:
    """A step is named unless who moves, and the names of the choices, already tell which it is."""
    labels = [words.label(choice) for own in by_role.values() for choice in own[0][1]]
    if not any(map(str.isdecimal, labels)) and not (several and len(by_role) > 1):
        return ""
    if asked := [f'"{ask}"' for ask in dict.fromkeys(words.step(step, r) for r in by_role) if ask]:
        return f"asked {listed(asked)}, "
    return f'at the step "{step}", ' if several else ""


def _strategy(words: Words, points: list[CardAndMix]) -> str:
    """What one player does at one step, in words."""
    mixes = [{choice: share for choice, share in mix.items() if share} for _, mix in points]
    cards = [card for card, _ in points]
    if all(mix == mixes[0] for mix in mixes):
        return words.mix(mixes[0]) + (
            f" whatever their {words.card}" if len(set(cards)) > 1 else ""
        )
    # Each card with each choice that it leads to. A card that has two is no simple rule.
    pairs = sorted(
        {(card or "", choice) for card, mix in zip(cards, mixes, strict=True) for choice in mix},
        key=lambda pair: pair[0].zfill(9),
    )
    if all(cards) and len(pairs) == len(set(cards)):
        return _rule(words, pairs)
    offered = dict.fromkeys(choice for _, mix in points for choice in mix)
    played = [choice for choice in offered if any(choice in mix for mix in mixes)]
    return f"{words.choices(played, 'or')}, depending on what they have seen"


def _rule(words: Words, pairs: list[tuple[str, str]]) -> str:
    """A choice for each card, in words."""
    named = [(words.text.get(f"card.{card}", card), words.choice(choice)) for card, choice in pairs]
    if all(card == choice for card, choice in named):
        return f"their own {words.card}"
    each = listed(f"{choice} with {card}" for card, choice in named)
    if all((card + choice).isdecimal() and int(choice) < int(card) for card, choice in named):
        return f"less than their {words.card}" + (f" ({each})" if len(named) <= _MOST_CARDS else "")
    return each if len(named) <= _MOST_CARDS else f"a choice that depends on their {words.card}"
