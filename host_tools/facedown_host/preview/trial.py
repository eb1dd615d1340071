"""One play by the keys, and then the reveals that this play happened to miss."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from facedown.play.choose import Choose
from facedown.play.reveal import Reveal
from facedown.rules.state import CHANCE, NOBODY, Report, draw
from facedown.ui.console import Screen
from facedown.ui.layout import Layout
from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import Edition
from facedown_host.model.game import Game
from facedown_host.preview.autoplay import play_through, trial_device
from facedown_sim.simulator import Simulator

_SEED = 1
_MOVES_TRIED = 2000
_MOST_SCREENS = 150  # a longer play only repeats itself


@dataclass(frozen=True)
class Sample:
    name: str
    frame: bytes
    screen: Screen
    report: Report | None = None  # of a reveal that is no part of the play


def trial_screens(edition: Edition, board: str, seating: str) -> Iterator[Sample]:
    with trial_device(edition, board, seating, _SEED) as sim:
        layout = None
        try:
            for name, frame in itertools.islice(play_through(sim, _SEED), _MOST_SCREENS):
                screen = sim.app.screen
                layout = screen.layout if isinstance(screen, Choose) else layout
                yield Sample(name, frame, screen)
        except RuntimeError as crash:
            raise UserError(
                f"{edition.game.source}: the firmware failed in a trial play"
                f" ({str(crash).splitlines()[-1]}). This is a fault in Facedown: please report it,"
                " with the file."
            ) from crash
        if layout:
            for report in _varied_reports(edition.game):
                yield from _reveal(sim, layout, report)


def keys_in(report: Report) -> set[str]:
    """The keys of the labels and reasons that it shows."""
    return {line[0] for line in (*report.played, *report.reasons) if line}


def _varied_reports(game: Game) -> Iterator[Report]:
    """From random plays: one for each label with each reason."""
    dice, state = random.Random(_SEED), game.start()
    seen: set[tuple[str, ...]] = set()
    for _ in range(_MOVES_TRIED):
        if state.actor == NOBODY:
            state = game.start()
        picks = tuple(dice.choice(state.legal_actions(seat)) for seat in state.movers())
        state, report = state.apply(draw(state, dice.randrange) if state.actor == CHANCE else picks)
        sides = zip(report.played, report.reasons, strict=True)
        shown = {tuple(line[0] for line in side if line) for side in sides}
        if report.is_revealed() and not shown <= seen:
            seen |= shown
            yield report


def _reveal(sim: Simulator, layout: Layout, report: Report) -> Iterator[Sample]:
    sim.app.spare_frames.give_back()
    layout.observe(report)
    scene = layout.reveal(report, [])
    scene.animation = None
    sim.app.screen = screen = Reveal(sim.app, layout, scene, [0, 1])
    for screen.turn in range(scene.turns()):
        sim.app.redraw()
        yield Sample("another reveal", sim.frame(), screen, report)
