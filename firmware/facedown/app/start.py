"""Opening a game, and playing it once. The menu, a study and a match all come through here."""

from facedown.app.memory import note_what_is_loaded
from facedown.play.game import LoadedGame
from facedown.store.editions import open_edition
from facedown.store.log import WARNING_BLOCKS, is_full, spare_blocks
from facedown.store.record import FINISHED, Misfit
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.bots.strategies import RandomBot
    from facedown.rules.state import State
    from facedown.store.record import Record
    from facedown.ui.console import Console, Flow


def start(rules: "Any") -> "State":
    """The first position of a compiled game.

    Besides its own, every kind of rules has `rounds` (0 if not fixed), `less_is_better`,
    `verdict` (whether the end names a winner) and `cooperative` (a choice's id, or None).
    """
    # Each is imported here, so that no game pays for another kind in time or memory.
    if rules["kind"] == "chips":
        from facedown.rules.chips import first_chip_state

        return first_chip_state(rules)
    if rules["kind"] == "trilemma":
        from facedown.trilemma.state import first_trilemma_state

        return first_trilemma_state(rules)
    raise ValueError("unknown kind of game")


def open_game(console: "Console", name: str, called: str) -> "Flow":
    """Gives the LoadedGame, whose words the console then speaks; or says why not and gives None."""
    console.quiet_moment()
    console.tidy()
    note_what_is_loaded()
    name = console.manifest.remade(name)
    try:
        edition = open_edition(console.files, name)
    except ValueError as error:
        advice = "Flash it again, or run facedown install."
        yield notice(console, "%s: its file is %s.\n%s" % (called, error, advice))
        return None
    game = LoadedGame(name, edition)
    console.words = game.words
    # Making these loads their code, so that the one wait is here, and not in a lesson or a save.
    start(game.rules)
    game.new_layout(console)
    console.tidy_soon()
    return game


def learn(console: "Console", game: LoadedGame, may_leave: bool = True) -> "Flow":
    """Gives BACK if they leave. Nothing holds on to the lesson's code once it is over."""
    from facedown.play.lesson import teach

    return teach(console, game, start(game.rules), may_leave)


def play_once(console: "Console", game: LoadedGame, record: "Record") -> "Flow":
    """Gives the Play, once it is in the log. `record` is new, or has events to resume from.

    Raises Misfit if those do not fit the game.
    """
    from facedown.play.play import Play  # only now, so that it takes no room beside a lesson

    yield from _warn_of_log(console)
    console.show_progress(0, 1)
    bots = _seat_bots(console, game, record) if any(record.bots) else [None, None]
    play = Play(console, game, record, record.opening(start(game.rules)), bots)
    yield play.run()
    console.round = 0
    if not play.current.kept:
        yield notice(console, console.words("not_kept"))
    if any(record.bots) and record.status == FINISHED:
        from facedown.bots.roster import bot_title, unmasked

        for name in filter(None, map(unmasked, record.bots)):
            title = bot_title(name, game.words)
            yield notice(console, console.words("mystery_was", value=title))
    return play


def _seat_bots(console: "Console", game: LoadedGame, record: "Record") -> "list[RandomBot | None]":
    from facedown.bots.roster import can_play, cast, make_bot

    names, edition = list(record.bots), game.edition
    bots: list[RandomBot | None] = [None, None]
    for seat, name in enumerate(names):
        if name:
            side = seat ^ record.sides_changed
            if not record.chunks:  # a mystery is drawn anew for each play, and saved with it
                names[seat] = cast(name, edition, side, console.below)
            if not can_play(names[seat], edition, side):
                raise Misfit("a bot that the game does not have")
            bots[seat] = make_bot(names[seat], edition, seat, console.below)
    record.bots = names[0], names[1]
    return bots


def _warn_of_log(console: "Console") -> "Flow":
    """Each warning once after power-on."""
    console.quiet_moment()
    if spare_blocks(console.files) <= WARNING_BLOCKS:
        warning = "log_full" if is_full(console.files) else "log_filling"
        if warning != console.log_warning:
            console.log_warning = warning
            yield notice(console, console.words(warning))
