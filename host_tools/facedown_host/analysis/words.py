"""Numbers and strategies in a game's own words, so that a label set changes every sentence."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from facedown.rules.state import A, B
from facedown_host.analysis.dominance import Dominated
from facedown_host.analysis.pivot import Mix
from facedown_host.analysis.table import Cell, Pair, Table
from facedown_host.analysis.tree import Answer, TreeNode
from facedown_host.common.wording import capitalised, listed
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

_LONGEST_DENOMINATOR = 200


def number(value: Number) -> str:
    """Write a number exactly if that can be read at a glance, and otherwise roughly."""
    if value.denominator > 8 and 10**6 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    if value.denominator <= _LONGEST_DENOMINATOR:
        return str(value)
    return f"about {float(value):.3f}"


def share(value: Fraction) -> str:
    if value.denominator <= _LONGEST_DENOMINATOR:
        return str(value)
    return f"about {float(value) * 100:.3g}%"


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def _name(role: str, labels: set[str]) -> str:
    if role in labels:  # "player Blue plays Red" is clearer than "the Blue plays Red"
        return f"player {role}"
    return role if role.lower().startswith("the ") else f"the {role}"


class Words:
    def __init__(self, game: Game) -> None:
        self.text, self.sign = game.text, game.rules.sign
        self.chips, self.card = self.text["word.chips"], self.text["word.card"]
        self.titles = game.role_titles
        labels = {words for key, words in self.text.items() if key.startswith("choice.")}
        self.names = [_name(title, labels) if game.rules.roles else title for title in self.titles]

    def label(self, choice: str) -> str:
        return " ".join(self.text.get(f"choice.{choice}", choice).split())

    def choice(self, choice: str) -> str:
        label = self.label(choice)
        return f'"{label}"' if "," in label or label.count(" ") > 1 else label

    def choices(self, choices: Iterable[str], word: str = "and") -> str:
        return listed(map(self.choice, choices), word)

    def amount(self, gain: Number) -> str:
        return number(self.sign * gain)

    def amounts(self, gains: Pair) -> str:
        return f"{self.amount(gains[A])}, {self.amount(gains[B])}"

    def worth(self, gains: Pair) -> str:
        a, b = map(self.amount, gains)
        if gains[A] == gains[B]:
            return f"{a} each"
        return f"{a} for {self.names[A]} and {b} for {self.names[B]}"

    def or_better(self, gain: Number) -> str:
        return f"at least {number(gain)}" if self.sign > 0 else f"no more than {number(-gain)}"

    def pair(self, a: str, b: str) -> str:
        return f"both {self.choice(a)}" if a == b else f"{self.choice(a)} against {self.choice(b)}"

    def cell(self, table: Table, cell: Cell) -> str:
        return self.pair(table.choices[A][cell[A]], table.choices[B][cell[B]])

    def mix(self, shares: Mapping[str, Fraction]) -> str:
        played = {choice: part for choice, part in shares.items() if part}
        if len(played) == 1:
            return self.choices(played)
        if len(set(played.values())) == 1:
            return f"{self.choices(played, 'or')} at random"
        parts = [f"{self.choice(choice)} ({share(part)}" for choice, part in played.items()]
        return listed([parts[0] + " of the time)", *(part + ")" for part in parts[1:])], "or")

    def table_mix(self, table: Table, role: int, mix: Mix) -> str:
        return self.mix(dict(zip(table.choices[role], mix, strict=True)))

    def rival(self, table: Table, out: Dominated) -> str:
        used = [name for name, part in zip(table.choices[out.role], out.by, strict=True) if part]
        return self.choices(used) if len(used) == 1 else f"a mix of {self.choices(used)}"

    def plays(self, what: Mapping[int, str]) -> str:
        """Say who plays what, given the words for each role's play."""
        if len(what) == 2 and what[A] == what[B]:
            return f"{'each plays' if ' or ' in what[A] else 'both play'} {what[A]}"
        joint = ", while " if any(" " in words for words in what.values()) else " and "
        return joint.join(f"{self.names[role]} plays {words}" for role, words in what.items())

    def profile(self, table: Table, mixes: Sequence[Mix]) -> str:
        movers = [role for role in (A, B) if table.choices[role] != ("",)]
        return self.plays({role: self.table_mix(table, role, mixes[role]) for role in movers})

    def narrate(self, tree: TreeNode, answer: Answer) -> str:
        """What happens in a round, step by step."""
        mixes: dict[str, dict[int, list[dict[str, Fraction]]]] = {}
        reached: dict[str, Fraction] = {}
        for node, often in sorted(answer.visits(tree), key=lambda visit: len(visit[0].path)):
            step = node.state.step
            for role in node.state.movers() if node.children else ():
                mixes.setdefault(step, {}).setdefault(role, []).append(answer.mix(node, role))
            reached[step] = reached.get(step, Fraction()) + often * bool(node.children)
        steps = [
            ("if it comes to that, " if reached[step] < 1 else "")
            + self.plays({role: self._habit(own) for role, own in by_role.items()})
            for step, by_role in mixes.items()
        ]
        return "; then ".join(steps) or "nobody gets to choose"

    def _habit(self, mixes: list[dict[str, Fraction]]) -> str:
        if all(mix == mixes[0] for mix in mixes):
            return self.mix(mixes[0])
        played = [choice for choice in mixes[0] if any(mix[choice] for mix in mixes)]
        return f"{self.choices(played, 'or')}, depending on what they have seen"
