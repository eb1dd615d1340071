"""A chip game from its file: its rules, and its words over defaults for all the rest."""

from facedown.rules.state import BOTH, A
from facedown_host.formats.gamefile.expand import compile_rules
from facedown_host.formats.gamefile.schema import ChipFile
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import check_playable, grid_payouts
from facedown_host.model.game import Game
from facedown_host.model.text import overlay, plain_name

_LIVE_BLANKS = {
    "reason": ("mine", "theirs", "total", "pay"),
    "fact": ("value",),
    "deal": ("value", "a", "b"),
    "own": ("value",),
    "line.roles": ("a", "b"),
    "line.moved": ("who", "value"),
    "line.bank": ("value",),
}
PLAIN_WORDS = {
    "word.chips": "chips",
    "word.card": "card",
    "word.cards": "{word.card}s",
    "word.dealer": "dealer",
    "word.pot": "pot",
}


def chip_game(file: ChipFile, game_id: str, source: str) -> Game:
    rules = compile_rules(file, source)
    check_playable(rules, source)
    templates, numbers = _templates(file, game_id, source), _numbers(file, rules)
    neutral = PLAIN_WORDS | {"reason": "You chose {mine}"}
    return Game(game_id, source, rules, templates, numbers, _LIVE_BLANKS, neutral, file.scores)


def _templates(file: ChipFile, game_id: str, source: str) -> dict[str, str]:
    steps = file.steps()
    choices = [name for s in steps if s.choices for name in s.choices.a + s.choices.b]

    def named(name: str) -> str:
        # A card or role that shares a choice's id follows its label.
        return f"{{choice.{name}}}" if name in choices else plain_name(name)

    text = {"title": file.title or plain_name(game_id), "story": ""}
    text |= {"rules": _default_rules(file), **PLAIN_WORDS}
    text |= {f"choice.{name}": plain_name(name) for name in choices}
    text |= {f"fact.{name}": f"{plain_name(name)} {{value}}" for name in file.facts}
    if file.roles:
        text |= {f"role.{name}": named(name) for name in file.roles.names}
        text["line.roles"] = "A is {a}.\n\nB is {b}."
    if file.bank is not None:
        text["line.bank"] = "{Dealer} {value}"
    for step in steps:
        text |= {f"card.{name}": named(name) for name in step.deal or ()}
        text |= {f"reason.{case.id}": case.say or plain_name(case.id) for case in step.case}
        if step.deal and step.to == "each":
            text[f"own.{step.id}"] = "Your {card}: {value}"
            text[f"deal.{step.id}"] = "A had {a}, B had {b}"
        elif step.deal:
            owner = "{Dealer}'s {card}" if step.to == "dealer" else "{Card}"
            text[f"deal.{step.id}"] = owner + ": {value}"
        else:
            text[f"step.{step.id}"] = step.ask or ""
            if step.mover != "both":
                text["line.moved"] = "{who}: {value}"
    return overlay(text, file.text, source)


def _numbers(file: ChipFile, rules: ChipRules) -> dict[str, object]:
    """The numbers that blanks can name, so that the rules pages follow an edit to the payouts."""
    numbers: dict[str, object] = {"start": file.start[A], **file.options}
    for name in ("rounds", "floor", "cap", "bank"):
        if getattr(rules, name) is not None:
            numbers[name] = getattr(rules, name)
    numbers |= {name: value for name, value in file.ends if value is not None}
    # {red/blue} is what A's red earns against B's blue in round 1, and {red/blue/b} is B's share.
    state = rules.rounds_alone()[0]
    if state.actor == BOTH:
        for (a, b), paid in grid_payouts(state).items():
            numbers[f"{a}/{b}"], numbers[f"{a}/{b}/b"] = paid
    return numbers


def _default_rules(file: ChipFile) -> str:
    open_moves = any(step.mover != "both" for step in file.steps())
    parts = ["Take turns to choose." if open_moves else "Both choose in secret."]
    if file.rounds:
        parts.append("One round." if file.rounds == 1 else "{rounds} rounds.")
    if file.start[0] == file.start[1] != 0:
        parts.append("Start with {start} each.")
    amount = "few" if file.less_is_better else "many"
    return " ".join([*parts, f"Aim for as {amount} {{word.chips}} as you can."])
