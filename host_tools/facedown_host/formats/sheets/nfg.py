"""Gambit's strategic-form files, with payoffs listed either directly or by outcome."""

import re
from collections import deque

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.cells import read_number
from facedown_host.formats.sheets.table import TableDraft
from facedown_host.model.formula import Number
from facedown_host.model.limits import MAX_CHOICES, MAX_NAME_LENGTH
from facedown_host.model.text import literal

NO_TREES = (
    "is a game tree, and trees are not imported. Export it from Gambit as a strategic game, in"
    " .nfg; or to play it move by move, write its steps in a .toml file."
)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{},"]+', re.DOTALL)


class _Tokens:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.left = deque(_TOKEN.finditer(text))
        self.position = 0

    def error(self, problem: str) -> UserError:
        line = self.text.count("\n", 0, self.position) + 1
        return UserError(f"{self.source}: line {line}: {problem}")

    def at(self, start: str) -> bool:
        return bool(self.left) and self.left[0][0].startswith(start)

    def take(self, pattern: str, expected: str) -> str:
        if not self.left:
            raise self.error(f"the file ends where {expected} should be. Export it again.")
        token = self.left.popleft()
        self.position = token.start()
        if not re.fullmatch(pattern, token[0], re.DOTALL | re.ASCII):
            raise self.error(f"found {token[0][:30]} where {expected} should be.")
        return token[0]

    def brace(self, brace: str) -> None:
        self.take(re.escape(brace), brace)

    def string(self) -> str:
        return re.sub(r"\\(.)", r"\1", self.take('".*"', "a name in quotes")[1:-1])

    def strings(self) -> list[str]:
        self.brace("{")
        found = []
        while not self.at("}"):
            found.append(self.string())
        self.brace("}")
        return found

    def count(self, least: int, most: int, what: str) -> int:
        number = int(self.take(r"\d{1,9}", what))
        if not least <= number <= most:
            raise self.error(f"{what} should be from {least} to {most}, not {number}.")
        return number

    def payoffs(self) -> tuple[Number, Number]:
        try:
            first, second = (read_number(self.take(r"[^{}]+", "a payoff")) for _ in range(2))
        except ValueError as problem:
            raise self.error(str(problem)) from None
        return first, second


def read_nfg(text: str, source: str) -> TableDraft:
    tokens = _Tokens(text, source)
    if tokens.at("EFG"):
        raise UserError(f"{source}: {NO_TREES}")
    for pattern in ("NFG", "1", "[RD]"):
        tokens.take(pattern, "the heading NFG 1 R")
    title, players = tokens.string(), tokens.strings()
    if len(players) != 2:
        raise UserError(f"{source}: has {len(players)} players, and Facedown's games have two.")
    tokens.brace("{")
    names = [_strategies(tokens) for _ in players]
    tokens.brace("}")
    if tokens.at('"'):
        tokens.string()  # a comment

    try:
        table = _with_choices(names, source)
    except UserError:  # Gambit lets names be empty or repeated
        table = _with_choices([_numbered(len(own)) for own in names], source)
    if title.strip():
        table.settings["title"] = literal(title)[:MAX_NAME_LENGTH]
    outcomes = _outcomes(tokens) if tokens.at("{") else None
    for b in table.choices[B]:
        for a in table.choices[A]:  # the first player's strategy changes fastest
            table.payouts[a, b] = (
                outcomes[tokens.count(0, len(outcomes) - 1, "an outcome's number")]
                if outcomes
                else tokens.payoffs()
            )
    if tokens.left:
        tokens.take("", "the end of the file")
    return table


def _numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def _strategies(tokens: _Tokens) -> list[str]:
    if not tokens.at("{"):
        return _numbered(tokens.count(1, MAX_CHOICES, "the number of strategies"))
    if not (names := tokens.strings()):
        raise tokens.error("a player has no strategies.")
    return names


def _with_choices(names: list[list[str]], source: str) -> TableDraft:
    table = TableDraft()
    for seat, own in enumerate(names):
        for name in own:
            table.choice(seat, name, source)
    return table


def _outcomes(tokens: _Tokens) -> list[tuple[Number, Number]]:
    outcomes: list[tuple[Number, Number]] = [(0, 0)]  # number 0 is "no outcome"
    tokens.brace("{")
    while not tokens.at("}"):
        tokens.brace("{")
        tokens.string()
        outcomes.append(tokens.payoffs())
        tokens.brace("}")
    tokens.brace("}")
    return outcomes
