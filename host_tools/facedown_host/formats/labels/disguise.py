"""Fills in what a label set leaves out, so that no screen gives the original game away."""

import re
from collections.abc import Mapping

from facedown_host.formats.gamefile.chip_text import PLAIN_WORDS
from facedown_host.model.game import Game
from facedown_host.model.limits import MAX_NAME_LENGTH
from facedown_host.model.text import BLANK

_PLAIN_ROLES = ("First player", "Second player")


def fill_gaps(game: Game, own: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """All the game's templates under the set's `own`, and notes on what was made up."""
    scenarios = {key.split(".")[1] for key in own if key.startswith("scenario.")}
    # A pack brings new scenarios to the game as it is, and does not set out to hide it.
    is_pack = bool(scenarios) and not any(key.startswith("choice.") for key in own)
    made = {"title": _title(own), "story": ""} | _scenario_gaps(game, scenarios, is_pack)
    if not is_pack:
        made |= _plain_names(game)
    text = {**game.templates, **made, **own}
    for key, label in own.items():
        if (number := _card_number(key)) is not None:
            text[key] = _with_number(number, label, game.text[key])

    guessed = [k for k in made if k not in own and k.startswith(("title", "choice.", "role."))]
    notes = [f'{key} is left out, so it reads "{made[key]}".' for key in guessed]
    names = _replaced_names(game, text)
    for key in game.templates:
        if key not in own and key not in made:
            text[key], note = _without_names(game, key, names)
            notes += [note] if note else []
    return text, notes


def _title(own: Mapping[str, str]) -> str:
    labels = [label for key, label in own.items() if key.startswith("choice.")]
    if len(labels) > 1 and len(both := f"{labels[0]} or {labels[-1]}") <= MAX_NAME_LENGTH:
        return both
    titles = [words for key, words in own.items() if key.endswith(".title")]
    return [*labels, *titles, "A game for two"][0]


def _scenario_gaps(game: Game, rewritten: set[str], is_pack: bool) -> dict[str, str]:
    """Neutral text for scenarios, since half an old one makes no sense beside half a new one."""
    gaps = {}
    for key in game.templates:
        kind, *place = key.split(".")
        if kind == "scenario" and (place[0] in rewritten or not is_pack):
            gaps[key] = f"{{{place[1]}}}" if place[1] in ("title", "story") else "up to you."
    return gaps


def _card_number(key: str) -> str | None:
    kind, _, name = key.partition(".")
    return name if kind in ("choice", "card") and name.isdecimal() else None


def _with_number(number: str, label: str, original: str) -> str:
    """Keep a number card's numbers in its label: `2 Greedy`, or `2 Greedy (1 for you)`."""
    if not re.match(rf"{number}(\s|$)", label):
        label = f"{number} {label}"
    rest = original.partition(", ")[2]
    lost = set(re.findall(r"\d+", rest)) - set(re.findall(r"\d+", label)[1:])
    return f"{label} ({rest})" if lost else label


def _plain_names(game: Game) -> dict[str, str]:
    """Neutral names for the game's things. A name with a blank copies another, so is left."""
    names = {key: words for key, words in game.neutral_text.items() if "." in key}
    for kind, plain in (("choice", "Option"), ("card", "Type"), ("role", "")):
        keys = [key for key in game.templates if key.startswith(f"{kind}.")]
        for place, key in enumerate(keys):
            original, number = game.templates[key], _card_number(key)
            if BLANK.search(original):
                continue
            if number is None:
                names[key] = f"{plain} {place + 1}" if plain else _PLAIN_ROLES[place]
            elif not re.fullmatch(rf"{number}( for me, \d+ for you)?", original):
                names[key] = number
    return names


def _replaced_names(game: Game, text: Mapping[str, str]) -> dict[str, str]:
    """The original names that the set no longer uses, each with the blank for its successor."""
    keys = [key for key in game.templates if key.startswith(("choice.", "role.", "word."))]
    names = {}
    for key in [*keys, "title"]:
        original = game.text[key]
        changed = text[key].casefold() != game.templates[key].casefold()
        telling = original != PLAIN_WORDS.get(key) and re.search(r"[^\W\d]{2}", original)
        if changed and telling:
            names[original.casefold()] = f"{{{key}}}"
    return names


def _without_names(game: Game, key: str, names: Mapping[str, str]) -> tuple[str, str]:
    """Put blanks for the old names in a text that the set inherits. Returns it, and any note."""
    template = game.templates[key]
    if not names:
        return template, ""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    whole = re.compile(rf"{BLANK.pattern}|(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    renamed = whole.sub(lambda found: names.get(found[0].casefold(), found[0]), template)
    # `Betrayed` gives Betray away, but no blank can stand for it.
    stems = "|".join(re.escape(name.removesuffix("e")) for name in names if len(name) > 3)
    bent = stems and re.search(
        rf"\b({stems})(e?s|e?d|ing|ers?|ors?|ion|al)\b", BLANK.sub("", renamed), re.IGNORECASE
    )
    # A reason built round the game's own name for chips (`Years to serve`) tells its story.
    themed = "{word.chips}" in names.values() and "{chips}" in template.lower()
    if key.startswith("reason.") and (bent or themed) and "reason" in game.neutral_text:
        return game.neutral_text["reason"], ""
    if bent:
        return renamed, f'{key} still says "{bent[0]}", which hints at the original. Rewrite it.'
    return renamed, ""
