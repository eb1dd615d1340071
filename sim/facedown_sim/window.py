"""The simulator's window: keyboard to contacts, and panels to the screen, in real time."""

import os
import time
from collections.abc import Callable

import pygame

from facedown_sim import SimulatorError
from facedown_sim.keyboard import LIFT_HOOD, Keyboard
from facedown_sim.scene import SIZE, Scene
from facedown_sim.simulator import Simulator
from facedown_sim.speaker import Speaker

_FRAMES_A_SECOND = 60
_SHORTEST_PRESS_MS = 30
_NO_SCREEN = (
    "there is no screen to open a window on."
    " To run the simulator without one, use `facedown sim --script FILE`."
)


def open_screen() -> pygame.Surface:
    try:
        pygame.display.init()
        # With no screen SDL may quietly fall back on one that nobody can see.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise SimulatorError(_NO_SCREEN)
        pygame.font.init()
        pygame.display.set_caption("Facedown")
        return pygame.display.set_mode(SIZE, pygame.RESIZABLE)
    except pygame.error:
        raise SimulatorError(_NO_SCREEN) from None


class Window:
    """`on_frame` is given each frame of the shared display."""

    def __init__(
        self,
        screen: pygame.Surface,
        sim: Simulator,
        on_frame: Callable[[bytes], None] | None = None,
    ) -> None:
        self.screen, self.sim, self.on_frame = screen, sim, on_frame
        self.scene = self._fitted_scene()
        self.keyboard, self.speaker = Keyboard(), Speaker()
        self.lifted: set[int] = set()
        self.clicked: tuple[int, str] | None = None
        self.open = self.stale = True
        sim.circuit.observer = self._observe

    def run(self) -> None:
        pace, last, frames = pygame.time.Clock(), time.monotonic(), 0
        until = self.sim.clock.us
        while self.open:
            for event in pygame.event.get():
                self.handle(event)
            now = time.monotonic()
            # After the computer has slept, there is no need to catch up.
            until = max(until, self.sim.clock.us - 50_000) + int(min(now - last, 0.1) * 1e6)
            last, frames = now, frames + 1
            self.sim.run_until(until)
            if frames % _FRAMES_A_SECOND == 0:
                self.sim.follow_the_host()
            if self.stale:
                self.paint()
            pace.tick(_FRAMES_A_SECOND)

    def handle(self, event: pygame.event.Event) -> None:
        down = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        self.stale = True
        if event.type == pygame.QUIT:
            self.open = False
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            self.clicked = self.scene.key_at(event.pos) if down else self.clicked
            if down and self.clicked:
                self.keyboard.follow(*self.clicked)
            self._contact(self.clicked, down)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            if down:
                character = event.dict.get("unicode", "")
                self._contact(self.keyboard.down(event.scancode, character), True)
            else:
                self._contact(self.keyboard.up(event.scancode), False)
            if event.scancode in LIFT_HOOD:
                (self.lifted.add if down else self.lifted.discard)(LIFT_HOOD.index(event.scancode))
            elif down and event.scancode == pygame.KSCAN_F5:
                self.sim.boot()
            elif down and event.scancode == pygame.KSCAN_ESCAPE:
                self.open = False

    def paint(self) -> None:
        circuit = self.sim.circuit
        if self.scene.size != self.screen.size:
            self.scene = self._fitted_scene()
        self.scene.draw(self.screen, circuit.panels, self.lifted, circuit.led, self.keyboard.typist)
        pygame.display.flip()
        if self.on_frame:
            self.on_frame(circuit.panels[0].frame())
        self.stale = False

    def _fitted_scene(self) -> Scene:
        has_private = len(self.sim.circuit.panels) > 1
        return Scene(self.screen.size, self.sim.app.board.digits, has_private)

    def _contact(self, pad_key: tuple[int, str] | None, down: bool) -> None:
        if pad_key and pad_key[1] in self.sim.circuit.switches[pad_key[0]]:
            if not down:  # a tap within one frame must still outlast the debounce
                self.sim.wait(_SHORTEST_PRESS_MS)
            self.sim.circuit.set_key(*pad_key, down)

    def _observe(self, source: int | str, value: int) -> None:
        self.stale = True
        if source == "piezo":
            self.speaker.set_pitch(value)
