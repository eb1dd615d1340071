"""Putting a label set's words on a game. Only the text changes: the rules are the same object."""

import dataclasses
import re
from collections.abc import Mapping

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.common.wording import suggestion
from facedown_host.formats.gamefile.schema import ChipFile
from facedown_host.formats.labels.disguise import fill_gaps
from facedown_host.model.game import Game
from facedown_host.model.text import NAMED_KINDS, WORDS, is_unsaid, literal

_SECTIONS = {"outcome": "reason", "name": "word", "label": "choice"}


def apply_labels(
    game: Game,
    words: Mapping[str, object],
    labels_id: str,
    source: str,
    places: Mapping[str, str] | None = None,
) -> Game:
    """`words` has keys such as `title`, `choice.red` or just `red`. An empty text is left out.

    `places` says, by key, where an error should point in place of `source`.
    """
    own: dict[str, str] = {}
    for typed, text in words.items():
        where = f"{(places or {}).get(typed, source)}: {typed}"
        key = full_key(game, typed, words, where)
        if not isinstance(text, str):
            raise UserError(f"{where}: should be some text in quotes.")
        if key in own:
            raise UserError(f"{where}: {key} is given twice. Remove one.")
        if text.strip():
            own[key] = literal(" ".join(text.split())) if is_name(key) else text
    if not own:
        raise UserError(f"{source}: has no labels yet. Give it a title and a name for each choice.")
    templates, notes = fill_gaps(game, own)
    # The menu's hint is on no screen of the game, so it alone makes no new revision.
    unhashed = game.unhashed - (own.keys() - {"about.hint"})
    labelled = dataclasses.replace(
        game,
        source=source,
        templates=templates,
        labels=labels_id,
        unhashed=unhashed,
        written=game.written.union(own),
        notes=(*game.notes, *notes),
    )
    _check_distinct(labelled)
    return labelled


def is_name(key: str) -> bool:
    """Whether the key is for a name, which is taken as typed. Other text may have {blanks}."""
    return key == "title" or key.startswith(("choice.", "role.", "word."))


def full_key(game: Game, typed: str, words: Mapping[str, object], where: str) -> str:
    key = re.sub(r"\s*\.\s*", ".", typed.strip().lower()).removeprefix("text.")
    section, dot, rest = re.sub(r"^(choice|role|word|card)s? ", r"\1.", key).partition(".")
    if dot and key not in game.templates:  # [choices] for [choice]
        section = section.removesuffix("s")
        key = f"{_SECTIONS.get(section, section)}.{rest}"
    key = key.replace(" ", "-")
    for candidate in (key, *(f"{kind}.{key}" for kind in NAMED_KINDS)):
        if candidate in game.templates or candidate in WORDS or is_unsaid(candidate):
            return candidate
    used = " ".join(map(str, words.values())).lower()
    if key.startswith("word.") and (f"{{{rest}}}" in used or f"{{{key}}}" in used):
        return key  # a word of the set's own, for its own blanks
    if key.split(".")[0] in {*ChipFile.model_fields, *game.numbers}:
        raise UserError(
            f"{where}: a label set changes only words. To change a number, make a game of your"
            " own with `facedown new`, and label that."
        )
    choices = [name for name in game.templates if name.startswith("choice.")]
    # Any two choices' keys look alike, so there the ids themselves must be close.
    is_far = section == "choice" and not suggestion(rest, [c.partition(".")[2] for c in choices])
    near = "" if is_far else suggestion(key, [*game.templates, *WORDS])
    hint = near or f" Its choices are {', '.join(choices)}."
    raise UserError(f"{where}: the game {game.id} has no such text.{hint}")


def _check_distinct(game: Game) -> None:
    """Two choices on one pad must not read alike."""
    for offer in [*game.rules.offers(A), *game.rules.offers(B)]:
        seen: dict[str, str] = {}
        for name in offer:
            label = game.text[f"choice.{name}"]
            if (first := seen.setdefault(label.casefold(), name)) != name:
                raise UserError(
                    f'{game.source}: choice.{name}: "{label}" is also the label of {first}.'
                    " Players could not tell them apart: change one."
                )
