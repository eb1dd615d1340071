"""Plays a match through by its keys."""

from facedown.app.scoreboard import Scoreboard, Winner
from facedown.play.choose import Choose
from facedown.play.end import EndScreen
from facedown_host.preview.autoplay import play_to_end


def play_match(sim, dice):
    """Random moves from wherever a match stands, up to its winner. Gives each screen's name."""
    while True:
        sim.settle()
        assert not sim.files.read("crash"), sim.files.read("crash").decode()
        screen = sim.app.screen
        if isinstance(screen, Winner):
            yield "winner"
            return
        if isinstance(screen, Choose):
            yield from (name for name, _ in play_to_end(sim, dice))
            continue
        if not isinstance(screen, EndScreen):
            yield "scoreboard" if isinstance(screen, Scoreboard) else "page"
        sim.press(0, "#")
        if sim.app.screen is screen and not screen.shared:
            sim.press(1, "#")
