"""A game's words: ids and the names they come from, and templates with {blanks}.

Templates name choices, roles and things by blank, never outright, so that a label set which
gives a few words changes every screen. Blanks that depend on the play are left to the device.
"""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from facedown.ui.rare_words import RARE_WORDS
from facedown.ui.words import ROUND_WORDS
from facedown_host.common.errors import UserError
from facedown_host.common.wording import capitalised, suggestion
from facedown_host.model.limits import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from facedown_host.model.phone_words import PHONE_WORDS
from facedown_host.model.rules import Rules
from facedown_host.model.theory_words import THEORY_WORDS

BLANK = re.compile(r"\{([^{}\s]+)\}")
# The words that any game may replace: the device's own, and those of the payout table's pages.
WORDS = (
    {
        key if "." in key else f"screen.{key}": words
        for key, words in (ROUND_WORDS | RARE_WORDS).items()
    }
    | {
        "payout.yours": "You get, if they play",
        "payout.sides": "{a} down, {b} across",
        "payout.pairs": "Pays {a}, {b}",
        "payout.floor": "Nobody goes below {value}.",
        "payout.cap": "Nobody goes above {value}.",
        "payout.bank": "Payouts come from a supply of {value}, and stop when it is empty.",
    }
    | PHONE_WORDS
    | THEORY_WORDS
)
# A blank may leave out these first parts of a key: {red} stands for `choice.red`.
NAMED_KINDS = ("choice", "role", "word", "card")
# Stripping accents does not turn these letters into plain ones.
_SPELT_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "þ": "th"})


def is_unsaid(key: str) -> bool:
    """Whether it names a word that no screen has: by a slip, or from an earlier release."""
    return key.startswith(("screen.", "payout.")) and key not in WORDS


def id_from_name(name: str, source: str) -> str:
    """`My Table (2)` has the id `my-table-2`. With no a-z or digit, it is one like `x3f2a9c`."""
    if not name.strip():
        raise UserError(f"{source}: a name is empty. Type one.")
    plain = re.sub(r"^[-−](?=\d)", "minus-", name.casefold().translate(_SPELT_OUT))
    plain = unicodedata.normalize("NFKD", plain).encode("ascii", "ignore").decode().lower()
    made = re.sub(r"[^a-z0-9_]+", "-", plain).strip("-_")[:40]
    # Systems differ in how they spell a file name's accents, and all must give the same id.
    spelling = unicodedata.normalize("NFKC", " ".join(name.casefold().split()))
    return made or "x" + hashlib.sha256(spelling.encode(errors="replace")).hexdigest()[:6]


def plain_name(name: str) -> str:
    """An id as a label: `high-card` reads High card."""
    return name if name[0] == "-" else name.replace("-", " ").replace("_", " ").capitalize()


def goal_template(rules: Rules) -> str:
    if rules.names_a_winner:
        return "Score more {word.chips} than the other side."
    return f"Get as {'few' if rules.less_is_better else 'many'} {{word.chips}} as you can."


def literal(text: str) -> str:
    """Turn typed text into a template with no blanks, by changing its braces to brackets."""
    return text.replace("{", "(").replace("}", ")")


def flatten(section: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """`[choice] red = ...` has the key `choice.red`, and the first [[scenario]] is `scenario.1`."""
    flat: dict[str, Any] = {}
    for name, value in section.items():
        if isinstance(value, list) and value and all(isinstance(part, dict) for part in value):
            value = {str(number): part for number, part in enumerate(value, 1)}
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat


def overlay(defaults: Mapping[str, str], section: Mapping[str, Any], source: str) -> dict[str, str]:
    """The defaults, overridden by a game file's [text]. It may add words, and the device's own."""
    own = flatten(section)
    for key, value in own.items():
        if not isinstance(value, str) or not value.strip():
            raise UserError(f"{source}: text: {key}: should be some text in quotes.")
        if not (key in defaults or key in WORDS or is_unsaid(key) or key.startswith("word.")):
            hint = suggestion(key, [*defaults, *WORDS]) or " Remove it."
            raise UserError(f"{source}: text: {key}: the game has no such text.{hint}")
    return {**defaults, **own}


def fill(
    templates: Mapping[str, str],
    stand_ins: Mapping[str, str],
    numbers: Mapping[str, object],
    live_blanks: Mapping[str, tuple[str, ...]],
    rules: Rules,
    source: str,
) -> dict[str, str]:
    """Fill in the blanks. Nobody wrote the `stand_ins`, so one that is too long is cut short."""
    templates = {key: text for key, text in templates.items() if not is_unsaid(key)} | {**stand_ins}

    def filled(key: str, inside: tuple[str, ...]) -> str:
        if key in inside:
            raise UserError(f"{source}: {key}: its text refers back to itself.")
        if len(inside) > 20:
            raise UserError(f"{source}: {key}: too many texts refer to one another. Use fewer.")
        for_device = live_blanks.get(key) or live_blanks.get(key.split(".")[0], ())
        for_device += tuple(BLANK.findall(WORDS.get(key, "")))

        def replace(blank: re.Match[str]) -> str:
            name = blank[1].lower()
            if name in for_device:
                return f"{{{name}}}"
            if name in numbers:
                return str(numbers[name])
            if "/" in name and (payout := rules.quoted(name)) is not None:
                return str(payout)
            for other in (name, *(f"{kind}.{name}" for kind in NAMED_KINDS)):
                if other in templates:
                    words = filled(other, (*inside, key))
                    if key in stand_ins:  # `Pot: {value}` is then only the name of the thing
                        words = BLANK.sub("", words).strip(" :")
                    return capitalised(words) if blank[1][0].isupper() else words
            usable = [*for_device, *numbers]
            hint = suggestion(name, [*usable, *(other.split(".")[-1] for other in templates)])
            listed = ", ".join(f"{{{other}}}" for other in usable)
            hint = hint or f" Remove its braces, or use a label or {listed}."
            raise UserError(f"{source}: {key}: {blank[0]} is not a blank that it can use.{hint}")

        if key not in done:
            done[key] = _tidy(BLANK.sub(replace, templates[key]))
            is_short = key.split(".")[0] in ("title", *NAMED_KINDS)
            if len(done[key]) > (limit := MAX_NAME_LENGTH if is_short else MAX_TEXT_LENGTH):
                if key not in stand_ins:
                    raise UserError(f"{source}: {key}: is over {limit:,} characters. Shorten it.")
                done[key] = done[key][: limit - 4].rpartition("\n")[0] + "\n..."
        return done[key]

    done: dict[str, str] = {}
    return {key: filled(key, ()) for key in templates}


def _tidy(text: str) -> str:
    """A blank line starts a paragraph, which is a new line on the device. Other breaks go."""
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", "", text)  # a terminal would obey these
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))
