"""The editor's payout table: cells as they were typed, and their way to and from a game file."""

from collections.abc import Mapping
from typing import Any, Self

import tomlkit
from pydantic import BaseModel, model_validator

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.compiler.device_limits import KEYPAD_DIGITS
from facedown_host.formats.sheets.cells import is_number, read_payouts
from facedown_host.formats.sheets.grid import may_all_be_thousands
from facedown_host.formats.sheets.table import TableDraft
from facedown_host.formats.sheets.values import clean
from facedown_host.model.formula import Number, as_typed
from facedown_host.model.game import Game
from facedown_host.model.limits import MAX_CHOICES, MAX_NAME_LENGTH
from facedown_host.model.text import plain_name
from facedown_host.studio.forms import Problems, as_sentence

_EMPTY = "Fill this in."
_MOST_CELLS = 3600  # as many as a game file is sure to hold


class Table(BaseModel):
    """A problem with a cell has the key `table.ROW.COLUMN`, where 0 is the headings."""

    cells: list[list[str]]  # B's names are the first row, and A's the first column
    # A's choices and B's. One keeps its id when it is renamed, and a new one has none yet.
    ids: tuple[list[str], list[str]]
    zero_sum: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        rows, columns = map(len, self.ids)
        if not (0 < rows <= MAX_CHOICES and 0 < columns <= MAX_CHOICES):
            raise ValueError(f"each player needs from 1 to {MAX_CHOICES} choices")
        if [len(row) for row in self.cells] != [columns + 1] * (rows + 1):
            raise ValueError("its rows differ in length")
        return self

    @classmethod
    def of(cls, cells: list[list[str]], zero_sum: bool = False) -> Self:
        ids = [""] * (len(cells) - 1), [""] * (len(cells[0]) - 1)
        return cls(cells=cells, ids=ids, zero_sum=zero_sum)

    def names(self, seat: int) -> list[str]:
        typed = self.cells[0] if seat == B else [row[0] for row in self.cells]
        return [" ".join(clean(name).split()) for name in typed[1:]]


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_CHOICES or rows * columns > _MOST_CELLS:
        raise UserError(
            f"The editor takes up to {_MOST_CELLS:,} cells, and {MAX_CHOICES} choices a player."
            " A table with more cells can be played from a spreadsheet in the class's folder."
        )


def table_in(data: Mapping[str, Any], game: Game) -> Table | None:
    """None unless one grid is the whole game."""
    if "grid" not in data or "step" in data:
        return None
    rows, columns = map(list, next(iter(game.rules.decisions.values())))
    if set(rows) != set(data["grid"]) or {len(columns)} != set(map(len, data["grid"].values())):
        return None
    name = {choice: game.text.get(f"choice.{choice}", choice) for choice in rows + columns}
    cells = [[name[row], *map(shown, data["grid"][row])] for row in rows]
    return Table(cells=[["", *map(name.__getitem__, columns)], *cells], ids=(rows, columns))


def read_cells(table: Table) -> tuple[TableDraft, Problems]:
    read, problems = _read_names(table)
    payouts = [[clean(text) for text in row[1:]] for row in table.cells[1:]]
    is_doubtful = may_all_be_thousands([text for row in payouts for text in row])
    for row, (a, texts) in enumerate(zip(read.choices[A], payouts, strict=True), 1):
        for column, (b, text) in enumerate(zip(read.choices[B], texts, strict=True), 1):
            try:
                read.payouts[a, b] = read_payouts(text, table.zero_sum)
                if is_doubtful and not table.zero_sum:
                    raise ValueError(f"{text} could be one number or two. Put ; between two.")
            except ValueError as problem:
                said = as_sentence(str(problem))
                if is_number(text) and not table.zero_sum:
                    said += " If it is what B pays A, tick Zero sum."
                problems[f"table.{row}.{column}"] = said if text else _EMPTY
    if set(problems.values()) == {_EMPTY}:
        problems[""] = "Fill in the empty cells of the table."
    return read, problems


