"""A game file's text, seen as fields, and changed through them.

Only what was typed in is touched, so the file keeps its comments and all that has no field.
A field's key is its place in the file as the loader's messages give it, such as `step[2].pay`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import tomlkit

from facedown_host.formats.labels.apply import is_name
from facedown_host.formats.sheets.cells import read_number, read_pair
from facedown_host.formats.sheets.settings import READERS
from facedown_host.model.game import Game
from facedown_host.model.text import flatten, literal, plain_name
from facedown_host.studio.editor.table import Table, in_toml, set_text, shown, table_in
from facedown_host.studio.forms import Field, Kind, Problems, Section, as_sentence, word_sections
from facedown_host.studio.games import shipped_texts

# Every chip game is offered these, and they are read as a spreadsheet's settings are.
SETTINGS = {
    "rounds": ("Rounds", ""),
    "start": ("Starting chips", "0"),
    "floor": ("Never below", "no limit"),
    "cap": ("Never above", "no limit"),
    "continue": ("Chance to go on", "none"),
    "less_is_better": ("Less is better, as with costs or years in prison", ""),
}
_LABELS = {"ends.at_least": "Ends at this many", "ends.at_most": "Ends at this few"}
_FORMULAS = ("pay", "cost", "allow")
_NOT_NUMBERS = ("format", "scores", "choices", "text", "roles")
_FOLLOWS = "Left empty, they are written for you, and stay true as the game changes."
_FORMULA_NOTE = (
    "In a formula, mine and theirs are the two choices, and each number above has its name."
)


@dataclass
class Grid:
    """The payouts of one step among several. Its shape is changed in the file."""

    caption: str
    rows: list[list[Field]]  # B's choices, and then each of A's with its cells


@dataclass
class Layout:
    """With no `title`, the text is not a game yet, and can be edited only as text."""

    title: Field | None = None
    table: Table | None = None  # if one grid is the whole game
    grids: list[Grid] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def fields(self) -> dict[str, Field]:
        cells = (cell for grid in self.grids for row in grid.rows for cell in row)
        others = (own for section in self.sections for own in section.fields)
        return {own.key: own for own in (self.title, *cells, *others) if own}


def lay_out(source: str, game: Game) -> Layout:
    document: Any = tomlkit.parse(source)
    data = document.unwrap()
    layout = Layout(Field("title", "Title", game.title), table_in(data, game))
    layout.grids = [] if layout.table else list(_grids(data, game))
    placed = {"text.title", *layout.fields()}
    written = {key.removeprefix("text.") for key in flatten(data)}

    def in_the_text(word: Field) -> Field | None:
        if layout.table and word.key.startswith("choice."):
            return None
        if word.key not in written and (game.labels or word.key == "rules"):
            word.value = ""  # left empty, it follows the game
            word.hint = game.text[word.key]
        if word.key == "rules":
            word.note = _FOLLOWS
        word.key = f"text.{word.key}"
        return None if word.key in placed else word

    usual = {} if game.labels or data.get("kind") == "trilemma" else dict.fromkeys(SETTINGS, "")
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
    layout.sections = [section for section in sections if section.fields]
    return layout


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
                    line.append(Field(f"{prefix}{name}.{row}[{number}]", label, shown(pair)))
            caption = table.get("id", "") if prefix else "" if name == "grid" else name
            yield Grid(plain_name(caption) if caption else "", [columns, *lines])


def _values(data: Mapping[str, Any]) -> Iterator[Field]:
    for prefix, table in _tables(data):
        for name, value in table.items():
            key = prefix + name
            if key in SETTINGS:
                label, hint = SETTINGS[key]
                text = "; ".join(map(shown, value)) if isinstance(value, list) else shown(value)
                yield Field(key, label, text, "switch" if "better" in key else "number", hint)
            elif kind := _kind(key, value):
                shown_as: Kind = "line" if isinstance(value, list) else kind
                yield Field(key, _label(key, table), shown(value), shown_as)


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
    if name in _FORMULAS and not key.startswith("options."):
        return "formula"
    if isinstance(value, bool):
        return "switch"
    parts = value if isinstance(value, list) and value else [value]
    is_fraction = isinstance(value, str) and re.fullmatch(r"\d+/\d+", value)
    return "number" if is_fraction or all(isinstance(p, int | float) for p in parts) else None


def apply_edits(document: Any, edits: Mapping[str, str]) -> Problems:
    """Puts what was typed in each field into the file. Returns what could not be read."""
    problems, formulas = {}, _formulas(document)
    for key, typed in edits.items():
        try:
            if key == "title" or key.startswith("text."):
                _set_word(document, key.removeprefix("text."), typed)
            elif key in SETTINGS:
                _set_setting(document, key, typed.strip())
            else:
                _set_value(document, key, typed.strip())
        except ValueError as problem:
            problems[key] = as_sentence(str(problem))
        except (LookupError, TypeError, AttributeError):  # no page sends such a key
            problems[""] = "Something that you typed has no place in the game file."
    if _formulas(document) != formulas:
        for key in ("text.rules", "text.about.pays"):
            if is_borrowed(document, key):  # it tells of the old formula, so work it out instead
                set_text(document, key.removeprefix("text."), None)
    return problems


def _formulas(document: Any) -> list[str]:
    return [own.value for own in _values(document.unwrap()) if own.kind == "formula"]


def is_borrowed(document: Any, key: str) -> bool:
    """Whether this text is still a built-in game's, and not the teacher's own."""
    return str(flatten(document.unwrap()).get(key)).strip() in shipped_texts(key)


def _set_setting(document: Any, key: str, typed: str) -> None:
    value = READERS[key](typed) if typed else False
    if value is False:
        document.pop(key, None)
    else:
        document[key] = list(map(in_toml, value)) if isinstance(value, list) else in_toml(value)


def _set_value(document: Any, key: str, typed: str) -> None:
    *way, last = (
        int(part[1:-1]) - 1 if part[0] == "[" else part
        for part in re.findall(r"\[\d+\]|[^.\[]+", key)
    )
    table = document
    for part in way:
        table = table[part]
    if isinstance(last, int):
        table[last] = list(map(in_toml, read_pair(typed)))
        return
    old = table.unwrap().get(last)
    kind = _kind(key, old)
    if not typed and not way:
        table.pop(last, None)
    elif kind == "formula":
        table[last] = typed
    elif kind == "switch":
        table[last] = typed == "true"
    elif isinstance(old, list):
        table[last] = [in_toml(read_number(part)) for part in re.split(r"\s*[,;\s]\s*", typed)]
    else:
        table[last] = in_toml(read_number(typed))


def _set_word(document: Any, key: str, typed: str) -> None:
    if is_name(key):
        typed = literal(" ".join(typed.split()))
    text = tomlkit.string(typed, multiline="\n" in typed)
    if key != "title":
        set_text(document, key, text if typed.strip() else None)
    elif typed:
        document[key] = text
    else:
        raise ValueError("is empty. Type a title.")
