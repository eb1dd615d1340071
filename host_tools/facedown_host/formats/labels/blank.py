"""A label set to fill in, with the game's own words beside each gap."""

import itertools
import re

import tomlkit

from facedown.rules.state import A, B
from facedown_host.formats.gamefile.schema import FORMAT
from facedown_host.formats.labels.apply import is_name
from facedown_host.formats.labels.read import COLUMNS
from facedown_host.model.formula import is_number
from facedown_host.model.game import Game
from facedown_host.model.text import WORDS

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
# The rest are for a set in another language. Those of any other kind go under [text].
_TRANSLATIONS = {
    "text": "The game's other words. From here on, only a set in another language needs any.",
    "screen": "A device's own words. Keep them short: a line holds 25 letters.",
    "phone": "A phone's own words.",
    "theory": "The phrases from which a device's debrief makes its account of theory.",
}
_TOP = {
    "story": "Shown before the game: who the players are, and what is at stake.",
    "rules": "Left empty, the game's rules are told in your words.",
}


def label_rows(game: Game, game_name: str, title: str, whole: bool = False) -> list[list[str]]:
    """The empty set as a spreadsheet's rows. `game_name` is its game's id or file.

    With `whole`, it goes on to every other word on the screens, as a translation would need.
    """
    rows = [[*COLUMNS, "in the original"], ["game", game_name, ""], ["title", title, game.title]]
    rows += [[key, "", _original(game, key) or _TOP.get(key, "")] for key in keys_to_ask(game)]
    if whole:
        for kind, keys in _translations(game).items():
            rows.append([f"# {_TRANSLATIONS[kind]}", "", ""])
            rows += [[key, "", _original(game, key)] for key in keys]
    return rows


def label_toml(game: Game, game_name: str, title: str) -> str:
    lines = [
        "# A label set: new words for a game, over the same numbers. Leave empty what you like.",
        f"format = {FORMAT}",
        f"game = {tomlkit.string(game_name).as_string()}",
        f"title = {tomlkit.string(title).as_string()}",
    ]
    asked = keys_to_ask(game)
    lines += [_line(game, key, key) for key in _TOP]
    for kind, keys in _by_kind([key for key in asked if key not in _TOP]).items():
        lines += ["", f"# {SECTION_NOTES[kind]}", f"[{kind}]"]
        lines += [_line(game, key, key.partition(".")[2]) for key in keys]
    for kind, keys in _translations(game).items():
        lines += ["", f"# {_TRANSLATIONS[kind]}", f"[{kind}]"]
        lines += [_line(game, key, key.removeprefix(f"{kind}.")) for key in keys]
    return "\n".join([*lines, ""])


def _line(game: Game, key: str, name: str) -> str:
    comment = _TOP.get(key) or " ".join(_original(game, key).split())
    return f'{name} = ""' + (f"  # {comment}" if comment else "")


def _by_kind(keys: list[str]) -> dict[str, list[str]]:
    kinds = itertools.groupby(keys, lambda key: key.partition(".")[0])
    return {kind: list(alike) for kind, alike in kinds}


def keys_to_ask(game: Game) -> list[str]:
    """The keys worth asking for. A name that copies another, or that no screen shows, is not."""
    said = " ".join({**game.templates, **game.stand_ins}.values()).lower()
    used = {"word.chips", *(f"word.{name}" for name in re.findall(r"\{(?:word\.)?(\w+)\}", said))}
    if "{cards}" not in said and said.count("card}") < 2:
        used.discard("word.card")

    def is_asked(key: str) -> bool:
        if key.startswith("word."):
            return key in used
        return not _needs_no_label(game, key)

    kinds = [
        [key for key in game.templates if key.startswith(f"{kind}.")] for kind in SECTION_NOTES
    ]
    return [*_TOP, *(key for keys in kinds for key in keys if is_asked(key))]


def _translations(game: Game) -> dict[str, list[str]]:
    """Every word that is not asked for, by its section."""
    asked, sections = {"title", *keys_to_ask(game)}, {kind: list[str]() for kind in _TRANSLATIONS}
    own = [key for key, words in game.text.items() if words and not _needs_no_label(game, key)]
    for key in dict.fromkeys([*own, *WORDS]):
        if key not in asked:
            sections.get(key.partition(".")[0], sections["text"]).append(key)
    return sections


def _needs_no_label(game: Game, key: str) -> bool:
    """Whether it copies another name, or is one of a long run of amounts."""
    kind, _, name = key.partition(".")
    if kind == "choice" and is_number(name):
        offers = [offer for seat in (A, B) for offer in game.rules.offers(seat) if name in offer]
        return bool(offers) and min(map(len, offers)) > game.rules.most_choices
    return kind in ("card", "role") and "{" in game.templates[key]


def _original(game: Game, key: str) -> str:
    if key not in game.templates:
        return WORDS[key]
    template = game.stand_ins.get(key, game.templates[key])
    return game.text[key] if is_name(key) else template.strip().replace("\n\n", "\n")
