"""A play, its end screen, and its rematches."""

from facedown.app.start import start
from facedown.drivers.signals import GAME_END
from facedown.play.end import EndScreen
from facedown.play.game import LoadedGame
from facedown.play.match import Match
from facedown.store.journal import new_record
from facedown.store.log import WARNING_BLOCKS, is_full, spare_blocks
from facedown.store.record import FINISHED, Record
from facedown.ui.reading import Reading, notice, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console, Flow

_AGAIN, _LEAVE, _DEBRIEF = 1, 2, 3


def play_series(console: "Console", game: LoadedGame, record: Record) -> "Flow":
    """`record` is new, or has events to resume from."""
    while True:
        yield from _warn_of_log(console)
        match = Match(console, game, record, start(game.rules))
        yield from match.play()
        if not match.current.kept:
            yield notice(console, "The log is full, so this game was not kept.")
        if record.status != FINISHED or (yield from _end(console, match)) == _LEAVE:
            return
        last, record = record, new_record(console.files, game.name, True, console.urandom)
        record.bots, record.study, record.answers = last.bots, last.study, last.answers


def _warn_of_log(console: "Console") -> "Flow":
    """Each warning once after power-on."""
    console.quiet_moment()
    if spare_blocks(console.files) <= WARNING_BLOCKS:
        state = "full: plays are no longer kept" if is_full(console.files) else "nearly full"
        if state != console.log_warning:
            console.log_warning = state
            yield notice(console, "The log is %s.\nRun facedown pull --clear." % state)


def _end(console: "Console", match: Match) -> "Flow":
    together = sum(match.current.state.chips)
    theory = match.game.edition["theory"].get("debrief")
    debrief = []
    if theory and console.settings["debrief"] and not match.record.study:
        debrief = prose_pages(console, ["%s\nTogether you got %d." % (theory, together)])
    options = ["Play again", "Menu"] + ["Debrief"] * bool(debrief)
    if match.record.study:
        options = ["Same two again", "New players"]
    screen = EndScreen(console, match.current.state.chips, match.game.rules["verdict"], options)
    if match.story:
        yield Reading(console, match.story, back=False)
    console.sound(GAME_END)
    while True:
        wish = yield screen
        if wish != _DEBRIEF:
            return wish
        yield Reading(console, debrief, last="done")
