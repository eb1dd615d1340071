"""The short formulas of a game file. Python's parser reads them; nothing here runs them as code."""

import ast
import contextlib
import copy
import functools
import keyword
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.common.wording import suggestion
from facedown_host.model.limits import MAX_FORMULA_LENGTH, MAX_PAYOUT, MAX_POWER_BITS

Number = int | Fraction


def _power(base: Number, exponent: Number) -> Number:
    """Its size is judged first, since 9 ** 9 ** 9 would take all of the computer's memory."""
    if exponent.denominator != 1:
        raise ArithmeticError("has a power that is not a whole number. Roots are not exact.")
    size = max(abs(base.numerator), base.denominator).bit_length() - 1
    if size * abs(exponent.numerator) > MAX_POWER_BITS:
        raise ArithmeticError("has a power that is far too large. Use a smaller one.")
    return exact(Fraction(base) ** int(exponent))


_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda x, y: Fraction(x) / y,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
}
_GRAMMAR = (
    *_ARITHMETIC,
    *_COMPARISONS,
    *(ast.BinOp, ast.Compare, ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub),
    *(ast.UAdd, ast.IfExp, ast.Call, ast.Name, ast.Attribute, ast.Constant, ast.Load),
)
_ADVICE = (
    "Formulas have + - * / // % **, comparisons, and, or, not, x if test else y,"
    " and min, max, abs, floor and ceil."
)


def exact(value: int | float | str | Fraction) -> Number:
    """A number as it was written: 0.1 is a tenth, and whole numbers are ints."""
    if isinstance(value, str) and "e" in value.lower():
        value = float(value)  # or Fraction would work out 1e999999999 in full
    number = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    return number.numerator if number.denominator == 1 else number


def as_typed(number: Number) -> str:
    """The reverse of `exact`: a decimal if that is short and exact, or else a fraction."""
    decimal = f"{float(number):.6f}".rstrip("0").removesuffix(".")
    return decimal if Fraction(decimal) == number else str(number)


def int_or_float(number: Number) -> int | float:
    """The number as JSON can hold it, since JSON has no fractions."""
    return int(number) if number.denominator == 1 else float(number)


Values = Mapping[str, Any]


class NotMadeYet(UserError):
    """A formula needs the number of a move that has not been made."""


