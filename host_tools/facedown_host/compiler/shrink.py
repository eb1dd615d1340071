"""Makes the merged firmware take less of a Pico's memory, without changing what it does.

Functions that only the host calls are left out. And MicroPython keeps the text of every identifier
in RAM, unless its own image already has that word in flash. It also searches those in RAM one by
one whenever it makes a string or loads a module. So whole-number constants are replaced by their
values, and other identifiers by words from the image. Those words save 10 kB, without which no game
would meet its target, and a quarter of the time that loading takes.
"""

import ast
import builtins
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

ROM_NAMES = Path(__file__).with_name("rom_names.txt")  # written by tools/rom_names.py
# MicroPython's compiler, or its runtime, gives these a meaning wherever they appear.
_SPECIAL = {"const", "micropython", "ptr", "ptr8", "ptr16", "ptr32", "uint", "keys", *dir(builtins)}
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.LShift: operator.lshift,
}
# Where each kind of node has its identifier.
_FIELDS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Name: ("id",),
    ast.Attribute: ("attr",),
    ast.arg: ("arg",),
    ast.FunctionDef: ("name",),
    ast.ClassDef: ("name",),
    ast.ExceptHandler: ("name",),
    ast.alias: ("name", "asname"),
}


def drop_unused(modules: list[ast.Module]) -> None:
    """Removes each function whose name is used nowhere, and each that a subclass must replace."""
    while True:
        nodes = [node for tree in modules for node in ast.walk(tree)]
        named = _identifiers_in(node for node in nodes if not isinstance(node, ast.FunctionDef))
        named.update(_spelled_out(nodes, _identifiers_in(nodes)))
        unused = {
            node
            for node in nodes
            if isinstance(node, ast.FunctionDef) and (node.name not in named or _is_abstract(node))
        }
        if not unused:
            return
        for node in nodes:
            if isinstance(body := getattr(node, "body", None), list):
                body[:] = [ast.Pass() if statement in unused else statement for statement in body]


def _is_abstract(function: ast.FunctionDef) -> bool:
    last = function.body[-1]
    return isinstance(last, ast.Raise) and ast.unparse(last) == "raise NotImplementedError"


def fold_constants(modules: dict[str, ast.Module]) -> None:
    """`modules` are by their full names, each after those that it imports as it loads."""
    constants: dict[str, dict[str, int]] = {}
    for name, tree in modules.items():
        own = constants[name] = _imported_constants(tree, constants)
        stores = Counter(
            node.id
            for node in ast.walk(tree)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        for statement in tree.body[:]:
            values = {key: _whole_number(value, own) for key, value in _assignments(statement)}
            whole = {key: value for key, value in values.items() if value is not None}
            if values and whole == values and all(k.isupper() and stores[k] == 1 for k in whole):
                own |= whole
                tree.body.remove(statement)
    for name, tree in modules.items():  # a function may import from a module that comes later
        _Substitute(constants[name] | _imported_constants(tree, constants)).visit(tree)


def _imported_constants(tree: ast.Module, constants: dict[str, dict[str, int]]) -> dict[str, int]:
    return {
        alias.asname or alias.name: constants[node.module][alias.name]
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module and node.module in constants
        for alias in node.names
        if alias.name in constants[node.module]
    }


def _assignments(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
            return list(zip(map(ast.unparse, names), values, strict=True))
    return []


def _whole_number(node: ast.expr, constants: dict[str, int]) -> int | None:
    match node:
        case ast.Constant(int(value)) if not isinstance(value, bool):
            return value
        case ast.Name(name):
            return constants.get(name)
        case ast.UnaryOp(ast.USub(), operand):
            return _whole_number(ast.BinOp(ast.Constant(0), ast.Sub(), operand), constants)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            first, second = _whole_number(left, constants), _whole_number(right, constants)
            if first is not None and second is not None:
                return _OPERATORS[type(sign)](first, second)
    return None


class _Substitute(ast.NodeTransformer):
    def __init__(self, constants: dict[str, int]) -> None:
        self.constants = constants

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.constants:
            return node
        return ast.parse(str(self.constants[node.id]), mode="eval").body

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        node.names = [a for a in node.names if (a.asname or a.name) not in self.constants]
        return node if node.names else ast.Pass()


def borrow_names(modules: list[ast.Module]) -> dict[str, str]:
    """Gives each borrowed word with the identifier that it stands for.

    An identifier that means anything to MicroPython is in its image, and so is left alone. If the
    words run out, the last of `modules` keep their own.
    """
    in_rom = ROM_NAMES.read_text("utf-8").split()
    nodes = [node for tree in modules for node in ast.walk(tree)]
    used = _identifiers_in(nodes)
    kept = {*in_rom, *_spelled_out(nodes, used)}
    ours = dict.fromkeys(name for tree in modules for name in _stored(tree) if name not in kept)
    taken = used | _SPECIAL | {node.arg for node in nodes if isinstance(node, ast.keyword)}
    spare = [word for word in in_rom if word not in taken and not word.startswith("_")]
    # The words are few, but a name that is only an argument can share a method's or attribute's.
    variables = _identifiers_in(
        n for n in nodes if not isinstance(n, ast.Attribute | ast.FunctionDef)
    )
    arguments = used - {name for tree in modules for name in _stored(tree, with_arguments=False)}
    wanting = [name for name in ours if name not in arguments]
    borrowed = dict(zip(wanting, sorted(spare, key=len), strict=False))
    meanings = {word: name for name, word in borrowed.items()}
    shareable = [word for name, word in borrowed.items() if name not in variables]
    borrowed.update(zip([name for name in ours if name in arguments], shareable, strict=False))
    for node in nodes:
        for field in _FIELDS.get(type(node), ()):
            name = getattr(node, field)
            setattr(node, field, borrowed.get(name, name))
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [borrowed.get(name, name) for name in node.names]
    return meanings


def _identifiers_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes for name in _identifiers(node)}


def _identifiers(node: ast.AST) -> list[str]:
    return [name for field in _FIELDS.get(type(node), ()) if (name := getattr(node, field))]


def _stored(node: ast.AST, with_arguments: bool = True, in_function: bool = False) -> Iterator[str]:
    """The identifiers that bytecode has by name, which is all but a function's own variables."""
    is_local = in_function and isinstance(node, ast.Name | ast.ExceptHandler)
    if not is_local and (with_arguments or not isinstance(node, ast.arg)):
        yield from _identifiers(node)
    for child in ast.iter_child_nodes(node):
        yield from _stored(child, with_arguments, in_function or isinstance(node, ast.FunctionDef))


def _spelled_out(nodes: list[ast.AST], used: set[str]) -> Iterator[str]:
    """The identifiers whose spelling matters to the program, or to whoever sees it crash."""
    for node in nodes:
        match node:
            case ast.Constant(str(name)) | ast.keyword(str(name)):
                yield name
            case ast.ClassDef(name, [ast.Name(base)]) if base.endswith(("Exception", "Error")):
                yield name
            case ast.Call(ast.Attribute(ast.Name("vfs"), "mount")):
                yield from ("mount", "stat", "open")  # which MicroPython calls
            case ast.Import(aliases):
                yield from (alias.name for alias in aliases)
            case ast.Call(ast.Name("getattr"), [_, ast.BinOp(ast.Constant(str(prefix))), *_]):
                yield from (name for name in used if name.startswith(prefix))
    yield from (name for name in used if name.startswith("__"))
