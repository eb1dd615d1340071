"""What the game editor and a team's page share: fields to type in, and a preview of the result."""

import base64
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from facedown_host.common.errors import UserError
from facedown_host.common.wording import capitalised
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.labels.apply import is_name
from facedown_host.formats.labels.blank import SECTION_NOTES, keys_to_ask
from facedown_host.model.game import Game
from facedown_host.model.text import plain_name
from facedown_host.preview.describe import score_sentence
from facedown_host.preview.fit import spoilt_text
from facedown_host.preview.trial import Sample, trial_screens
from facedown_sim.reading import read_text

Kind = Literal["line", "paragraphs", "number", "formula", "switch"]
Problems = dict[str, str]  # by a field's key; under "" is one that no field is to blame for

_MOST_PAGES = 3
_MOST_UNFOLDED = 15
_MOST_NAMED = 10  # more numbers than this are amounts, which nobody would name one by one
_HEADINGS = {
    "choice": "Names",
    "role": "Players",
    "word": "Things",
    "step": "Questions",
    "reason": "Outcomes",
}
_VERBS = ("is ", "has ", "should ", "may ", "could ", "still ", "compiles ")
_STORY_NOTE = "A name in braces, such as {rounds}, is filled in, and so follows any change."


@dataclass
class Field:
    key: str
    label: str
    value: str
    kind: Kind = "line"
    hint: str = ""  # shown while it is empty
    note: str = ""  # shown below it


@dataclass
class Section:
    heading: str
    help: str
    fields: list[Field]
    folded: bool = False


@dataclass
class Preview:
    problems: Problems = field(default_factory=dict)
    screens: list[dict[str, str]] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    cautions: dict[str, str] = field(default_factory=dict)  # by key: warnings about one text


class Mistakes(UserError):
    """What was typed cannot be used. A preview shows each problem beside its field."""

    def __init__(self, problems: Problems) -> None:
        super().__init__(problems.get("") or "First put right what is marked in red.")
        self.problems = problems

    def __reduce__(self) -> tuple[Any, ...]:  # so that it can leave a worker process
        return Mistakes, (self.problems,)


def word_sections(game: Game, make_field: Callable[[Field], Field | None]) -> list[Section]:
    """The words that a label set asks for. `make_field` is given each with the game's own text."""
    sections: dict[str, Section] = {}
    keys = keys_to_ask(game)
    if len(numbers := [key for key in keys if re.fullmatch(r"choice\.\d+", key)]) > _MOST_NAMED:
        keys = [key for key in keys if key not in numbers]
    for key in ["title", *keys]:
        # The title is listed among the names of the choices.
        kind, _, name = ("choice.title" if key == "title" else key).partition(".")
        own = game.text[key] if is_name(key) else game.templates[key]
        label = plain_name((name or key).replace(".", " "))
        if made := make_field(Field(key, label, own.strip(), "line" if name else "paragraphs")):
            heading = _HEADINGS.get(kind, plain_name(kind) + "s") if name else "Story and rules"
            note = SECTION_NOTES.get(kind, "") if name else _STORY_NOTE
            sections.setdefault(heading, Section(heading, note, [])).fields.append(made)
    for section in sections.values():
        section.folded = len(section.fields) > _MOST_UNFOLDED
    # The title and the choices are all that a label set needs, so they come first.
    return sorted(sections.values(), key=lambda section: section.heading != _HEADINGS["choice"])


def preview_game(game: Game) -> Preview:
    """The device's own screens, from a trial play. Raises UserError if no device takes the game."""
    samples = list(trial_screens(make_edition(game), "keypad", "side"))
    screens = [
        {"name": name, "frame": base64.b64encode(frame).decode(), "text": read_text(frame)}
        for name, frame in _worth_showing(samples)
    ]
    found = Preview({}, screens, [score_sentence(game)])
    for warning in (*game.notes, *spoilt_text(game, samples)):
        key, rest = re.split(":? ", warning, maxsplit=1)
        if key in game.text:
            found.cautions[key] = as_sentence(rest)
        else:
            found.warnings.append(as_sentence(warning))
    return found


def _worth_showing(samples: Iterable[Sample]) -> list[tuple[str, bytes]]:
    """The first screen of each kind, and the first few pages of the rules."""
    kinds: dict[str, list[bytes]] = {}
    for sample in samples:
        kinds.setdefault(re.sub(r"^round \d+", "choosing", sample.name), []).append(sample.frame)
    most = {"choosing": 1, "reveal": 1, "rules": _MOST_PAGES, "end": 1}
    return [(name, frame) for name in most for frame in kinds.get(name, [])[: most[name]]]


def blame(error: UserError, source: object, edits: Collection[str]) -> Problems:
    """A message names its file and then a key. If that field was typed in, it goes beside it."""
    message = str(error).removeprefix(f"{source}: ")
    key, _, problem = message.removeprefix("text: ").partition(": ")
    for candidate in (key, f"text.{key}"):
        if candidate in edits:
            return {candidate: as_sentence(problem)}
    return {"": as_sentence(message, "The game") if " " in key else message}


def as_sentence(problem: str, subject: str = "This") -> str:
    """A problem is worded to follow the name of its place: "is empty", "should be a number"."""
    lacks_subject = problem.startswith(_VERBS)
    return f"{subject} {problem}" if lacks_subject else capitalised(problem)
