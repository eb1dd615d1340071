"""From `GAME` on a command line to a checked, compiled game."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from facedown_host.common.errors import UserError
from facedown_host.common.paths import GAMES
from facedown_host.common.tomlfile import read_toml, validate
from facedown_host.common.wording import suggestion
from facedown_host.formats.contents import GAME_SUFFIXES, Contents, read_contents
from facedown_host.formats.gamefile.chip_text import chip_game
from facedown_host.formats.gamefile.schema import ChipFile, check_format, check_placement
from facedown_host.formats.gamefile.trilemma import TrilemmaFile
from facedown_host.formats.gamefile.trilemma_text import trilemma_game
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.labels.read import LabelFile, builtin_label_paths
from facedown_host.model.game import Game, short_hash
from facedown_host.model.limits import MAX_ROUNDS
from facedown_host.model.text import id_from_name, literal

Changes = Mapping[str, Any] | None
# For each kind of game: the keys of its file, and what builds a game from them.
_KINDS: dict[str, tuple[Any, Callable[..., Game]]] = {
    "chips": (ChipFile, chip_game),
    "trilemma": (TrilemmaFile, trilemma_game),
}


def builtin_paths() -> dict[str, Path]:
    """The built-in games' files by id, in the order of the device's menu."""
    paths = {path.stem: path for path in sorted(GAMES.glob("*.toml"))}
    listed = (GAMES / "menu.txt").read_text(encoding="utf-8").split()
    return {name: paths[name] for name in listed if name in paths} | paths


def library_paths() -> dict[str, Path]:
    """The course games' files by id. Most are on a device's menu only once they are flashed."""
    return {path.stem: path for path in sorted((GAMES / "library").glob("*.toml"))}


def builtin_games() -> list[Game]:
    return [load_game(name) for name in builtin_paths()]


def game_path(name: str) -> Path:
    """The file that a built-in id or a path stands for."""
    builtins = builtin_paths() | library_paths()
    if name in builtins:
        return builtins[name]
    if Path(name).suffix:
        return Path(name)
    label_sets = builtin_label_paths()
    if found := label_sets.get(name):
        return found
    files = [name + ending for ending in GAME_SUFFIXES if os.path.isfile(name + ending)]  # noqa: PTH113
    hint = suggestion(name, [*builtins, *label_sets]) or " `facedown games` lists them."
    hint = f" Did you mean {files[0]}?" if files else hint
    kind = "label set" if ":" in name else "game"
    raise UserError(f"{name}: no built-in {kind} has this id, and a file needs its ending.{hint}")


def load_game(
    name: str | Path,
    changes: Changes = None,
    others: Iterable[Game] = (),
    *,
    labels: Literal["apply", "ignore", "refuse"] = "apply",
    max_rounds: int = MAX_ROUNDS,
) -> Game:
    """The game that a built-in id, a game file or a label set stands for.

    `changes` replace top-level keys of its file, such as rounds. A label set may be for one of
    `others`. To get a game in its own words, set `labels` to "ignore", or to "refuse" if a file
    that holds nothing but a label set would be a mistake.
    """
    contents, changes = _read(str(name)), dict(changes or {})
    label_set = contents.labels
    title = {"title": changes.pop("title")} if label_set and "title" in changes else {}
    if contents.game is not None or not label_set:  # a workbook can hold both
        game = _compile(contents, str(name), changes, max_rounds)
    elif labels == "refuse":
        raise UserError(f"{name}: is a label set. Here, give its game instead.")
    else:
        game = _game_of(label_set, contents.path, changes, others)
    return _labelled(game, label_set, title) if label_set and labels == "apply" else game


def load_games(names: Sequence[str], changes: Changes = None) -> list[Game]:
    """`load_game` for each name, where a label set may be for a game anywhere among them."""
    plain = {name: load_game(name, changes) for name in names if not _read(name).labels}
    return [plain.get(name) or load_game(name, changes, plain.values()) for name in names]


def relabel(game: Game, name: str, changes: Changes = None) -> Game:
    """`game` under the label set `name`, which is a file or the id of one of its built-in sets."""
    short = not Path(name).suffix and ":" not in name
    labels = _read(f"{game.id}:{name}" if short else name).labels
    if not labels:
        raise UserError(f"{name}: is not a label set. `facedown new --labels` starts one.")
    if labels.game in builtin_paths() and game.id in builtin_paths() and labels.game != game.id:
        raise UserError(f"{name}: is a label set for {labels.game}, not for {game.id}.")
    return _labelled(game, labels, changes)


def game_beside(labels: Path, name: str) -> Path | None:
    """The file that the label set at `labels` calls `name`, with or without its ending."""
    paths = (labels.parent / (name + ending) for ending in ("", *GAME_SUFFIXES))
    # Unlike `Path.is_file`, this does not raise for a name that is too long.
    return next((path for path in paths if path != labels and os.path.isfile(path)), None)  # noqa: PTH113


def _read(name: str) -> Contents:
    return read_contents(game_path(name), name)


def _labelled(game: Game, labels: LabelFile, changes: Changes) -> Game:
    words = labels.words | dict(changes or {})
    return apply_labels(game, words, labels.id, labels.source, labels.places)


def _game_of(labels: LabelFile, path: Path, changes: Changes, others: Iterable[Game]) -> Game:
    wanted, builtins = labels.game, builtin_paths()
    if not wanted:
        raise UserError(f"{labels.source}: game: is missing. Add it, with a built-in id or a file.")
    plain = {game.id: game for game in others if not game.labels}
    name = "-".join(wanted.lower().split())
    if name in plain:
        return plain[name]
    if name in builtins:
        return load_game(name, changes)
    if beside := game_beside(path, wanted):
        return load_game(beside, changes, labels="refuse")
    if name in library_paths():  # last, since a teacher may well have a trust.toml of their own
        return load_game(name, changes)
    hint = (
        suggestion(name, [*builtins, *library_paths(), *plain])
        or " `facedown games` lists the built-in ones."
    )
    raise UserError(
        f'{labels.source}: game: "{wanted}" is no built-in game, nor a file beside this one.{hint}'
    )


def _compile(contents: Contents, source: str, changes: dict[str, Any], max_rounds: int) -> Game:
    data = (contents.game or {}) | changes
    if isinstance(changes.get("title"), str):
        data["title"] = literal(data["title"])
    game = compile_game(data, contents.path.stem, source, max_rounds)
    own = [source + ending for ending in GAME_SUFFIXES if source in library_paths()]
    notes = [
        f"this is the library's game. For your own file, write {name}."
        for name in own
        if Path(name).is_file()
    ]
    return dataclasses.replace(game, notes=(*contents.notes, *notes))


def compile_game(
    data: dict[str, Any], file_name: str, source: str, max_rounds: int = MAX_ROUNDS
) -> Game:
    """Check and compile `data`, a game file's contents. `file_name` gives the id if it has none."""
    check_format(data, source)
    check_placement(data, source)
    if (kind := data.get("kind", "chips")) not in list(_KINDS):
        raise UserError(f'{source}: kind: should be "chips" or "trilemma" (found {kind}).')
    schema, build = _KINDS[kind]
    file = validate(schema, _migrated(data), source)
    if (file.rounds or 0) > max_rounds:
        raise UserError(f"{source}: rounds: is over the limit of {max_rounds:,}.")
    game = build(file, file.id or id_from_name(file_name, source), source)
    _ = game.text  # so that a bad blank is found now
    return game


def _migrated(data: dict[str, Any]) -> dict[str, Any]:
    """One release told Boost or Pass in other words, and logged those as the first wording.

    A copy that was made then gets the first wording too, so that all its plays count together.
    """
    match data:
        case {"text": {"rules": str(rules)} as text} if short_hash(rules.encode()) == "56935df2":
            first = read_toml(GAMES / "boost-or-pass.toml")["text"]["rules"]
            return data | {"text": {**text, "rules": first}}
    return data
