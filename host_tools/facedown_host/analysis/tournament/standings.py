"""A tournament's results, added up."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from facedown.rules.state import A, B
from facedown_host.analysis.tournament.matches import Match
from facedown_host.model.formula import Number, int_or_float
from facedown_host.model.game import Game


class Standings:
    def __init__(
        self, game: Game, entrants: Sequence[str], matches: Sequence[Match], seed: int
    ) -> None:
        self.game, self.matches, self.seed = game, matches, seed
        self.totals: dict[str, Number] = dict.fromkeys(entrants, 0)
        self.against: dict[tuple[str, str], Number] = defaultdict(int)  # by (bot, its opponent)
        for match in matches:
            for own, other, seat in ((match.a, match.b, A), (match.b, match.a, B)):
                self.totals[own] += match.chips[seat]
                self.against[own, other] += match.chips[seat]
        fewest_first = game.rules.less_is_better
        self.ranked = sorted(entrants, key=self.totals.__getitem__, reverse=not fewest_first)

    @property
    def unit(self) -> str:
        chips = self.game.text["word.chips"]
        return f"{chips}, fewer is better" if self.game.rules.less_is_better else chips

    @property
    def heading(self) -> str:
        lengths = [match.rounds for match in self.matches]
        span = " to ".join(f"{n:,}" for n in sorted({min(lengths), max(lengths)}))
        count = f"{len(lengths):,} match{'es' * (len(lengths) > 1)}"
        return f"{self.game.title}: {count} of {span} round{'s' * (span != '1')}, seed {self.seed}"

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "seed": self.seed,
            "totals": {name: int_or_float(total) for name, total in self.totals.items()},
            "matches": [
                {"a": m.a, "b": m.b, "chips": list(map(int_or_float, m.chips)), "rounds": m.rounds}
                for m in self.matches
            ],
        }


def written(number: Number) -> str:
    return f"{round(int_or_float(number), 2):,}"
