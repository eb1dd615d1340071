"""Plays a match through by its keys, and scores it again from the log."""

from facedown.app.scoreboard import Scoreboard, Winner
from facedown.play.choose import Choose
from facedown.play.end import EndScreen
from facedown.play.introduction import Introduction
from facedown.rules.state import A, B
from facedown.store.match import TIE
from facedown.store.record import FINISHED
from facedown_host.compiler.match import sides_of
from facedown_host.preview.autoplay import play_to_end


def skip_lesson(sim):
    """From a game's rules or example, to its first screen of play."""
    for _ in range(30):
        sim.settle()
        if type(sim.app.screen).__module__ != "facedown.play.lesson":
            return
        sim.press(0, "#")
    raise AssertionError(f"the lesson does not end:\n{sim.text()}")


def play_match(sim, dice):
    """Random moves from wherever a match stands, up to its winner. Gives each screen's name."""
    last = None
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
        if isinstance(screen, Scoreboard):
            yield "scoreboard"
        elif not isinstance(screen, EndScreen):
            yield (
                "introduction"
                if isinstance(screen, Introduction) and screen is not last
                else "page"
            )
        last = screen
        sim.press(0, "#")
        if sim.app.screen is screen and not screen.shared:
            sim.press(1, "#")


def winners_by_the_log(records, games):
    """The halves of one game follow each other, and the second has the other sides."""
    by_name, winners = {each.name: each.game for each in games}, []
    records = [record for record in records if record.status == FINISHED]
    while records:
        game = by_name[records[0].edition]
        halves = [records.pop(0) for _ in range(2 if sides_of(game.rules) else 1)]
        assert {half.sides_changed for half in halves} == ({False, True} if halves[1:] else {False})
        ends = [list(half.replay(half.opening(game.start())))[-1][-1].chips for half in halves]
        lead = game.rules.sign * sum(a - b for a, b in ends)
        winners.append(TIE if not lead else A if lead > 0 else B)
    return winners
