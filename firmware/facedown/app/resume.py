"""At power-on, with a play that was cut short."""

from facedown.app.series import play_series
from facedown.app.start import open_game
from facedown.store.files import DONE, PLAY
from facedown.store.journal import close_play, last_record
from facedown.store.record import QUIT, VOID, Misfit
from facedown.ui.lists import Picker
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console, Flow

DAMAGED_PLAY = "The game in progress was damaged, and cannot be resumed."


class Offer(Picker):
    may_leave = False

    def __init__(self, console: "Console", title: str) -> None:
        answers = console.words("resume"), console.words("give_up")
        super().__init__(
            console, console.words("unfinished", title=title), 2, lambda at: answers[at]
        )


def offer_resume(console: "Console") -> "Flow":
    record = last_record(console.files)
    if record is None:
        yield notice(console, DAMAGED_PLAY)
        console.files.write(PLAY, DONE)
        return
    game = None
    if record.status not in (QUIT, VOID):  # else the cut came while it was being put away
        game = yield open_game(console, record.edition, "The game in progress")
        if not game:  # it stays open until another starts, since an install may mend its file
            return
    try:
        if game and (yield Offer(console, game.title)) == 0:
            yield from play_series(console, game, record)
            return
    except Misfit:  # found only now, since replaying a long game takes seconds
        yield notice(console, DAMAGED_PLAY)
    if not close_play(console.files, record, QUIT):
        yield notice(console, console.words("not_kept"))
