"""A game that is being edited: its file's text, seen as fields, and changed through them.

Only what was typed in is touched, so the file keeps its comments and all that has no field.
A field's key is its place in the file as error messages give it, such as `step[2].pay`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import tomlkit

from facedown_host.formats.labels.apply import is_name
from facedown_host.formats.sheets.cells import read_number, read_pair
from facedown_host.model.formula import Number, as_typed
from facedown_host.model.game import Game
from facedown_host.model.text import literal, plain_name
from facedown_host.studio.forms import Field, Kind, Problems, Section, as_sentence, word_sections

_LABELS = {
    "start": "Starting chips",
    "floor": "Never below",
    "cap": "Never above",
    "continue": "Chance of going on",
    "ends.at_least": "Ends at this many",
    "ends.at_most": "Ends at this few",
}
_FORMULAS = ("pay", "cost", "allow")
_NOT_NUMBERS = ("format", "scores", "choices", "text", "roles")
_FORMULA_NOTE = (
    "In a formula, mine and theirs are the two choices, and each number above has its name."
)


@dataclass
class Grid:
    caption: str
    columns: list[Field]
    rows: list[list[Field]]  # each is A's choice, and then its cells


@dataclass
class Layout:
    """With no `title`, the text is not a game yet, and can be edited only as text."""

    source: str
    title: Field | None = None
    grids: list[Grid] = field(default_factory=list)
    is_table: bool = False  # one grid is the whole game
    sections: list[Section] = field(default_factory=list)


def lay_out(source: str, game: Game) -> Layout:
    document: Any = tomlkit.parse(source)
    data = document.unwrap()
    grids = list(_grids(data, game))
    title = Field("title", "Title", game.title)
    shown = {own.key for grid in grids for own in (*grid.columns, *(row[0] for row in grid.rows))}

    def in_the_text(word: Field) -> Field | None:
        word.key = f"text.{word.key}"
        return None if word.key in (*shown, "text.title") else word

    # These two are offered even if the file leaves them out.
    usual = {key: "" for key in ("rounds", "start") if hasattr(game.rules, key)}
    values = list(_values(usual | data))
    for own in values:
        if own.key.startswith("options."):
            option = document["options"].item(own.key.removeprefix("options."))
            own.note = option.trivia.comment.lstrip("# ").removeprefix("true: ")
    sections = [
        Section("Numbers", "", [own for own in values if own.kind != "formula"]),
        Section("Formulas", _FORMULA_NOTE, [own for own in values if own.kind == "formula"], True),
        *word_sections(game, in_the_text),
    ]
    is_table = len(grids) == 1 and "grid" in data
    return Layout(source, title, grids, is_table, [own for own in sections if own.fields])


def _tables(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Mapping[str, Any]]]:
    """`table` and every table inside it, each with the start of its keys."""
    yield prefix, table
    for name, value in table.items():
        if isinstance(value, dict) and name not in _NOT_NUMBERS:
            yield from _tables(value, f"{prefix}{name}.")
        elif isinstance(value, list):
            for number, part in enumerate(value, 1):
                if isinstance(part, dict):
                    yield from _tables(part, f"{prefix}{name}[{number}].")


def _is_row_of_pairs(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(c, list) for c in value)


def _grids(data: Mapping[str, Any], game: Game) -> Iterator[Grid]:
    def heading(choice: object) -> Field:
        text = game.text.get(f"choice.{choice}", str(choice))
        return Field(f"text.choice.{choice}", f"The name of {text}", text)

    for prefix, table in _tables(data):
        for name, grid in table.items():
            rows = [r for r in grid if _is_row_of_pairs(grid[r])] if isinstance(grid, dict) else []
            if not rows:
                continue
            choices = table.get("choices", rows)
            choices = choices["b"] if isinstance(choices, dict) else choices
            columns = [heading(c) for c in (choices if isinstance(choices, list) else rows)]
            lines = [[heading(row)] for row in rows]
            for line, row in zip(lines, rows, strict=True):
                for number, (column, pair) in enumerate(zip(columns, grid[row], strict=False), 1):
                    label = f"{line[0].value} against {column.value}"
                    line.append(Field(f"{prefix}{name}.{row}[{number}]", label, _shown(pair)))
            caption = table.get("id", "") if prefix else "" if name == "grid" else name
            yield Grid(plain_name(caption) if caption else "", columns, lines)


def _values(data: Mapping[str, Any]) -> Iterator[Field]:
    for prefix, table in _tables(data):
        for name, value in table.items():
            key = prefix + name
            if kind := _kind(key, value):
                shown_as: Kind = "line" if isinstance(value, list) else kind
                yield Field(key, _label(key, table), _shown(value), shown_as)


def _label(key: str, table: Mapping[str, Any]) -> str:
    """Such as "Price" for an option, "Pay: offer" in a step, and "Cards: hand" elsewhere."""
    *way, name = key.split(".")
    if key in _LABELS or way in ([], ["options"]):
        return _LABELS.get(key, plain_name(name))
    if "id" in table:
        return f"{plain_name(name)}: {table['id']}"
    return f"{plain_name(way[-1].partition('[')[0])}: {name.replace('_', ' ')}"


def _kind(key: str, value: object) -> Kind | None:
    """None for what has no field: lists of names, conditions, and the like."""
    name = key.rpartition(".")[2]
    if name in _NOT_NUMBERS:
        return None
    if key in ("rounds", "start"):
        return "number"
    if name in _FORMULAS and not key.startswith("options."):
        return "formula"
    if isinstance(value, bool):
        return "switch"
    parts = value if isinstance(value, list) and value else [value]
    is_fraction = isinstance(value, str) and re.fullmatch(r"\d+/\d+", value)
    return "number" if is_fraction or all(isinstance(p, int | float) for p in parts) else None


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def apply_edits(source: str, edits: Mapping[str, str]) -> tuple[str, Problems]:
    """The file with what was typed in each field, and what could not be read, by field."""
    try:
        document, problems = tomlkit.parse(source), {}
    except ValueError:  # the loader says what is wrong with it
        return source, {}
    for key, typed in edits.items():
        try:
            if key == "title" or key.startswith("text."):
                _set_word(document, key.removeprefix("text."), typed)
            else:
                _set_value(document, key, typed.strip())
        except ValueError as problem:
            problems[key] = as_sentence(str(problem))
        except (LookupError, TypeError, AttributeError):
            problems[""] = f"The game file has no {key}. Reload the page."
    return document.as_string(), problems


def _set_value(document: Any, key: str, typed: str) -> None:
    *way, last = (
        int(part[1:-1]) - 1 if part[0] == "[" else part
        for part in re.findall(r"\[\d+\]|[^.\[]+", key)
    )
    table = document
    for part in way:
        table = table[part]
    if isinstance(last, int):
        table[last] = list(map(_in_toml, read_pair(typed)))
        return
    old = table.unwrap().get(last)
    kind = _kind(key, old)
    if not typed and not way:
        table.pop(last, None)
    elif kind == "formula":
        table[last] = typed
    elif kind == "switch":
        table[last] = typed == "true"
    elif key == "start" and "," in typed:
        table[last] = list(map(_in_toml, read_pair(typed)))
    elif isinstance(old, list) and key != "start":
        table[last] = [_in_toml(read_number(part)) for part in re.split(r"\s*[,;\s]\s*", typed)]
    else:
        table[last] = _in_toml(read_number(typed))


def _in_toml(number: Number) -> int | str:
    return number if isinstance(number, int) else as_typed(number)


def _set_word(document: Any, key: str, typed: str) -> None:
    if is_name(key):
        if not typed.strip():
            raise ValueError("is empty. Type a name.")
        typed = literal(" ".join(typed.split()))
    text = tomlkit.string(typed, multiline="\n" in typed)
    if key == "title":
        document[key] = text
        return
    table = words = document.setdefault("text", tomlkit.table())
    *way, last = key.split(".")
    for part in way:
        is_listed = isinstance(table, list) and part.isdecimal()
        table = table[int(part) - 1] if is_listed else table.get(part, {})
    if last not in table:  # one quoted key, which cannot clash with how the file lays out others
        table, last = words, key
    if typed.strip():
        table[last] = text
    else:  # the game then has its default
        table.pop(last, None)