class Formula:
    """A formula may use the variables `names`, and the `ids` of choices, cards and roles."""

    def __init__(
        self, source: str | float, where: str, names: Collection[str], ids: Collection[str]
    ) -> None:
        self.source, self.where, self.names = str(source).strip(), where, frozenset(names)
        self.used: set[str] = set()
        if len(self.source) > MAX_FORMULA_LENGTH:
            raise UserError(f"{where}: over the limit of {MAX_FORMULA_LENGTH} characters.")
        try:
            self.tree = ast.parse(" ".join(self.source.replace("−", "-").split()), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            hint = "Leave out the first =" if self.source[:1] == "=" else "To compare, write =="
            raise self.error(f"cannot be read. {hint}. {_ADVICE}") from None
        self._check(self.tree, names, ids)
        self._evaluate = self._compile(self.tree, names)

    def error(self, problem: str) -> UserError:
        return UserError(f'{self.where}: "{self.source}" {problem}')

    def number(self, values: Values) -> Number:
        number: Number = self.value(values)
        if number is None:
            raise self._not_made(values)
        if type(number) is not int:
            number = exact(self._numeric(number))
        if not -MAX_PAYOUT <= number <= MAX_PAYOUT:
            raise self.error(f"comes to more than the limit of {MAX_PAYOUT:,}.")
        return number

    def value(self, values: Values) -> Any:
        """A card that is still hidden is left out of `values`."""
        try:
            return self._evaluate(values)
        except KeyError as name:
            raise self.error(
                f"reads {name.args[0]}, a card that has not been shown, and so would give it away."
                ' Deal it with to = "table", or `show` it first.'
            ) from None
        except ZeroDivisionError:
            raise self.error("divides by zero for some choices.") from None
        except ArithmeticError as problem:
            raise self.error(str(problem)) from None
        except NotMadeYet:
            raise self._not_made(values) from None

    def given(self, known: Values) -> ast.expr:
        """The formula's tree, with all that depends only on `known` worked out."""

        def fold(node: Any) -> Any:
            if isinstance(node, list):
                return list(map(fold, node))
            if not isinstance(node, ast.expr):
                return node
            with contextlib.suppress(KeyError, ArithmeticError, UserError):
                return ast.Constant(self._compile(node, self.names)(known))
            if isinstance(node, ast.Name | ast.Attribute):
                return node
            node = copy.copy(node)
            for name, part in ast.iter_fields(node):
                setattr(node, name, part if name == "func" else fold(part))
            match node:
                case ast.IfExp(ast.Constant(test), body, otherwise):
                    return body if test else otherwise
                case ast.BoolOp(op, parts):
                    settled = [bool(p.value) for p in parts if isinstance(p, ast.Constant)]
                    node.values = [p for p in parts if not isinstance(p, ast.Constant)]
                    if isinstance(op, ast.Or) in settled:
                        return ast.Constant(isinstance(op, ast.Or))
                    return node if node.values else ast.Constant(isinstance(op, ast.And))
            return node

        tree: ast.expr = fold(self.tree)
        return tree

    def _not_made(self, values: Values) -> NotMadeYet:
        name = min(name for name in self.used if values.get(name, "") is None)
        problem = self.error(
            f"needs {name} in round {values.get('round', 1)}, where there is none: its step is"
            " skipped, comes later, or is the other player's. A card or move lasts only for its"
            " round. Deal it in every round, or keep a number that both may see in [memory]."
        )
        return NotMadeYet(str(problem))

    def _check(self, node: ast.AST, names: Collection[str], ids: Collection[str]) -> None:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.BitXor):
            raise self.error("uses ^. For a power, write **, as in mine ** 2.")
        if not isinstance(node, _GRAMMAR):
            raise self.error(f"uses something that formulas lack. {_ADVICE}")
        if isinstance(node, ast.Call):
            function = ast.unparse(node.func)
            if function not in _FUNCTIONS or node.keywords:
                hint = suggestion(function, _FUNCTIONS) or f" {_ADVICE}"
                raise self.error(f"calls {function}, which formulas lack.{hint}")
            if not node.args or (function in ("min", "max")) != (len(node.args) > 1):
                raise self.error(f"gives {function} the wrong number of values.")
            children = list(node.args)
        elif isinstance(node, ast.Name | ast.Attribute):
            name, children = ast.unparse(node), []
            self.used.add(name)
            if name not in names and name not in ids:
                hint = suggestion(name, [*names, *ids]) or f" It can use {', '.join(names)}."
                raise self.error(f"uses {name}, which is not known here.{hint}")
        elif isinstance(node, ast.BoolOp):
            for part in node.values:  # `mine == red or blue` would always be true
                text = ast.unparse(part)
                if isinstance(part, ast.Constant) or (text in ids and text not in names):
                    raise self.error(f"has {text} on its own. Compare it, as in mine == {text}.")
        elif isinstance(node, ast.Compare):
            sides = {ast.unparse(side) for side in (node.left, *node.comparators)}
            if "role" in sides and (seats := sides & {"a", "b"} & set(ids)):
                seat = min(seats)
                raise self.error(f"compares role with {seat}'s choice. Write role == '{seat}'.")
        elif isinstance(node, ast.Constant):
            if isinstance(node.value, str) and node.value not in ids:
                raise self.error(f"names no choice or card.{suggestion(node.value, ids)}")
            if not isinstance(node.value, str | int | float) or node.value == math.inf:
                raise self.error(f"has a value that is no number. {_ADVICE}")
        for child in children:
            self._check(child, names, ids)

    def _numeric(self, value: Any) -> Number:
        if isinstance(value, (int, Fraction)):
            return value
        if value is None:
            raise NotMadeYet("")  # `value` says which
        raise self.error(f'needs a number but gets "{value}". Compare it with == instead.')

    def _compile(self, node: ast.AST, names: Collection[str]) -> Callable[[Values], Any]:
        """A function of the variables' values, since a large table asks thousands of times."""
        numeric = self._numeric

        def of(*children: ast.AST) -> list[Callable[[Values], Any]]:
            return [self._compile(child, names) for child in children]

        match node:
            case ast.Constant(value=str(value) | int(value) | float(value)):
                constant = as_value(value) if isinstance(value, str) else exact(value)
                return lambda _: constant
            case ast.Name() | ast.Attribute():
                name = ast.unparse(node)
                return operator.itemgetter(name) if name in names else lambda _: name
            case ast.BinOp(left, op, right):
                (x, y), arithmetic = of(left, right), _ARITHMETIC[type(op)]
                return lambda values: arithmetic(numeric(x(values)), numeric(y(values)))
            case ast.UnaryOp(ast.Not(), operand):
                (x,) = of(operand)
                return lambda values: not x(values)
            case ast.UnaryOp(op, operand):
                (x,), sign = of(operand), -1 if isinstance(op, ast.USub) else 1
                return lambda values: sign * numeric(x(values))
            case ast.BoolOp(op, operands):
                parts, join = of(*operands), all if isinstance(op, ast.And) else any
                return lambda values: join(part(values) for part in parts)
            case ast.IfExp(test, body, otherwise):
                condition, x, y = of(test, body, otherwise)
                return lambda values: x(values) if condition(values) else y(values)
            case ast.Call(ast.Name(id=name), arguments):
                parts, function = of(*arguments), _FUNCTIONS[name]
                return lambda values: function(*[numeric(part(values)) for part in parts])
            case ast.Compare(left, [op], [right]):
                x, y = of(left, right)
                return lambda values: self._compare(op, x(values), y(values))
            case ast.Compare(left, ops, rest):
                parts = of(left, *rest)

                def compare(values: Values) -> bool:
                    sides = [part(values) for part in parts]
                    return all(map(self._compare, ops, sides, sides[1:]))

                return compare
        raise AssertionError("_check lets nothing else through")

    def _compare(self, op: ast.cmpop, left: Any, right: Any) -> bool:
        if not isinstance(op, (ast.Eq, ast.NotEq)):
            left, right = self._numeric(left), self._numeric(right)
        return _COMPARISONS[type(op)](left, right)


def names_in(source: str) -> set[str]:
    """The variables and ids that a formula mentions, for one that cannot be checked yet."""
    words = set(re.findall(r"(?<![\w.])[^\W\d]\w*", source))
    return {word for word in words - _FUNCTIONS.keys() if not keyword.iskeyword(word)}


def is_number(name: str) -> bool:
    """Whether the id of a choice or a card is an amount."""
    return name.removeprefix("-").isdecimal()


@functools.lru_cache(4_096)
def as_value(name: str) -> int | str:
    """An id as formulas see it: a number card is its number."""
    return int(name) if is_number(name) else name
