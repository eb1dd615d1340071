"""Finding the rules and the words that a log refers to."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from facedown_host.common.wording import suggestion
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.model.game import Game
from facedown_host.study.log.file import keeper_of, kept_games


@functools.cache
def dashed(name: str) -> str:
    """`Odd Pot`, typed by hand, is odd-pot, and `Prisoner's Dilemma` prisoners-dilemma."""
    plain = unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
    return "-".join(re.sub("['’]", "", plain).split())


def bare(hash_cell: str) -> str:
    return hash_cell.casefold().removeprefix("x")


class Catalogue:
    """Looks for a game among those given with `--game`, the built-in ones and those kept."""

    def __init__(self, logs: Iterable[Path], given: Sequence[Game], has_all_own: bool) -> None:
        """`has_all_own` says that none of the user's games is missing from `given`."""
        self.given, self._has_all_own = given, has_all_own
        self._owners = {log: keeper_of(log) for log in logs}
        self._kept = {owner: kept_games(owner) for owner in dict.fromkeys(self._owners.values())}
        self._load, self._label_paths = functools.cache(load_game), builtin_label_paths()

    def named(self, name: str, table: str = "") -> list[Game]:
        """Every version of the game with this id, the one that stands today first.

        A library game's id, such as `trust`, is one that a teacher may well have given to a game
        of their own. So it is among them only if `table` is its hash, or their games are all known.
        """
        builtin = [self._load(name)] if name in builtin_paths() else []
        if name in library_paths() and (table or self._has_all_own):
            game = self._library(name)
            builtin = [game] if bare(table) in ("", game.rules_hash) else []
        kept = [game for games in self._kept.values() for game in reversed(games)]
        return [game for game in (*self.given, *builtin, *kept) if game.id == name]

    def _library(self, name: str) -> Game:
        return self._load(library_paths()[name])

    def hint(self, name: str) -> str:
        if name in library_paths():
            return f" If it is the library's game of that name, add --game {name}."
        return suggestion(name, [*builtin_paths(), *(game.id for game in self.given)])

    def keeper(self, log: Path, labels: str, rev: str) -> Path | None:
        """The pulled log whose folder keeps these words. With no `rev`, any revision will do."""
        kept = self._kept[self._owners[log]]
        is_kept = any(g.labels == labels and bare(rev) in ("", g.labels_rev) for g in kept)
        return self._owners[log] if is_kept else None

    def kept_revs(self, keeper: Path) -> list[str]:
        """The hashes of the words in a log's folder, oldest first."""
        return [game.labels_rev for game in self._kept[keeper]]

    def revisions(self, log: Path, name: str, labels: str) -> list[Game]:
        """Each wording of a label set that a play in `log` may have had."""
        games = [*self.given, *self._kept[self._owners[log]]]
        if path := self._label_paths.get(f"{name}:{labels}"):
            games.append(self._load(path))
        return [game for game in games if (game.id, game.labels) == (name, labels)]

    def wordings(self, log: Path, name: str, labels: str, rev: str) -> list[Game]:
        """The game as its players saw it, or else all that they may have seen."""
        possible = self.revisions(log, name, labels)
        exact = [game for game in (*possible, *self.named(name)) if game.labels_rev == bare(rev)]
        # A hash that is not on file stands for other words, whose labels may mean other choices.
        return exact if exact or re.fullmatch("[0-9a-f]{8}", bare(rev)) else possible
