"""A game's words: templates with {blanks}, and how the blanks are filled in.

Templates name choices, roles and things by blank, never outright, so that a label set which
gives a few words changes every screen. Blanks that depend on the play are left to the device.
"""

import re
from collections.abc import Mapping
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.common.wording import capitalised, suggestion
from facedown_host.model.limits import MAX_NAME_LENGTH, MAX_TEXT_LENGTH

BLANK = re.compile(r"\{([^{}\s]+)\}")
NAMED_KINDS = ("choice", "role", "word", "card")


def plain_name(name: str) -> str:
    """An id as a label: `high-card` reads High card."""
    return name.replace("-", " ").replace("_", " ").capitalize()


def literal(text: str) -> str:
    """A template that reads exactly as `text` does, or as near as can be: it has no blanks."""
    return text.replace("{", "(").replace("}", ")")


def flatten(table: Mapping[str, Any], source: str, prefix: str = "") -> dict[str, str]:
    """`[text.choice] red = ...` has the key `choice.red`."""
    flat: dict[str, str] = {}
    for name, value in table.items():
        if isinstance(value, dict):
            flat |= flatten(value, source, f"{prefix}{name}.")
        elif isinstance(value, str) and value.strip():
            flat[prefix + name] = value
        else:
            raise UserError(f"{source}: {prefix}{name}: should be some text in quotes.")
    return flat


def overlay(templates: Mapping[str, str], own: Mapping[str, str], source: str) -> dict[str, str]:
    """`templates` with some replaced by `own`, which may add only words of its own."""
    for key in own:
        if key not in templates and not key.startswith("word."):
            hint = suggestion(key, templates) or " Remove it."
            raise UserError(f"{source}: {key}: the game has no such text.{hint}")
    return {**templates, **own}


def fill(
    templates: Mapping[str, str],
    numbers: Mapping[str, object],
    live: Mapping[str, tuple[str, ...]],
    source: str,
) -> dict[str, str]:
    """Fill in the blanks. `live` has, by key or kind of key, those that the device fills."""

    def filled(key: str, inside: tuple[str, ...]) -> str:
        if key in inside:
            raise UserError(f"{source}: {key}: its text refers back to itself.")
        if len(inside) > 20:
            raise UserError(f"{source}: {key}: too many texts refer to one another. Use fewer.")
        for_device = live.get(key) or live.get(key.split(".")[0], ())

        def replace(blank: re.Match[str]) -> str:
            name = blank[1].lower()
            if name in for_device:
                return f"{{{name}}}"
            if name in numbers:
                return str(numbers[name])
            for other in (name, *(f"{kind}.{name}" for kind in NAMED_KINDS)):
                if other in templates:
                    words = filled(other, (*inside, key))
                    return capitalised(words) if blank[1][0].isupper() else words
            known = [*for_device, *numbers, *(other.split(".")[-1] for other in templates)]
            hint = suggestion(name, known) or " Remove its braces."
            raise UserError(f"{source}: {key}: {blank[0]} is not a blank that it can use.{hint}")

        if key not in done:
            done[key] = _tidy(BLANK.sub(replace, templates[key]))
            is_short = key.split(".")[0] in ("title", *NAMED_KINDS)
            if len(done[key]) > (limit := MAX_NAME_LENGTH if is_short else MAX_TEXT_LENGTH):
                raise UserError(f"{source}: {key}: is over {limit:,} characters. Shorten it.")
        return done[key]

    done: dict[str, str] = {}
    return {key: filled(key, ()) for key in templates}


def _tidy(text: str) -> str:
    """A blank line starts a paragraph, which is a new line on the device. Other breaks go."""
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", "", text)  # a terminal would obey these
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))
