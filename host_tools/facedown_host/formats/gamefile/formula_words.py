"""A formula as a player can read it: `min(a, b) * 2` is `(the lower of A and B) x 2`."""

import ast
import itertools
from collections.abc import Mapping
from dataclasses import dataclass

from facedown_host.common.wording import listed
from facedown_host.model.formula import as_typed

# Each sign, and how tightly it binds.
_SIGNS: dict[type, tuple[str, int]] = {
    ast.Add: ("+", 1),
    ast.Sub: ("-", 1),
    ast.Mult: ("x", 2),
    ast.Div: ("/", 2),
}
_TIGHTEST = 3
_PHRASES: dict[type | str, str] = {
    ast.FloorDiv: "{} / {}, rounded down",
    ast.Mod: "the remainder of {} / {}",
    ast.Pow: "{} to the power of {}",
    "min": "the lowest of {}",
    "max": "the highest of {}",
    "abs": "{}, without any minus sign",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    ast.Eq: "{} is {}",
    ast.NotEq: "{} is not {}",
    ast.Lt: "{} is under {}",
    ast.LtE: "{} is at most {}",
    ast.Gt: "{} is over {}",
    ast.GtE: "{} is at least {}",
}
_OF_TWO = {"min": "the lower of {}", "max": "the higher of {}"}


@dataclass(frozen=True)
class FormulaWords:
    """Words the trees that `Formula.given` returns."""

    variables: Mapping[str, str]  # what to call each
    labels: Mapping[str, str]  # by the id of a choice, card or role

    def value(self, node: ast.expr, binding: int = 0) -> str:
        """It is put in brackets unless it binds at least as tightly as `binding`."""
        words, own = self._value(node)
        return words if own >= binding else f"({words})"

    def test(self, node: ast.expr) -> str:
        """To follow the word `if`."""
        match node:
            case ast.BoolOp(op, parts):
                joint = " and " if isinstance(op, ast.And) else " or "
                return joint.join(map(self._part, parts))
            case ast.UnaryOp(ast.Not(), part):
                return f"it is not so that ({self.test(part)})"
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]) if _is_test(left):
                how_many = "both or neither" if isinstance(op, ast.Eq) else "just one"
                return f"{how_many} of these is so ({self.test(left)}; {self.test(right)})"
            case ast.Compare(left, ops, rest):
                sides = itertools.pairwise(self.value(side, 1) for side in (left, *rest))
                pairs = zip(ops, sides, strict=True)
                return " and ".join(_PHRASES[type(op)].format(*pair) for op, pair in pairs)
            case ast.Constant(value):
                return "always" if value else "never"
        return f"{self.value(node, 1)} is not 0"

    def _part(self, node: ast.expr) -> str:
        is_compound = isinstance(node, ast.BoolOp) or len(getattr(node, "ops", ())) > 1
        return f"({self.test(node)})" if is_compound else self.test(node)

    def _value(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Constant(str(name)):
                return self.labels[name], _TIGHTEST
            case ast.Constant(None):
                return "nothing", _TIGHTEST
            case ast.Constant(number):
                words = as_typed(number)  # type: ignore[arg-type]
                return words, 1 if "/" in words or "-" in words else _TIGHTEST
            case ast.Name() | ast.Attribute():
                return self.variables[ast.unparse(node)], _TIGHTEST
            case ast.BinOp(left, op, right) if type(op) in _SIGNS:
                sign, binding = _SIGNS[type(op)]
                return (
                    f"{self.value(left, binding)} {sign} {self.value(right, binding + 1)}",
                    binding,
                )
            case ast.BinOp(left, op, right):
                sides = (self.value(side, _TIGHTEST) for side in (left, right))
                return _PHRASES[type(op)].format(*sides), 0
            case ast.UnaryOp(ast.USub(), part):
                return f"minus {self.value(part, _TIGHTEST)}", 1
            case ast.UnaryOp(ast.UAdd(), part):
                return self.value(part, _TIGHTEST), 1
            case ast.Call(ast.Name(name), parts):
                phrase = _OF_TWO[name] if len(parts) == 2 else _PHRASES[name]
                return phrase.format(listed(self.value(part, 1) for part in parts)), 0
            case ast.IfExp(test, body, otherwise):
                then, other = self.value(body, 1), self.value(otherwise)
                return f"{then} if {self.test(test)}, otherwise {other}", 0
        return f"1 if {self.test(node)}, otherwise 0", 0


def _is_test(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare | ast.BoolOp)
