"""A play, its end screen, and its rematches."""

from facedown.app.start import layout_for, start
from facedown.draw.font import badge
from facedown.drivers.signals import GAME_END
from facedown.play.end import EndScreen
from facedown.play.match import Match
from facedown.rules.state import SEAT_NAMES, TABLE
from facedown.store.journal import new_record
from facedown.store.log import WARNING_BLOCKS, is_full, spare_blocks
from facedown.store.record import FINISHED, Record
from facedown.ui.reading import Reading, notice, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.bots.strategies import RandomBot
    from facedown.play.game import LoadedGame
    from facedown.rules.state import Pair
    from facedown.ui.console import Console, Flow


def play_series(console: "Console", game: "LoadedGame", record: Record) -> "Flow":
    """`record` is new, or has events to resume from."""
    earlier: Pair | None = None  # the totals of this series so far
    while True:
        yield from _warn_of_log(console)
        console.show_progress(0, 1)
        bots = [_bot(console, game, seat, name) for seat, name in enumerate(record.bots)]
        layout = layout_for(console, game.rules, any(bots))
        match = Match(game, layout, record, start(game.rules), bots)
        yield match.play(match.replay())
        console.round = 0
        if not match.current.kept:
            yield notice(console, console.words("not_kept"))
        a, b = match.current.state.chips
        series = (earlier[0] + a, earlier[1] + b) if earlier else None
        earlier = series or (a, b)
        if record.status != FINISHED or not (yield from _end(console, match, series)):
            return
        del match, layout  # memory may not hold two
        last, record = record, new_record(console.files, game.name, True, console.urandom)
        record.bots, record.study, record.answers = last.bots, last.study, last.answers


def _bot(console: "Console", game: "LoadedGame", seat: int, name: str) -> "RandomBot | None":
    if not name:
        return None
    from facedown.bots.roster import make_bot

    bot = make_bot(name, game.edition, seat, console.below)
    bot.lookahead.progress = console.show_progress
    return bot


def _warn_of_log(console: "Console") -> "Flow":
    """Each warning once after power-on."""
    console.quiet_moment()
    if spare_blocks(console.files) <= WARNING_BLOCKS:
        warning = "log_full" if is_full(console.files) else "log_filling"
        if warning != console.log_warning:
            console.log_warning = warning
            yield notice(console, console.words(warning))


def _end(console: "Console", match: Match, series: "Pair | None") -> "Flow":
    """Gives whether the same two want another game."""
    words, view = console.words, match.current.state.view(TABLE)
    a, b = view.chips
    lines = [words.say(view.ending)] if view.ending else []
    # The chip games name no winner: a verdict would itself be a story.
    if match.game.rules["verdict"]:
        lines.insert(0, words("tie") if a == b else words("wins", who=SEAT_NAMES[b > a]))
    theory = match.game.edition["theory"].get("debrief")
    options, debrief = ["again", "menu"], []
    if match.record.study:
        options = ["same_pair", "new_pair"]
    elif theory and console.settings["debrief"]:
        options.append("debrief")
        debrief = prose_pages([words("together", theory=theory, value=a + b)])
    keys = [badge(key) + words(option) for key, option in enumerate(options, 1)]
    screen = EndScreen(console, match.layout.ending(view, lines, series, keys), options)
    console.sound(GAME_END)
    while True:
        wish = yield screen
        if wish != "debrief":
            return wish == options[0]
        yield Reading(console, debrief)
