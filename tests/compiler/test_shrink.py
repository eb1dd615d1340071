"""The firmware as it is installed, with its constants folded and its names borrowed."""

import ast
import builtins
import functools
from types import ModuleType, SimpleNamespace
from unittest.mock import Mock

import pytest

from facedown_host.compiler.bundle import SOURCE
from facedown_host.compiler.merge import merge_package
from facedown_host.compiler.shrink import borrow_names, drop_unused, fold_constants
from facedown_host.preview.autoplay import play_through
from facedown_sim.simulator import Simulator
from facedown_testing.simulators import edition, logged, make_storage

merged = functools.cache(merge_package)


def run_installed(sim):
    """On the simulator's hardware, in place of the source, until an alarm interrupts it."""
    sim.flash.urandom = sim.urandom
    sim.files.write("modules", b"")
    modules = {"machine": sim.circuit, "time": sim.clock, "os": sim.flash}
    modules |= {
        "sys": SimpleNamespace(modules={"facedown": SimpleNamespace(__path__=".")}),
        "vfs": Mock(),
        "gc": Mock(mem_free=int),
    }

    def load(name, *arguments):
        if name == "facedown.draw_viper":
            raise ValueError("incompatible .mpy arch")  # as on a RISC-V build
        if name.startswith("facedown") and name not in modules:
            module = modules[name] = ModuleType(name)
            module.__builtins__ = vars(builtins) | on_a_pico
            exec(merged(SOURCE)[name[9:] or "__init__"].source, vars(module))
        return modules.get(name) or __import__(name, *arguments)

    on_a_pico = {"__import__": load, "open": sim.flash.open}
    with pytest.raises(KeyboardInterrupt):
        load("facedown.pico")


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("game", ["odd-pot", "boost-or-pass", "trilemma"])
def test_it_plays_as_the_source_does(tmp_path, game):
    guide, source, installed = (
        Simulator(make_storage(tmp_path / name, [edition(game)], debrief=True), 1)
        for name in ("guide", "source", "installed")
    )
    sent, press = {source: [], installed: []}, guide.schedule

    def press_all(seat, key, after_ms, length_ms):
        press(seat, key, after_ms, length_ms)
        for sim in sent:
            sim.schedule(seat, key, after_ms + guide.clock.us / 1000, length_ms)

    guide.schedule = press_all
    assert "end" in dict(play_through(guide.boot(), 1))
    for sim, heard in sent.items():
        sim.circuit.observer = lambda *signal, heard=heard: heard.append(signal)
        sim.clock.at(guide.clock.us, interrupt)
    with pytest.raises(KeyboardInterrupt):
        source.boot().app.run()
    run_installed(installed)
    assert sent[installed] == sent[source]
    assert logged(installed)


def shrunk(**sources):
    trees = {name: ast.parse(source) for name, source in sources.items()}
    fold_constants(trees)
    borrowed = borrow_names(list(trees.values()))
    return [ast.unparse(tree) for tree in trees.values()], set(borrowed.values())


def test_constants_become_their_values_in_every_module():
    sources, _ = shrunk(
        one="LOW, HIGH = -2, 3\nWIDE = HIGH << 2\nprint(LOW ** 2)",
        two="from one import WIDE as SPAN\nprint(SPAN // 2)",
    )
    assert sources == ["print((-2) ** 2)", "pass\nprint(12 // 2)"]


def test_what_is_set_twice_or_is_no_whole_number_stays_a_variable():
    _, renamed = shrunk(one="TWICE = 1\nTWICE += 1\nYES = True\nONE, HALF = 1, 0.5")
    assert renamed == {"TWICE", "YES", "ONE", "HALF"}


def test_a_name_whose_spelling_matters_is_kept():
    _, renamed = shrunk(
        one="""
import elsewhere
class Refusal(Exception): pass
class Player:
    def _on_deal(self, by_place, by_name): self.quoted = self.plain = [].append
    def act(self, step): getattr(self, "_on_" + step)(1, by_name=hasattr(self, "quoted"))
"""
    )
    assert renamed == {"Player", "plain", "act"}


def test_only_functions_that_are_named_somewhere_are_kept():
    source = """
def helper(): pass
def for_the_host(): helper()
class Base:
    def __init__(self): getattr(self, "_on_" + self.step)()
    def _on_deal(self): self.draw()
    def draw(self): raise NotImplementedError
    def encode(self): pass
class Screen(Base):
    def draw(self): pass
"""
    tree = ast.parse(source)
    drop_unused([tree])
    kept = [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    assert kept == ["__init__", "_on_deal", "draw"]
