"""Plays a game through by its keys, for previews and tests."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from facedown.play.choose import Choose
from facedown.play.end import EndScreen
from facedown.play.look import Consent, Look
from facedown.play.reveal import News, Reveal
from facedown.ui.amounts import TypedHand
from facedown.ui.console import DIM_AFTER_S
from facedown.ui.hand import Hand
from facedown.ui.reading import Reading
from facedown.ui.scene import TURN_EVERY_MS, Scene
from facedown_host.compiler.edition import Edition
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator

Shot = tuple[str, bytes]


@contextmanager
def trial_device(edition: Edition, board: str, seating: str, seed: int) -> Iterator[Simulator]:
    """A device for the time being, at a menu that has only this game."""
    with tempfile.TemporaryDirectory() as name:
        folder = make_storage(Path(name), [edition], board, seating=seating, debrief=True)
        yield Simulator(folder, seed).boot()


def play_through(sim: Simulator, seed: int) -> Iterator[Shot]:
    """Every screen of one play of the menu's first game, up to the debrief, each with a name."""
    for name in ("menu", "game"):
        yield name, sim.frame()
        sim.press(0, "1")
    yield from _read(sim, "rules")
    yield from _read(sim, "example")
    yield from play_to_end(sim, random.Random(seed))
    if isinstance(end := sim.app.screen, EndScreen) and "debrief" in end.options:
        sim.press(0, str(1 + end.options.index("debrief")))
        yield from _read(sim, "debrief")


def play_to_end(sim: Simulator, dice: random.Random) -> Iterator[Shot]:
    """Random keys from wherever a play stands. The firmware is asked only what it waits for."""
    while True:
        sim.settle()
        screen = sim.app.screen
        if isinstance(screen, EndScreen):
            yield from _turns(sim, "end", screen.scene)
            return
        if isinstance(screen, Choose):
            yield from _choose(sim, screen, dice)
        elif isinstance(screen, Reveal):
            if screen.scene.is_story:
                yield "story", sim.frame()
            else:
                yield from _turns(
                    sim, "news" if isinstance(screen, News) else "reveal", screen.scene
                )
            for seat in screen.waiting:
                if sim.app.screen is screen:
                    sim.press(seat, "#")
        elif isinstance(screen, Reading):
            yield from _read(sim, "news")
        else:
            raise RuntimeError(f"the play stopped at this screen:\n{sim.text()}")


def _crash(sim: Simulator) -> str:
    return sim.files.read("crash").decode()


def _read(sim: Simulator, name: str) -> Iterator[Shot]:
    screen = sim.app.screen
    while sim.app.screen is screen:
        if _crash(sim):
            raise RuntimeError(_crash(sim))
        yield name, sim.frame()
        sim.press(0, "#")


def _turns(sim: Simulator, name: str, scene: Scene) -> Iterator[Shot]:
    """A screen, and each further page of the text that it shows in turns."""
    yield name, sim.frame()
    for _ in range(scene.turns() - 1):
        if sim.app.idle_s > DIM_AFTER_S - 10:  # on a dimmed display, the next press would be lost
            sim.app.wake()
        sim.wait(TURN_EVERY_MS)
        yield name, sim.frame()


def _choose(sim: Simulator, screen: Choose, dice: random.Random) -> Iterator[Shot]:
    decision = screen.decision
    yield from _turns(sim, f"round {decision.public.round}", screen.scene)
    for hand in decision.movers:
        if not hand.picked and not hand.locked and decision.has_unseen(hand.seat):
            yield from _look(sim, hand.seat)
    for hand in decision.movers:
        if hand.locked or sim.app.screen is not screen:
            continue
        for key in _random_keys(hand, dice):
            sim.press(hand.seat, str(key))
        if not decision.is_secret:
            yield "open move", sim.frame()
        if sim.app.private and hand.view.secrets:
            yield "private display", sim.frame(1 + hand.seat)
        sim.press(hand.seat, "#")


def _random_keys(hand: Hand, dice: random.Random) -> list[int]:
    if isinstance(hand, TypedHand):
        return hand.keys_for(int(dice.choice(hand.legal())))
    return [dice.choice(hand.keyed)[0]]


def _look(sim: Simulator, seat: int) -> Iterator[Shot]:
    """That seat's, and the other's if it follows."""
    sim.press(seat, "#")
    while isinstance(screen := sim.app.screen, Consent | Look):
        yield "look" if isinstance(screen, Look) else "look away", sim.frame()
        sim.settle()
        if isinstance(screen, Look):
            sim.press(screen.hand.seat, "#")
        elif screen.other:
            sim.press(screen.seat, "#")
        else:
            sim.press(1 - seat, "0")
