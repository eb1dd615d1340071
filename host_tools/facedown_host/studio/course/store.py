"""Where a class is saved: one SQLite file, in which a change is made whole or not at all."""

import sqlite3
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from facedown_host.common.errors import UserError

Thing = TypeVar("Thing", bound=BaseModel)

_FORMAT = 1
_LOGGED_AT_ONCE = 200
# A commit is with the operating system when it returns, so it outlives a killed process. It does
# not wait for the disk, which every phone would have to wait for too.
_SET_UP = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
PRAGMA user_version = {_FORMAT};
CREATE TABLE IF NOT EXISTS things (kind, id, json, UNIQUE (kind, id));
CREATE TABLE IF NOT EXISTS editions (name PRIMARY KEY, data);
CREATE TABLE IF NOT EXISTS unlogged (play PRIMARY KEY);
"""


class Store:
    """Things are kept by their class's name and an id, and come back in the order first put."""

    def __init__(self, path: Path | str) -> None:
        try:
            self.db = sqlite3.connect(path, check_same_thread=False)
            if self.db.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
                raise UserError(f"{path}: is from a newer Facedown. Upgrade Facedown here.")
            self.db.executescript(_SET_UP)
        except sqlite3.Error as error:
            raise UserError(
                f"{path}: cannot be opened: {error}. If it is damaged, move it away: the log is"
                " safe, and students join afresh."
            ) from None

    def put(self, key: object, thing: BaseModel) -> None:
        self.db.execute(
            "INSERT INTO things VALUES (?, ?, ?)"
            " ON CONFLICT (kind, id) DO UPDATE SET json = excluded.json",
            (type(thing).__name__, str(key), thing.model_dump_json()),
        )

    def get(self, kind: type[Thing], key: object) -> Thing:
        query = "SELECT json FROM things WHERE kind = ? AND id = ?"
        (found,) = self.db.execute(query, (kind.__name__, str(key))).fetchone()
        return kind.model_validate_json(found)

    def all(self, kind: type[Thing], prefix: str = "") -> list[Thing]:
        query = "SELECT json FROM things WHERE kind = ? AND id BETWEEN ? AND ? ORDER BY rowid"
        rows = self.db.execute(query, (kind.__name__, prefix, prefix + "~"))
        return [kind.model_validate_json(found) for (found,) in rows]

    def put_edition(self, name: str, data: bytes) -> None:
        self.db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?)", (name, data))

    def edition(self, name: str) -> bytes:
        (data,) = self.db.execute("SELECT data FROM editions WHERE name = ?", (name,)).fetchone()
        return bytes(data)

    def await_log(self, play: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO unlogged VALUES (?)", (play,))

    def unlogged(self) -> list[str]:
        query = "SELECT play FROM unlogged ORDER BY rowid LIMIT ?"
        return [play for (play,) in self.db.execute(query, (_LOGGED_AT_ONCE,))]

    def mark_logged(self, plays: list[str]) -> None:
        self.db.executemany("DELETE FROM unlogged WHERE play = ?", [(play,) for play in plays])

    def shred(self) -> None:
        """Leaves no trace of what has been overwritten, which the write-ahead log would keep."""
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.db.close()
