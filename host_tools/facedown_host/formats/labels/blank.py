"""A label set to fill in, with the game's own words beside each gap."""

import re

import tomlkit

from facedown_host.formats.gamefile.schema import FORMAT
from facedown_host.formats.labels.apply import is_name
from facedown_host.formats.labels.read import COLUMNS
from facedown_host.model.game import Game

SECTION_NOTES = {
    "choice": "What each choice is called. About ten letters show best.",
    "role": "What the players are called.",
    "word": "What things are called.",
    "card": "The cards that are dealt.",
    "step": "The question above a choice.",
    "reason": "The line beside a payout. {mine} and {theirs} are the two choices.",
    "fact": "On the screen while players choose.",
    "scenario": "Fill in all five parts of each scenario that you replace.",
}
_TOP = {
    "story": "Shown before the game: who the players are, and what is at stake.",
    "rules": "Left empty, the game's rules are told in your words.",
}


def label_rows(game: Game, game_name: str, title: str) -> list[list[str]]:
    """The empty set as a spreadsheet's rows. `game_name` is its game's id or file."""
    rows = [[*COLUMNS, "in the original"], ["game", game_name, ""], ["title", title, game.title]]
    return rows + [
        [key, "", _original(game, key) or _TOP.get(key, "")] for key in keys_to_ask(game)
    ]


def label_toml(game: Game, game_name: str, title: str) -> str:
    lines = [
        "# A label set: new words for a game, over the same numbers. Leave empty what you like.",
        f"format = {FORMAT}",
        f"game = {tomlkit.string(game_name).as_string()}",
        f"title = {tomlkit.string(title).as_string()}",
    ]
    section = ""
    for key in keys_to_ask(game):
        kind, _, name = key.partition(".")
        if name and kind != section:
            section = kind
            lines += ["", f"# {SECTION_NOTES[kind]}", f"[{kind}]"]
        comment = _TOP.get(key) or " ".join(_original(game, key).split())
        lines.append(f'{name or key} = ""' + (f"  # {comment}" if comment else ""))
    return "\n".join([*lines, ""])


def keys_to_ask(game: Game) -> list[str]:
    """The keys worth asking for. A name that copies another, or that no screen shows, is not."""
    said = " ".join(game.templates.values()).lower()
    used = {"word.chips", *(f"word.{name}" for name in re.findall(r"\{(?:word\.)?(\w+)\}", said))}
    if "{cards}" not in said and said.count("card}") < 2:
        used.discard("word.card")

    def is_asked(key: str) -> bool:
        if key.startswith("word."):
            return key in used
        return not (key.startswith(("card.", "role.")) and "{" in game.templates[key])

    kinds = [
        [key for key in game.templates if key.startswith(f"{kind}.")] for kind in SECTION_NOTES
    ]
    return [*_TOP, *(key for keys in kinds for key in keys if is_asked(key))]


def _original(game: Game, key: str) -> str:
    return game.text[key] if is_name(key) else game.templates[key].strip().replace("\n\n", "\n")
