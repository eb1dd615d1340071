"""At power-on, with a play that was cut short."""

from facedown.play.series import play_series
from facedown.play.table import Table, open_table
from facedown.store.files import DONE, PLAY
from facedown.store.journal import close_play, last_record
from facedown.store.record import QUIT, VOID, Record
from facedown.ui.lists import Picker
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App
    from facedown.ui.screen import Flow

_DAMAGED = "The game in progress was damaged, and cannot be resumed."
_ANSWERS = {0: "Resume it", 1: "Give it up"}


class _Offer(Picker):
    may_leave = False


def offer_resume(app: "App") -> "Flow":
    record = last_record(app.files)
    if record is None:
        yield notice(app, _DAMAGED)
        app.files.write(PLAY, DONE)
        return
    table = None
    if record.status not in (QUIT, VOID):  # else the cut came while it was being put away
        table = yield from open_table(app, record.edition, "The game in progress")
    if table and not _replays(app, record, table):
        yield notice(app, _DAMAGED)
        table = None
    if table and (yield _Offer(app, "Unfinished: " + table.title, 2, _ANSWERS.get)) == 0:
        yield from play_series(app, table, record)
    elif not close_play(app.files, record, QUIT):
        yield notice(app, "The log is full, so that game was not kept.")


def _replays(app: "App", record: Record, table: Table) -> bool:
    """A whole record can still be one that this firmware cannot follow."""
    try:
        for _ in record.replay(app.start_game(table.rules)):
            pass
    except ValueError:
        return False
    for seat, name in enumerate(record.bots):
        if name:
            from facedown.bots.roster import playable

            if name not in playable(table.edition, seat):
                return False
    return True
