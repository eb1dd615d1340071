"""Finding the rules and the words that a log refers to."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from facedown_host.common.wording import suggestion
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, load_game, load_playable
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
        self.kept = {key: game for log in logs for key, game in kept_games(log).items()}
        self.given = given
        self._builtin: dict[str, Game] = {}

    def named(self, name: str) -> list[Game]:
        """Every version of the game with this id."""
        if name in builtin_paths() and name not in self._builtin:
            self._builtin[name] = load_game(name)
        games = [*self.given, *self._builtin.values(), *self.kept.values()]
        return [game for game in games if game.id == name]

    def hint(self, name: str) -> str:
        return suggestion(name, [*builtin_paths(), *(game.id for game in self.given)])

    @cached_property
    def _label_paths(self) -> dict[str, Path]:
        return builtin_label_paths()

    def worded(self, game: Game, labels: str, rev: str) -> Game | None:
        """`game` as its players saw it. A log on paper names no revision, so any will do."""
        if kept := self.kept.get((game.table, bare(rev))):
            return kept
        games = [other for other in self.named(game.id) if other.labels == dashed(labels)]
        if path := self._label_paths.get(f"{game.id}:{dashed(labels)}"):
            games.append(load_playable(path))
        fitting = (g for g in games if not rev or not labels or g.labels_rev == bare(rev))
        return next(fitting, None)
