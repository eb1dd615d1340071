"""Between the menu and a game: read about it, and choose who plays."""

from facedown.play.series import play_series
from facedown.play.table import Table, open_table
from facedown.store.journal import new_record
from facedown.ui.lists import pick
from facedown.ui.screen import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.app.app import App
    from facedown.store.manifest import Entry
    from facedown.ui.screen import Flow


def lobby(app: "App", entry: "Entry") -> "Flow":
    table = yield from open_table(app, entry.edition, entry.title)
    options = [
        ("Learn, then play", "learn"),
        ("Play", "play"),
        ("Play against a bot", "bot"),
        ("Payout table", "table"),
    ]
    while table:
        wish = yield from pick(app, table.title, options)
        bots: Any = ("", "")
        if wish == BACK:
            return
        if wish == "table":
            yield table.payout_pages(app)
            continue
        if wish == "bot":
            bots = yield from _pick_bot(app, table)
        if bots == BACK or (wish == "learn" and (yield table.rules_pages(app, 1, "play")) == BACK):
            continue
        record = new_record(app.files, table.name, False, app.urandom)
        record.bots = bots
        yield from play_series(app, table, record)
        return


def _pick_bot(app: "App", table: Table) -> "Flow":
    from facedown.bots.roster import bot_title, offered

    seat = yield from pick(app, "Which seat is yours?", [("A", 1), ("B", 0)])
    if seat == BACK:
        return BACK
    app.reader = 1 - seat
    bots = [(bot_title(name, table.text), name) for name in offered(table.edition, seat)]
    name = yield from pick(app, "Pick a bot", bots)
    if name == BACK:
        return BACK
    return ("", name) if seat else (name, "")
