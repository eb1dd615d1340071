"""A play, its end screen, and its rematches."""

from facedown.draw.font import LARGE, badge
from facedown.draw.wrap import pack
from facedown.drivers.signals import CLICK, GAME_END
from facedown.play.match import Match
from facedown.play.scoreboard import Scoreboard, even
from facedown.play.table import Table
from facedown.rules.state import SEAT_NAMES
from facedown.store.journal import new_record
from facedown.store.log import WARNING_BLOCKS, is_full, spare_blocks
from facedown.store.record import FINISHED, Record
from facedown.ui.reading import Reading, notice, prose_pages
from facedown.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App
    from facedown.ui.screen import Flow

_AGAIN, _LEAVE, _DEBRIEF = 1, 2, 3


def play_series(app: "App", table: Table, record: Record) -> "Flow":
    """`record` is new, or has events to resume from."""
    while True:
        yield from _warn_of_log(app)
        match = Match(app, table, record)
        yield from match.play()
        if not match.current.kept:
            yield notice(app, "The log is full, so this game was not kept.")
        if record.status != FINISHED or (yield from _end(app, match)) == _LEAVE:
            return
        last, record = record, new_record(app.files, table.name, True, app.urandom)
        record.bots, record.study, record.answers = last.bots, last.study, last.answers


def _warn_of_log(app: "App") -> "Flow":
    """Each warning once after power-on."""
    app.quiet_moment()
    if spare_blocks(app.files) <= WARNING_BLOCKS:
        state = "full: plays are no longer kept" if is_full(app.files) else "nearly full"
        if state != app.log_warning:
            app.log_warning = state
            yield notice(app, "The log is %s.\nRun facedown pull --clear." % state)


def _end(app: "App", match: Match) -> "Flow":
    together = sum(match.current.state.chips)
    theory = match.table.edition["theory"].get("debrief")
    debrief = []
    if theory and app.settings["debrief"] and not match.record.study:
        debrief = prose_pages(app, ["%s\nTogether you got %d." % (theory, together)])
    screen = EndScreen(app, match, bool(debrief))
    if match.story:
        yield Reading(app, match.story, back=False)
    app.sound(GAME_END)
    while True:
        wish = yield screen
        if wish != _DEBRIEF:
            return wish
        yield Reading(app, debrief, last="done")


class EndScreen(Screen):
    shared = True
    guard_ms = 600

    def __init__(self, app: "App", match: Match, has_debrief: bool) -> None:
        super().__init__(app)
        a, b = match.current.state.chips
        self.board = Scoreboard(self, (a, b))
        # The chip games name no winner: a verdict would itself be a story.
        self.news = "Game over"
        if match.table.rules["verdict"]:
            self.news = "A tie" if a == b else SEAT_NAMES[b > a] + " wins"
        self.options = ["Play again", "Menu"] + ["Debrief"] * has_debrief
        if match.record.study:
            self.options = ["Same two again", "New players"]
        legend = [badge(key) + option for key, option in enumerate(self.options, 1)]
        self.legend = even(pack(legend, self.board.columns))
        app.prepare("".join(legend))
        app.prepare("%s%d%d" % (self.news, a, b), LARGE)
        app.tidy()

    def draw(self) -> None:
        self.board.draw_chips()
        self.board.draw_ending(self.news, self.legend)

    def press(self, seat: int, key: int) -> None:
        if 1 <= key <= len(self.options):
            self.app.finish(key, CLICK)
