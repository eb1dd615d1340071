"""Plays a game through by its keys, for previews and tests."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from facedown.play.choose import Choose
from facedown.play.look import Look
from facedown.play.reveal import Reveal
from facedown.play.series import EndScreen
from facedown.ui.reading import Reading
from facedown_host.compiler.edition import Edition
from facedown_sim.bench import Bench, stock

Shot = tuple[str, bytes]
_PAGE_TURN_MS = 3000


@contextmanager
def tour_bench(edition: Edition, board: str, seating: str, seed: int) -> Iterator[Bench]:
    """A device for the time being, at a menu that has only this game."""
    with tempfile.TemporaryDirectory() as name:
        folder = stock(Path(name), [edition], board, seating=seating, debrief=True)
        yield Bench(folder, seed).boot()


def tour_on(bench: Bench, seed: int) -> Iterator[Shot]:
    """Every screen of one play of the menu's first game, up to the debrief, each with a name."""
    for name in ("menu", "game"):
        yield name, bench.frame()
        bench.press(0, "1")
    yield from _read(bench, "rules")
    yield from play_to_end(bench, random.Random(seed))
    if isinstance(bench.app.screen, EndScreen) and len(bench.app.screen.options) > 2:
        bench.press(0, "3")
        yield from _read(bench, "debrief")


def play_to_end(bench: Bench, dice: random.Random) -> Iterator[Shot]:
    """Random keys from wherever a play stands. The firmware is asked only what it waits for."""
    while True:
        bench.settle()
        screen = bench.app.screen
        if isinstance(screen, EndScreen):
            yield "end", bench.frame()
            return
        if isinstance(screen, Choose):
            yield from _choose(bench, screen, dice)
        elif isinstance(screen, Reveal):
            yield "reveal", bench.frame()
            for seat in list(screen.waiting):
                bench.press(seat, "#")
        elif isinstance(screen, Reading):
            yield from _read(bench, "news")
        else:
            raise RuntimeError(f"the play stopped at this screen:\n{bench.text()}")


def _read(bench: Bench, name: str) -> Iterator[Shot]:
    screen = bench.app.screen
    while bench.app.screen is screen:
        if bench.files.read("crash"):
            raise RuntimeError(bench.files.read("crash").decode())
        yield name, bench.frame()
        bench.press(0, "#")


def _choose(bench: Bench, screen: Choose, dice: random.Random) -> Iterator[Shot]:
    name = f"round {screen.public.round}"
    yield name, bench.frame()
    for _ in range(max(map(len, screen.pages)) - 1):
        bench.wait(_PAGE_TURN_MS)
        yield name, bench.frame()
    for hand in screen.movers:
        if hand.locked or bench.app.screen is not screen:
            continue
        if screen.may_look(hand.seat) and not hand.picked:
            yield from _look(bench, hand.seat)
        bench.press(hand.seat, str(dice.choice(hand.keyed)[0]))
        if bench.app.board.private and hand.view.secrets:
            yield "private display", bench.frame(1 + hand.seat)
        bench.press(hand.seat, "#")


def _look(bench: Bench, seat: int) -> Iterator[Shot]:
    bench.press(seat, "#")
    if not isinstance(bench.app.screen, Look):
        yield "look away", bench.frame()
        bench.press(1 - seat, "0")
    while isinstance(bench.app.screen, Look):
        yield "look", bench.frame()
        bench.press(seat, "#")
