"""One play by the keys, and then the reveals that this play happened to miss."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from facedown.play.choose import Choose
from facedown.play.match import Match
from facedown.play.reveal import Reveal
from facedown.rules.state import BOTH, CHANCE, NOBODY, Report, draw
from facedown.ui.screen import Screen
from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import Edition
from facedown_host.model.game import Game
from facedown_host.preview.autoplay import tour_bench, tour_on
from facedown_sim.simulator import Simulator

_SEED = 1
_MOVES_TRIED = 2000


@dataclass(frozen=True)
class View:
    name: str
    frame: bytes
    screen: Screen
    report: Report | None = None  # of a reveal that is no part of the play


def rehearse(edition: Edition, board: str, seating: str) -> Iterator[View]:
    with tour_bench(edition, board, seating, _SEED) as sim:
        match = None
        try:
            for name, frame in tour_on(sim, _SEED):
                screen = sim.app.screen
                match = screen.match if isinstance(screen, Choose) else match
                yield View(name, frame, screen)
        except RuntimeError as crash:
            raise UserError(
                f"{edition.game.source}: the firmware failed in a trial play"
                f" ({str(crash).splitlines()[-1]}). This is a fault in Facedown: please report it,"
                " with the file."
            ) from crash
        if match:
            for report in _varied_reports(edition.game):
                yield from _reveal(sim, match, report)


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
        is_revealed = report.actor == BOTH or report.round_over or any(report.reasons)
        if is_revealed and not shown <= seen:
            seen |= shown
            yield report


def _reveal(sim: Simulator, match: Match, report: Report) -> Iterator[View]:
    app = sim.app
    app.screen = screen = Reveal(app, match, report, list(map(match.table.say, report.notes)))
    for page in range(len(screen.pages)):
        screen.page = page
        app.redraw()
        yield View("another reveal", sim.frame(), screen, report)