def _read_names(table: Table) -> tuple[TableDraft, Problems]:
    read, problems = TableDraft(), {}
    sides = [list(zip(table.ids[seat], table.names(seat), strict=True)) for seat in (A, B)]
    read.labels = {kept: name for kept, name in reversed(sides[A] + sides[B]) if kept}
    for seat, side in enumerate(sides):
        seen: set[str] = set()
        for place, (kept, name) in enumerate(side, 1):
            key = f"table.0.{place}" if seat == B else f"table.{place}.0"
            alike = [known for known in (kept, *read.labels) if read.labels.get(known) == name]
            if not name:
                problems[key] = _EMPTY
            elif len(name) > MAX_NAME_LENGTH:
                problems[key] = f"This is over {MAX_NAME_LENGTH} letters. Shorten it."
            elif plain_name(name) in seen:
                problems[key] = f"{'AB'[seat]} has another choice with this name. Change one."
            if key in problems or alike:
                read.choices[seat].append(key if key in problems else alike[0])
            else:
                read.choice(seat, name, "The table")
            seen.add(plain_name(name or "-"))
    return read, problems


def write_table(document: Any, read: TableDraft) -> None:
    """Lines that need no change keep their comments and layout."""
    rows, columns = read.choices
    old, grid = document.unwrap(), document["grid"]
    choices = _choices(rows) if rows == columns else {"a": _choices(rows), "b": _choices(columns)}
    if shown(old.get("choices")) != shown(choices):
        if isinstance(old.get("choices"), dict):  # perhaps under a heading of its own
            del document["choices"]
        document["choices"] = _inline(choices)
    for name in set(old["grid"]) - set(rows):
        del grid[name]
    for a in rows:
        cells = [list(map(in_toml, read.payouts[a, b])) for b in columns]
        if shown(old["grid"].get(a)) != shown(cells):
            grid[a] = cells
    labels = read.game_data()["text"]["choice"]
    for name in dict.fromkeys([*old["grid"], *_named(old), *rows, *columns]):
        set_text(document, f"choice.{name}", labels.get(name) if name in rows + columns else None)
    if "cooperative" in old and str(old["cooperative"]) not in set(rows) & set(columns):
        del document["cooperative"]


def _named(data: Mapping[str, Any]) -> list[str]:
    text = data.get("text", {})
    quoted = [key.removeprefix("choice.") for key in text if key.startswith("choice.")]
    return [*quoted, *text.get("choice", ())]


def _choices(ids: list[str]) -> object:
    """A long run of amounts is a range, since a device then needs no key for each."""
    first = int(ids[0]) if ids[0].isdecimal() else 0
    is_run = ids == [str(amount) for amount in range(first, first + len(ids))]
    return f"{ids[0]}..{ids[-1]}" if is_run and len(ids) > KEYPAD_DIGITS else ids


def _inline(value: object) -> object:
    if not isinstance(value, dict):
        return value
    (table := tomlkit.inline_table()).update(value)
    return table


def set_text(document: Any, key: str, text: object) -> None:
    """Change one of the game's words wherever the file has it. None leaves it to its default."""
    for table in (document.get("text", {}), document if "game" in document else {}):
        *way, last = [key] if key in table else key.split(".")
        for part in way:
            is_listed = isinstance(table, list) and part.isdecimal()
            table = table[int(part) - 1] if is_listed else table.get(part, {})
        if last in table:
            if text is None:
                del table[last]
            elif table[last] != text:
                table[last] = text
            return
    if text is not None:  # one quoted key, which cannot clash with how the file lays out others
        document.setdefault("text", tomlkit.table())[key] = text


def in_toml(value: Number | str) -> int | str:
    return value if isinstance(value, int | str) else as_typed(value)


def shown(value: object) -> str:
    """A file's value, as it would be typed."""
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
