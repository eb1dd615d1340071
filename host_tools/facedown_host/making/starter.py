"""The first draft of a game file or label set, made from one that exists."""

import os
import re
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Table

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode
from facedown_host.formats.contents import read_contents
from facedown_host.formats.gamefile.schema import FORMAT
from facedown_host.formats.labels.blank import label_rows, label_toml
from facedown_host.formats.labels.read import COLUMNS, LabelFile
from facedown_host.formats.load import (
    builtin_paths,
    game_beside,
    game_path,
    library_paths,
    load_game,
)
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES
from facedown_host.formats.sheets.table import DEFAULT_ROUNDS
from facedown_host.formats.sheets.write import sheet_bytes
from facedown_host.making.export import needs_cooperative, table_rows
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import as_typed
from facedown_host.model.game import Game
from facedown_host.model.text import BLANK, id_from_name, literal, plain_name

SUFFIXES = (".toml", *SHEET_SUFFIXES)
_NO_RULES = 'Players read rules that are worked out from the numbers, unless you add rules = "...".'


def starter_path(name: str, out: Path) -> Path:
    """`out` is a folder, or the file itself. With no ending anywhere, the file is TOML."""
    if out.suffix.lower() in SUFFIXES:
        path = out
    elif Path(name).suffix.lower() in SUFFIXES:
        path = out / name
    elif Path(name).suffix.lower() in (".xls", ".nfg", ".txt", ".json"):
        raise UserError(f"{name}: a new file ends in one of {', '.join(SUFFIXES)}.")
    else:
        path = out / f"{name}.toml"
    id_from_name(path.stem, name)
    if path.exists():
        raise UserError(f"{path} is already there. Choose another name, or delete it first.")
    return path


def starter(path: Path, name: str, origin: str, as_labels: bool) -> bytes:
    """What to write at `path`. If `origin` is a label set, so is the copy."""
    name = Path(name).stem if Path(name).suffix.lower() in SUFFIXES else Path(name).name
    title = literal(plain_name(name) if name.islower() else name)
    suffix, contents = path.suffix.lower(), read_contents(game_path(origin), origin)
    if contents.labels and contents.game is None:
        return _copied_labels(contents.labels, contents.path, path)
    game = load_game(origin, labels="ignore")
    is_shipped = origin in builtin_paths() | library_paths()
    if as_labels:
        game_name = origin if is_shipped else _relative(contents.path, path)
        if suffix == ".toml":
            return label_toml(game, game_name, title).encode()
        return sheet_bytes(label_rows(game, game_name, title, whole=True), suffix, "labels")
    if suffix != ".toml":
        rows, lacks = table_rows(game)
        if lacks:
            raise UserError(f"{origin}: a grid cannot hold its {lacks[0]}. Use a .toml name.")
        if game.rules.rounds == DEFAULT_ROUNDS:  # the first thing that people change
            rows.insert(0, ["rounds", str(DEFAULT_ROUNDS)])
        return sheet_bytes([["title", title], *rows], suffix, "table")
    if contents.path.suffix.lower() == ".toml":
        document = tomlkit.parse(decode(contents.path.read_bytes(), contents.path))
        document.pop("id", None)
        document.pop("hint", None)
        document["title"] = title
        if is_shipped:
            _drop_assumptions(document, game)
        return document.as_string().encode()
    return grid_toml((contents.game or {}) | {"title": title}).encode()


def _drop_assumptions(document: tomlkit.TOMLDocument, game: Game) -> None:
    """Take out what holds only for the original's numbers, since a copy is made to be edited."""
    rules, prose = game.rules, game.templates["rules"]
    document.pop("scores", None)
    if not isinstance(rules, ChipRules):
        return
    if "floor" not in rules.limits_in_reach:  # it would wipe out the first loss to be typed in
        document.pop("floor", None)
    if not needs_cooperative(game):
        document.pop("cooperative", None)
    # Blanks follow an edit to the options. No words follow an edit to a table, a deck or a list.
    has_table = "grid" in document or "by_total" in document
    if "rules" in game.written and (has_table or re.search(r"[2-9]", BLANK.sub("", prose))):
        text = document["text"]
        assert isinstance(text, Table)
        del text["rules"]
        text.add(tomlkit.comment(_NO_RULES))


def _relative(game: Path, labels: Path) -> str:
    try:
        return Path(os.path.relpath(game, labels.parent)).as_posix()
    except ValueError:  # on another drive
        return game.resolve().as_posix()


def _copied_labels(labels: LabelFile, origin: Path, path: Path) -> bytes:
    game = labels.game
    if game not in builtin_paths() and (beside := game_beside(origin, game)):
        game = _relative(beside, path)
    if path.suffix.lower() != ".toml":
        rows = [[key, _in_a_cell(str(text))] for key, text in labels.words.items()]
        return sheet_bytes([COLUMNS, ["game", game], *rows], path.suffix.lower(), "labels")
    if origin.suffix.lower() != ".toml":
        return tomlkit.dumps({"format": FORMAT, "game": game, **labels.words}).encode()
    document = tomlkit.parse(decode(origin.read_bytes(), origin))
    document.pop("id", None)
    document["game"] = game
    return document.as_string().encode()


def _in_a_cell(text: str) -> str:
    return "\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def grid_toml(data: dict[str, Any]) -> str:
    def typed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: typed(part) for key, part in value.items() if part != {"choice": {}}}
        if isinstance(value, list):
            return list(map(typed, value))
        return value if isinstance(value, int | str) else as_typed(value)

    document = tomlkit.document()
    document.update(typed({"format": FORMAT} | data))
    document["grid"].comment("A's choices. Each cell is [A's payout, B's payout].")
    return document.as_string()
