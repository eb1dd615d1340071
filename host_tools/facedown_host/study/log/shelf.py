"""The games that a log cites, kept in a folder beside it, so that a report knows their rules."""

from collections.abc import Mapping
from pathlib import Path

from facedown.store.editions import read_edition
from facedown_host.common.files import replace_file
from facedown_host.model.game import Game
from facedown_host.model.text import literal


def shelf_folder(log: Path) -> Path:
    return log.with_name(f"{log.stem}-games")


def keep_editions(log: Path, editions: Mapping[str, bytes]) -> None:
    for name, data in editions.items():
        path = shelf_folder(log) / f"{name}.json"
        if not path.is_file() or path.read_bytes() != data:
            replace_file(path, data)


def kept_games(log: Path) -> dict[tuple[str, str], Game]:
    """By the hashes of table and labels. A damaged file is passed over, as a missing one is."""
    games = {}
    for path in sorted(shelf_folder(log).glob("*.json")):
        try:
            edition = read_edition(path.stem, path.read_bytes())
        except ValueError:
            continue
        words = {key: literal(text) for key, text in edition["text"].items()}
        game = Game(edition["id"], str(path), edition["rules"], words, labels=edition["labels"])
        games[edition["table"], edition["labels_rev"]] = game
    return games
