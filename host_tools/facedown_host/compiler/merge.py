"""Merges the firmware's files into a few modules, as groups.py sorts them.

A Pico spends more time finding a module than loading it, so the source stays in small files and
the device gets a few large ones. That works because firmware files import each other in one way
only: `from facedown.sub.module import name`.
"""

import ast
import builtins
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from facedown_host.compiler.groups import loaded_together
from facedown_host.compiler.shrink import borrow_names, drop_unused, fold_constants

PACKAGE = "facedown"
_FORM = f"`from {PACKAGE}.sub.module import name`"
VIPER = "draw_viper"  # the module that is draw/blit.py again, as machine code
_FIRST = "pico"  # it has a module to itself, since a top level is kept in memory until it returns


class MergeError(Exception):
    """The firmware's source breaks a rule that merging depends on."""


class Merged(NamedTuple):
    source: str
    files: list[str]  # that it was made of, as `sub.module`
    identifiers: dict[str, str]  # for each word that it has borrowed, what the source says


def merge_package(root: Path) -> dict[str, Merged]:
    """Each module that the device gets, by its name within the package."""
    paths = [*root.glob("*.py"), *root.glob("*/*.py")]
    trees = {".".join(path.relative_to(root).with_suffix("").parts): _read(path) for path in paths}
    if _FIRST not in trees:
        return {}
    if "draw.blit" in trees:
        trees["draw.viper"] = _as_viper(_read(root / "draw" / "blit.py"))
    groups = _groups(trees)
    module_of = {file: name for name, files in groups.items() for file in files}
    merged = {name: _merge(files, trees, module_of) for name, files in groups.items()}
    order = _in_order({name: _imports(tree, eager=True) for name, tree in merged.items()})
    drop_unused(list(merged.values()))
    fold_constants({f"{PACKAGE}.{name}": merged[name] for name in order})
    identifiers = borrow_names([merged[name] for name in order])
    return {name: Merged(_source(merged[name]), groups[name], identifiers) for name in merged}


def _read(path: Path) -> ast.Module:
    tree: ast.Module = _Strip().visit(ast.parse(path.read_bytes(), path))
    return tree


def _groups(trees: dict[str, ast.Module]) -> dict[str, list[str]]:
    """Each module's files in the order in which they load. It is named after the last."""
    eager = {file: _imports(tree, eager=True) for file, tree in trees.items()}
    every = {file: _imports(tree, eager=False) for file, tree in trees.items()}
    for file, others in every.items():
        if missing := others - set(trees):
            raise MergeError(f"{file}: there is no file {min(missing)}. Import in the form {_FORM}")
    order = _in_order(eager)
    found = loaded_together(_FIRST, eager, {file: every[file] - eager[file] for file in trees})
    groups = [{"__init__"}, {_FIRST}, *(files - {_FIRST} for files in found)]
    in_order = [sorted(files, key=order.index) for files in groups if files]
    return {files[-1].replace(".", "_"): files for files in in_order}


def _as_viper(tree: ast.Module) -> ast.Module:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.decorator_list = [ast.Name("micropython.viper", ast.Load())]
    tree.body.insert(0, ast.Import([ast.alias("micropython")]))
    return tree


def _source(tree: ast.Module) -> str:
    # MicroPython runs `a, b = x, y` without making a tuple, but not `a, b = (x, y)`,
    # which is how `unparse` writes it.
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple) and node.value.elts:
            node.value = ast.Name(ast.unparse(node.value)[1:-1])
    return ast.unparse(tree) + "\n"


def _merge(files: list[str], trees: dict[str, ast.Module], module_of: dict[str, str]) -> ast.Module:
    name = module_of[files[0]]
    body: list[ast.stmt] = []
    origins: dict[str, tuple[str, str]] = {}
    for key in files:
        file = key.replace(".", "/") + ".py"
        for statement in _Relink(name, file, module_of).visit(trees[key]).body:
            for bound, origin in _bindings(statement, file):
                first_origin, first_file = origins.setdefault(bound, (origin, file))
                if first_origin != origin and first_file != file:
                    raise MergeError(f"{first_file} and {file} both define {bound}: rename one")
                if hasattr(builtins, bound) and len(files) > 1:
                    raise MergeError(f"{file}: {bound} would hide the built-in from all of {name}")
            body.append(statement)
    tree = ast.Module(list(_without_repeated_imports(body)), [])
    return ast.fix_missing_locations(tree)


class _Strip(ast.NodeTransformer):
    """Drops what is only for readers and the type checker."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.Pass() if isinstance(node.value, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return (node.orelse or ast.Pass()) if ast.unparse(node.test) == "TYPE_CHECKING" else node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        return ast.Pass() if ast.unparse(node.targets[0]) == "TYPE_CHECKING" else node


class _Relink(ast.NodeTransformer):
    """Points imports at the merged modules, and drops those within this one."""

    def __init__(self, module: str, file: str, module_of: dict[str, str]) -> None:
        self.module = module
        self.file = file
        self.module_of = module_of

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        if any(alias.name.startswith(f"{PACKAGE}.") for alias in node.names):
            raise self._refusal(node)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.stmt]:
        parts = (node.module or "").split(".")
        if node.level or node.names[0].name == "*":
            raise self._refusal(node)
        if parts[0] != PACKAGE or len(parts) == 1:
            return node
        if (module := self.module_of[".".join(parts[1:])]) != self.module:
            node.module = f"{PACKAGE}.{module}"
            return node
        renames = [f"{alias.asname} = {alias.name}" for alias in node.names if alias.asname]
        return ast.parse("\n".join(renames) or "pass").body

    def _refusal(self, node: ast.stmt) -> MergeError:
        return MergeError(f"{self.file}: write `{ast.unparse(node)}` in the form {_FORM}")


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and all within it that shares the module's namespace."""
    yield node
    scopes = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)
    if not isinstance(node, scopes):
        for child in ast.iter_child_nodes(node):
            yield from _at_top_level(child)


def _imports(tree: ast.Module, eager: bool) -> set[str]:
    """What `tree` imports from the package, or with `eager` only what it is sure to as it loads."""
    nodes = tree.body if eager else ast.walk(tree)
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[2] for name in modules if name.startswith(f"{PACKAGE}.")}


def _in_order(needs: dict[str, set[str]]) -> list[str]:
    try:
        return list(TopologicalSorter({k: sorted(needs[k]) for k in sorted(needs)}).static_order())
    except CycleError as error:
        circle = " -> ".join(reversed(error.args[1]))
        raise MergeError(
            f"imports go round in a circle ({circle}): move one into a function"
        ) from None


def _bindings(statement: ast.stmt, file: str) -> Iterator[tuple[str, str]]:
    """Each global name that `statement` sets, with where its value comes from."""
    for node in _at_top_level(statement):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{getattr(node, 'module', '')}:{alias.name}"
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, file
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, file


def _without_repeated_imports(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    seen: set[str] = set()
    for statement in body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [a for a in statement.names if (a.asname or a.name) not in seen]
            seen.update(alias.asname or alias.name for alias in statement.names)
            if not statement.names:
                continue
        if not isinstance(statement, ast.Pass):
            yield statement
