"""A chip game from its file: its rules, and its words over defaults for all the rest."""

from facedown.rules.state import BOTH, A, B
from facedown_host.formats.gamefile.expand import compile_rules, first_memory
from facedown_host.formats.gamefile.hints import REASON_BLANKS, endings, unworded_reasons
from facedown_host.formats.gamefile.schema import ChipFile, Questions
from facedown_host.formats.gamefile.telling import Telling
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game
from facedown_host.model.playable import check_playable
from facedown_host.model.text import flatten, goal_template, literal, overlay, plain_name

_LIVE_BLANKS = {
    "reason": REASON_BLANKS,
    "fact": ("value",),
    "deal": ("value", "a", "b", "who"),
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
    rules, steps, facts = compile_rules(file, source)
    check_playable(rules, source)
    extras, own = _extras(file, rules), flatten(file.text).keys()
    templates = overlay(_defaults(file, game_id) | extras, file.text, source)
    neutral = PLAIN_WORDS | {"reason": "You chose {mine}", "about.hint": _plain_hint(rules)}
    neutral |= {key: "" for key in extras if key.startswith("name.")}
    telling = Telling(file, steps, facts, rules, templates)
    worked_out = {"rules": telling.whole_rules(), "about.pays": telling.pays("rules" in own)}
    worked_out |= telling.card_labels() | {f"reason.{name}": "" for name in unworded_reasons(file)}
    return Game(
        game_id,
        source,
        rules,
        templates,
        numbers=first_memory(file, source) | _numbers(file, rules),
        live_blanks=_LIVE_BLANKS,
        neutral_text=neutral,
        stated_scores=file.scores,
        unhashed=frozenset(extras.keys() - own),
        worked_out=worked_out,
        written=frozenset(own),
    )


def _extras(file: ChipFile, rules: ChipRules) -> dict[str, str]:
    """Words that only present the game, and are left out of its `labels_rev`."""
    text = {"about.goal": goal_template(rules), "about.pays": ""}
    text["about.hint"] = literal(file.hint) if file.hint else _plain_hint(rules)
    text |= {f"name.{s.id}": literal(s.called) for s in file.steps() if s.choices}
    if rules.hints.pots:
        text["pile.pot"] = "{Word.pot}"
    return text | {f"ending.{name}": words for name, words in endings(file).items()}


def _plain_hint(rules: ChipRules) -> str:
    """For the menu. It says how the game is played, and tells no story."""
    if rules.hints.splits:
        return "offers"
    if any(step.mover < BOTH for step in rules.steps):
        return "turns"
    offers = list(rules.decisions.values())
    return f"{len(offers[0][A])}x{len(offers[0][B])}" if len(offers) == 1 else "secrets"


def _defaults(file: ChipFile, game_id: str) -> dict[str, str]:
    steps = file.steps()
    choices = dict.fromkeys(name for s in steps if s.choices for name in s.choices.a + s.choices.b)

    def named(name: str) -> str:
        # A card or role that shares a choice's id follows its label.
        return f"{{choice.{name}}}" if name in choices else plain_name(name)

    text = {"title": file.title or plain_name(game_id), "story": ""}
    text |= {"rules": _outline(file), **PLAIN_WORDS}
    text |= {f"choice.{name}": plain_name(name) for name in choices}
    text |= {
        f"fact.{name}": f"{plain_name(name)} {{value}}" for name in [*file.memory, *file.facts]
    }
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
        elif step.deal and step.to not in ("dealer", "table"):
            text[f"own.{step.id}"] = "Your {card}: {value}"
            text[f"deal.{step.id}"] = "{who} had {value}"
        elif step.deal:
            owner = "{Dealer}'s {card}" if step.to == "dealer" else "{Card}"
            text[f"deal.{step.id}"] = owner + ": {value}"
        else:
            if isinstance(step.ask, Questions):
                text |= {f"step.{step.id}.{role}": words for role, words in step.ask}
            else:
                text[f"step.{step.id}"] = step.ask or ""
            if step.mover != "both":
                text["line.moved"] = "{who}: {value}"
    return text


def _numbers(file: ChipFile, rules: ChipRules) -> dict[str, object]:
    """The numbers that blanks can name, so that the rules pages follow an edit to the payouts."""
    numbers: dict[str, object] = {"start": file.start[A], **file.options}
    for name in ("rounds", "floor", "cap", "bank"):
        if getattr(rules, name) is not None:
            numbers[name] = getattr(rules, name)
    if file.go_on:
        numbers["continue"] = f"{file.go_on.numerator} in {file.go_on.denominator}"
        del numbers["rounds"]  # players must not learn where the game is cut short
    numbers |= {name: value for name, value in file.ends if value is not None}
    return numbers


def _outline(file: ChipFile) -> str:
    """What `labels_rev` counts as the rules of a file that has none. Logs hold those hashes."""
    open_moves = any(step.mover != "both" for step in file.steps())
    parts = ["Take turns to choose." if open_moves else "Both choose in secret."]
    if file.go_on:
        parts.append("After each round, the chance of another is {continue}.")
    elif file.rounds:
        parts.append("One round." if file.rounds == 1 else "{rounds} rounds.")
    if file.start[0] == file.start[1] != 0:
        parts.append("Start with {start} each.")
    amount = "few" if file.less_is_better else "many"
    return " ".join([*parts, f"Aim for as {amount} {{word.chips}} as you can."])
