"""Finding the rules and the words that a log refers to."""

import functools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from facedown_host.common.wording import suggestion
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, load_game
from facedown_host.model.game import Game
from facedown_host.study.log.file import kept_games


def dashed(name: str) -> str:
    """`Odd Pot`, typed by hand, is odd-pot, and `Prisoner's Dilemma` prisoners-dilemma."""
    return "-".join(re.sub("['’]", "", name.casefold()).split())


def bare(hash_cell: str) -> str:
    return hash_cell.casefold().removeprefix("x")


class Catalogue:
    """Looks for a game among those given with `--game`, the built-in ones and those pulled."""

    def __init__(self, logs: Iterable[Path], given: Sequence[Game]) -> None:
        self.kept = {(g.rules_hash, g.labels_rev): g for log in logs for g in kept_games(log)}
        self.given = given
        self._load, self._label_paths = functools.cache(load_game), builtin_label_paths()

    def named(self, name: str) -> list[Game]:
        """Every version of the game with this id."""
        builtin = [self._load(name)] if name in builtin_paths() else []
        return [game for game in (*self.given, *builtin, *self.kept.values()) if game.id == name]

    def hint(self, name: str) -> str:
        return suggestion(name, [*builtin_paths(), *(game.id for game in self.given)])

    def worded(self, game: Game, labels: str, rev: str) -> Game | None:
        """`game` as its players saw it. A log on paper names no revision, so any will do."""
        if kept := self.kept.get((game.rules_hash, bare(rev))):
            return kept
        games = [other for other in self.named(game.id) if other.labels == dashed(labels)]
        if path := self._label_paths.get(f"{game.id}:{dashed(labels)}"):
            games.append(load_game(path))
        fitting = (g for g in games if not rev or not labels or g.labels_rev == bare(rev))
        return next(fitting, None)
