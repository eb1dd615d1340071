"""One play by the keys, and then the reveals that this play happened to miss."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from facedown.play.choose import Choose
from facedown.play.game import LoadedGame
from facedown.play.reveal import Reveal, is_revealed
from facedown.rules.state import CHANCE, NOBODY, Report, draw
from facedown.ui.console import Screen
from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import Edition
from facedown_host.model.game import Game
from facedown_host.preview.autoplay import play_through, trial_device
from facedown_sim.simulator import Simulator

_SEED = 1
_MOVES_TRIED = 2000


@dataclass(frozen=True)
class Sample:
    name: str
    frame: bytes
    screen: Screen
    report: Report | None = None  # of a reveal that is no part of the play


def trial_screens(edition: Edition, board: str, seating: str) -> Iterator[Sample]:
    with trial_device(edition, board, seating, _SEED) as sim:
        game = None
        try:
            for name, frame in play_through(sim, _SEED):
                screen = sim.app.screen
                game = screen.game if isinstance(screen, Choose) else game
                yield Sample(name, frame, screen)
        except RuntimeError as crash:
            raise UserError(
                f"{edition.game.source}: the firmware failed in a trial play"
                f" ({str(crash).splitlines()[-1]}). This is a fault in Facedown: please report it,"
                " with the file."
            ) from crash
        if game:
            for report in _varied_reports(edition.game):
                yield from _reveal(sim, game, report)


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
        if is_revealed(report) and not shown <= seen:
            seen |= shown
            yield report


def _reveal(sim: Simulator, game: LoadedGame, report: Report) -> Iterator[Sample]:
    app = sim.app
    app.screen = screen = Reveal(app, game, [0, 1], report, list(map(game.say, report.notes)))
    for page in range(len(screen.pages)):
        screen.page = page
        app.redraw()
        yield Sample("another reveal", sim.frame(), screen, report)
