"""A play, its end screen, and its rematches."""

from facedown.app.start import open_game, play_once
from facedown.rules.state import A, B
from facedown.store.editions import BY_ROLE
from facedown.store.journal import new_record
from facedown.store.record import FINISHED, NOT_ASKED, Record
from facedown.ui.console import BACK
from facedown.ui.lists import pick
from facedown.ui.reading import Reading, notice, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.play.play import Play
    from facedown.rules.state import Pair
    from facedown.ui.console import Console, Flow


def play_series(console: "Console", game: "LoadedGame", record: Record) -> "Flow":
    """`record` is new, or has events to resume from."""
    earlier: Pair | None = None  # the totals of this series so far
    while True:
        play = yield from play_once(console, game, record)
        if record.status != FINISHED:
            return
        a, b = play.current.state.chips
        series = (earlier[0] + a, earlier[1] + b) if earlier else None
        earlier = series or (a, b)
        study = _study_of(console, game, record)
        wish = yield from _end(console, game, play, series, bool(study))
        del play  # memory may not hold two
        if wish in ("menu", "new_pair"):
            return

        last, record = record, new_record(console.files, game.name, True, console.urandom)
        record.follow(last)
        record.study, record.match = study, 0
        if not study:
            record.answers = NOT_ASKED, NOT_ASKED
            # A flash may have changed the table, or removed the game, since this play began.
            entry = console.manifest.find(game.edition["id"], game.edition["labels"])
            if entry and entry.edition != game.name:
                game = yield open_game(console, entry.edition, entry.title)
                record.edition, record.sides_changed, earlier = entry.edition, False, None
            if not (entry and game):
                return
        if wish == "change_sides" and game.edition["sides"] == BY_ROLE:
            record.sides_changed = not record.sides_changed
            yield notice(console, who_is_who(game, record))
        elif wish == "change_sides":  # its rules speak of A and B, so the players must move
            yield notice(console, console.words("change_places"))
            record.bots = record.bots[1], record.bots[0]
            earlier = earlier and (earlier[1], earlier[0])
        if any(record.bots) and not (yield from _keep_a_bot(console, game, record)):
            return


def who_is_who(game: "LoadedGame", record: Record) -> str:
    """After a change of sides, since a game's rules may give its first role to A."""
    roles = ["role." + role for role in game.rules["roles"]]
    return game.words("roles_now", a=roles[record.sides_changed], b=roles[not record.sides_changed])


def pick_bots_seat(console: "Console") -> "Flow":
    """Asks which seat the person has. Gives the other, or BACK."""
    return pick(console, console.words("which_seat"), [("A", B), ("B", A)])


def pick_bot(console: "Console", game: "LoadedGame", seat: int, sides_changed: bool) -> "Flow":
    """Gives a record's `bots`, with one in `seat`; or BACK."""
    from facedown.bots.roster import bot_title, offered

    console.reader = 1 - seat
    names = offered(game.edition, seat ^ sides_changed)
    bots = [(bot_title(name, game.words), name) for name in names]
    name = yield from pick(console, console.words("which_bot"), bots)
    if name == BACK:
        return BACK
    return ("", name) if seat else (name, "")


def _keep_a_bot(console: "Console", game: "LoadedGame", record: Record) -> "Flow":
    """Ask for another if this one has no such move on its new side or table. False to leave."""
    from facedown.bots.roster import MYSTERY, can_play

    seat = 1 if record.bots[1] else 0
    name = record.bots[seat]
    if name.startswith(MYSTERY) or can_play(name, game.edition, seat ^ record.sides_changed):
        return True
    record.bots = bots = yield from pick_bot(console, game, seat, record.sides_changed)
    return bots != BACK


def _study_of(console: "Console", game: "LoadedGame", record: Record) -> str:
    """The id of the study that a rematch would be in. A flash may have ended the play's own."""
    study = console.manifest.header.get("study")
    return study["id"] if record.study and study and game.name in study["editions"] else ""


def _end(
    console: "Console", game: "LoadedGame", play: "Play", series: "Pair | None", in_study: bool
) -> "Flow":
    """Gives what the players want next."""
    theory = game.edition["theory"].get("debrief") if console.settings["debrief"] else None
    options = ["same_pair", "new_pair"] if in_study else ["again", "menu"]
    if theory and not in_study:
        options.append("debrief")
    if game.edition["sides"] and not in_study:
        options.append("change_sides")
    screen = play.end_screen(options, series)
    while True:
        wish = yield screen
        if wish != "debrief":
            return wish
        text = console.words("together", theory=theory, value=sum(play.current.state.chips))
        yield Reading(console, prose_pages([text]))
