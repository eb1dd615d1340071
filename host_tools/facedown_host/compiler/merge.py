"""Merges the firmware's subpackages into a few modules.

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

from facedown_host.compiler.shrink import borrow_names, fold_constants

Place = tuple[str, int]  # a file and a line of it
PACKAGE = "facedown"
VIPER = "viper"  # the module that is draw/blit.py again, as machine code


class MergeError(Exception):
    """The firmware's source breaks a rule that merging depends on."""


# Those that are always loaded together share a module: what boot needs, and what any game does.
# pico.py stays apart, since it never returns, and a module's own top level is kept until it does.
_TOGETHER = {
    "menu": ("draw", "drivers", "ui", "app", "store"),
    "play": ("play", "rules"),
}
# These files of theirs are loaded only when needed, which leaves Trilemma more memory.
_APART = {
    "app.lobby": "play",
    "app.resume": "study",
    "app.series": "play",
    "app.study": "study",
    "draw.accents": "accents",
    "draw.blit": "blit",
    "draw.viper": "viper",
    "draw.pieces": "play",
    "ui.hand": "play",
    "ui.history": "play",
    "ui.layout": "play",
    "ui.scene": "play",
    "ui.amounts": "amounts",
    "ui.arrangement": "chips",
    "ui.felt": "chips",
    "ui.blocks": "chips",
    "ui.card_hand": "trilemma",
    "ui.card_layout": "trilemma",
    "ui.card_pieces": "trilemma",
    "ui.card_reveal": "trilemma",
    "ui.card_tables": "trilemma",
    "app.start": "play",
    "ui.chip_layout": "chips",
    "ui.payouts": "chips",
    "ui.showdown": "chips",
    "rules.words": "menu",
    "rules.chips": "chips",
    "rules.position": "chips",
    "rules.compiled": "chips",
    "rules.scene": "chips",
    "bots.lookahead": "lookahead",
    "bots.cards": "trilemma",
    "store.editions": "play",
    "store.parts": "play",
    "store.journal": "play",
    "store.log": "play",
    "store.record": "play",
}
_SELDOM = ("service", "study")  # the modules whose size matters least
_MODULE_OF = {part: module for module, parts in _TOGETHER.items() for part in parts}


class Merged(NamedTuple):
    source: str
    origins: dict[int, Place]  # where each of its lines came from
    identifiers: dict[str, str]  # for each word that it has borrowed, what the source says


def merge_package(root: Path) -> dict[str, Merged]:
    """Each module that the device gets, by its name within the package."""
    files: dict[str, dict[str, Path]] = {}
    for path in sorted([*root.glob("*.py"), *root.glob("*/*.py")]):
        dotted = ".".join(path.relative_to(root).with_suffix("").parts)
        files.setdefault(_module_of(dotted), {})[dotted] = path
    origins: dict[ast.AST, Place] = {}
    merged = {name: _merge(name, paths, origins) for name, paths in files.items()}
    if "blit" in merged:
        merged[VIPER] = _as_viper(_merge("blit", files["blit"], origins))
    order = _in_order({name: set(_imports_at_load(tree)) for name, tree in merged.items()})
    fold_constants({f"{PACKAGE}.{name}": merged[name] for name in order})
    identifiers = borrow_names([merged[name] for name in sorted(order, key=_SELDOM.__contains__)])
    return {name: Merged(*_source(tree, origins), identifiers) for name, tree in merged.items()}


def _as_viper(tree: ast.Module) -> ast.Module:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.decorator_list = [ast.Name("micropython.viper", ast.Load())]
    tree.body.insert(0, ast.Import([ast.alias("micropython")]))
    return tree


def _module_of(dotted: str) -> str:
    part = dotted.split(".")[0]
    return _APART.get(dotted) or _MODULE_OF.get(part, part)


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _source(tree: ast.Module, origins: dict[ast.AST, Place]) -> tuple[str, dict[int, Place]]:
    # MicroPython runs `a, b = x, y` without making a tuple, but not `a, b = (x, y)`,
    # which is how `unparse` writes it.
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple) and node.value.elts:
            node.value = ast.Name(ast.unparse(node.value)[1:-1])
    source = ast.unparse(tree) + "\n"
    pairs = zip(_statements(ast.parse(source)), _statements(tree), strict=True)
    return source, {new.lineno: origins[old] for new, old in pairs if old in origins}


def _merge(name: str, paths: dict[str, Path], lines: dict[ast.AST, Place]) -> ast.Module:
    trees = {key: _Strip().visit(ast.parse(path.read_bytes(), path)) for key, path in paths.items()}
    needs = {
        key: {
            other for other in _imports_at_load(tree) if "." in other and _module_of(other) == name
        }
        for key, tree in trees.items()
    }
    body: list[ast.stmt] = []
    origins: dict[str, tuple[str, str]] = {}
    for key in _in_order(needs):
        file = key.replace(".", "/") + ".py"
        lines |= {n: (file, n.lineno) for n in _statements(trees[key]) if hasattr(n, "lineno")}
        for statement in _Relink(name, file).visit(trees[key]).body:
            for bound, origin in _bindings(statement, file):
                first_origin, first_file = origins.setdefault(bound, (origin, file))
                if first_origin != origin and first_file != file:
                    raise MergeError(f"{first_file} and {file} both define {bound}: rename one")
                if hasattr(builtins, bound) and len(paths) > 1:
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

    def __init__(self, module: str, file: str) -> None:
        self.module = module
        self.file = file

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
        if (module := _module_of(".".join(parts[1:]))) != self.module:
            node.module = f"{PACKAGE}.{module}"
            return node
        if len(parts) != 3:
            raise self._refusal(node)
        renames = [f"{alias.asname} = {alias.name}" for alias in node.names if alias.asname]
        return ast.parse("\n".join(renames) or "pass").body

    def _refusal(self, node: ast.stmt) -> MergeError:
        form = f"from {PACKAGE}.sub.module import name"
        return MergeError(f"{self.file}: write `{ast.unparse(node)}` in the form `{form}`")


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and all within it that shares the module's namespace."""
    yield node
    scopes = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)
    if not isinstance(node, scopes):
        for child in ast.iter_child_nodes(node):
            yield from _at_top_level(child)


def _imports_at_load(tree: ast.Module) -> Iterator[str]:
    """What `tree` imports from the package as it loads, without the `facedown.`"""
    for node in _at_top_level(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(f"{PACKAGE}."):
            yield (node.module or "").removeprefix(f"{PACKAGE}.")


def _in_order(needs: dict[str, set[str]]) -> list[str]:
    if missing := set().union(*needs.values()) - set(needs):
        raise MergeError(f"{PACKAGE} has no module {min(missing)}")
    try:
        return list(TopologicalSorter({k: sorted(v) for k, v in needs.items()}).static_order())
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
