"""Between the menu and a game: read about it, and choose who plays."""

from facedown.app.series import play_series
from facedown.play.game import LoadedGame, open_game
from facedown.store.journal import new_record
from facedown.ui.console import BACK
from facedown.ui.lists import pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.store.manifest import Entry
    from facedown.ui.console import Console, Flow


def lobby(console: "Console", entry: "Entry") -> "Flow":
    game = yield from open_game(console, entry.edition, entry.title)
    options = [
        ("Learn, then play", "learn"),
        ("Play", "play"),
        ("Play against a bot", "bot"),
        ("Payout table", "table"),
    ]
    while game:
        wish = yield from pick(console, game.title, options)
        bots: Any = ("", "")
        if wish == BACK:
            return
        if wish == "table":
            yield game.payout_pages(console)
            continue
        if wish == "bot":
            bots = yield from _pick_bot(console, game)
        if bots == BACK or (
            wish == "learn" and (yield game.rules_pages(console, 1, "play")) == BACK
        ):
            continue
        record = new_record(console.files, game.name, False, console.urandom)
        record.bots = bots
        yield from play_series(console, game, record)
        return


def _pick_bot(console: "Console", game: LoadedGame) -> "Flow":
    from facedown.bots.roster import bot_title, offered

    seat = yield from pick(console, "Which seat is yours?", [("A", 1), ("B", 0)])
    if seat == BACK:
        return BACK
    console.reader = 1 - seat
    bots = [(bot_title(name, game.text), name) for name in offered(game.edition, seat)]
    name = yield from pick(console, "Pick a bot", bots)
    if name == BACK:
        return BACK
    return ("", name) if seat else (name, "")
