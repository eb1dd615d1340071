"""Between the menu and a game: read about it, and choose who plays."""

from facedown.app.series import pick_bot, pick_bots_seat, play_series
from facedown.app.start import learn, open_game
from facedown.store.journal import new_record
from facedown.ui.console import BACK
from facedown.ui.lists import pick
from facedown.ui.reading import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.store.manifest import Entry
    from facedown.ui.console import Console, Flow


def lobby(console: "Console", entry: "Entry") -> "Flow":
    game = yield open_game(console, entry.edition, entry.title)
    options = [(console.words(wish), wish) for wish in ("learn", "play", "play_bot", "payouts")]
    while game:
        wish = yield from pick(console, game.title, options)
        if wish == BACK:
            return
        if wish == "payouts":
            yield Reading(console, game.payout_pages(1))
            continue
        if wish == "learn" and (yield learn(console, game)) == BACK:
            continue
        bots = (yield from _pick_seat_and_bot(console, game)) if wish == "play_bot" else ("", "")
        if bots != BACK:
            record = new_record(console.files, game.name, False, console.urandom)
            record.bots = bots
            yield play_series(console, game, record)
            return


def _pick_seat_and_bot(console: "Console", game: "LoadedGame") -> "Flow":
    seat = yield from pick_bots_seat(console)
    if seat == BACK:
        return BACK
    return (yield from pick_bot(console, game, seat, False))
