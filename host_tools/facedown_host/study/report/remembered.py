"""A workshop remembers the table and words that each play on paper had when it first read it.

Otherwise a play whose rows name neither would follow every later edit of the game.
"""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path

from facedown_host.common.files import replace_file
from facedown_host.model.game import short_hash
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.combine import COPIED, as_typed
from facedown_host.study.log.file import games_folder
from facedown_host.study.log.plays import Play

_FILE = ".paper.json"  # in the games folder


class Remembered:
    @classmethod
    def recall(cls, plays: Sequence[Play]) -> list["Remembered"]:
        """One for each folder in which some of these plays were typed in."""
        typed: dict[Path, list[Play]] = {}
        for play in plays:
            if not play.device_log:
                typed.setdefault(play.path.with_name(DEFAULT_LOG), []).append(play)
        return [cls(log, own) for log, own in typed.items()]

    def __init__(self, log: Path, plays: Sequence[Play]) -> None:
        """Gives `plays`, which were typed in beside the pulled `log`, what they had before."""
        self.path = games_folder(log) / _FILE
        # By sheet, then by a hash of the play as it is typed: its table and labels_rev.
        self.saved: dict[str, dict[str, list[str]]] = {}
        with contextlib.suppress(FileNotFoundError, ValueError):
            self.saved = json.loads(self.path.read_bytes())
        self.sheets: dict[str, dict[str, Play]] = {}
        for play in plays:
            sheet = play.source.replace(str(play.path), play.path.name, 1)
            self.sheets.setdefault(sheet, {})[short_hash(repr(as_typed(play)).encode())] = play
        read = {play.path.name for play in plays}
        gone = [
            sheet
            for sheet in self.saved.keys() - self.sheets.keys()
            if (file := sheet.partition(", sheet ")[0]) in read or not log.with_name(file).exists()
        ]
        for sheet, own in self.sheets.items():
            for old in gone:  # it may have been renamed, or saved in another format
                keys = self.saved.get(old, {}).keys()
                if sheet not in self.saved and len(keys & own.keys()) > COPIED * len(keys):
                    self.saved[sheet] = self.saved.pop(old)
            self._recall(own, self.saved.get(sheet, {}))

    @staticmethod
    def _recall(plays: dict[str, Play], saved: dict[str, list[str]]) -> None:
        """A play that has been corrected is known by standing above one that has not."""
        below: dict[str, str] = {}
        for key, play in reversed(plays.items()):
            if key in saved:
                play.table, play.labels_rev = saved[key]
                below[play.game] = play.table
            else:
                play.table = play.table or below.get(play.game, "")

    def save(self) -> None:
        """Once the plays are checked: one with a wrong row may prove to be of other words."""
        now = {
            sheet: {key: [p.table, p.labels_rev] for key, p in own.items() if not p.problems}
            for sheet, own in self.sheets.items()
        }
        if self.saved | now != self.saved:
            replace_file(self.path, json.dumps(self.saved | now).encode())
