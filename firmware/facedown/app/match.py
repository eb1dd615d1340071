"""A match: five short games, each worth the same, and a winner. docs/match.md has its rules."""

from facedown.app.resume import DAMAGED_PLAY, Offer
from facedown.app.series import pick_bots_seat, who_is_who
from facedown.app.start import open_game, play_once
from facedown.rules.state import A, B
from facedown.store.editions import BY_ROLE
from facedown.store.files import DONE, MATCH, PLAY
from facedown.store.journal import close_play, last_record, new_record
from facedown.store.match import GAMES, TIE, Match, read_match
from facedown.store.record import FINISHED, QUIT, VOID, Misfit
from facedown.ui.console import BACK
from facedown.ui.lists import pick
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.store.record import Record
    from facedown.ui.console import Console, Flow

_TWICE = "You play this game twice, and swap roles.\nThe scores are added."
_OPPONENTS = (
    ("Two players", ""),
    ("Easy bot", "easy"),
    ("Hard bot", "hard"),
    ("Mystery bot", "mystery"),
)


def new_match(console: "Console") -> "Flow":
    last = read_match(console.files)
    records = last.records if last else {}
    options = [(title + _record(name, records.get(name)), name) for title, name in _OPPONENTS]
    title = "A match of %d games" % GAMES + ("\n%24s" % "matches won" if records else "")
    while True:
        bot = yield from pick(console, title, options)
        if bot == BACK:
            return
        seat = (yield from pick_bots_seat(console)) if bot else A
        if seat != BACK:
            match = Match(console.files, ["", bot] if seat == B else [bot, ""])
            match.records = records
            yield _play(console, match)
            return


def _record(bot: str, counts: "list[int] | None") -> str:
    return ("\t%d of %d" if bot else "\tA %d, B %d") % tuple(counts) if counts else ""


def resume_match(console: "Console") -> "Flow":
    match = read_match(console.files)
    if not match:
        yield notice(console, "The match was damaged, and cannot be resumed.")
        console.files.write(MATCH, DONE)
    elif (yield Offer(console, "a match")) == 0:
        yield _play(console, match)
    else:
        _save(console, match, True)
    record = last_record(console.files)
    if record and console.files.first_byte(PLAY) != DONE:
        close_play(console.files, record, QUIT)


def _play(console: "Console", match: Match) -> "Flow":
    while True:
        if match.edition:
            goes_on = yield _play_game(console, match)
            console.close_game()
        elif match.winners:
            goes_on = yield _between_games(console, match)
        else:
            goes_on = yield from _draw_game(console, match)
        if not goes_on:
            _save(console, match, True)
            return


def _between_games(console: "Console", match: Match) -> "Flow":
    """Gives whether there is another game to play."""
    from facedown.app.scoreboard import Scoreboard, Winner

    while True:
        goes_on = yield Scoreboard(console, match)
        if match.is_decided() or (len(match.winners) >= GAMES and not goes_on):  # or it is a draw
            break
        if goes_on:
            return (yield from _draw_game(console, match))
        if (yield from pick(console, "End the match?", [("No", False), ("Yes", True)])) is True:
            return False
    match.add_to_records()
    _save(console, match, True)
    if not (yield Winner(console, match)):
        return False
    match.winners, match.games, match.log = [], [], ""
    return True


def _draw_game(console: "Console", match: Match) -> "Flow":
    """One that has not been played yet, of the kind that has been played least. False if none."""
    ids, kinds = ([game[field] for game in match.games] for field in (0, 1))
    least = len(ids) + 1, 0
    places: list[int] = []
    for place in range(len(console.manifest.lines)):
        entry = console.manifest.entry(place)
        played = ids.count(entry.game), kinds.count(entry.kind)
        if entry.kind and played <= least:
            places = places + [place] if played == least else [place]
            least = played
    if not places:
        yield notice(console, "This device has no short game for a match.")
        return False
    entry = console.manifest.entry(places[console.below(len(places))])
    match.games.append([entry.game, entry.kind, entry.title])
    match.edition = entry.edition
    return True


def _play_game(console: "Console", match: Match) -> "Flow":
    """Play the game that is due, or the rest of it. False if the players quit."""
    record = last_record(console.files)
    if record and (record.log, record.serial) != (match.log, match.serial):
        record = None
    if not record and not any(line.startswith(match.edition) for line in console.manifest.lines):
        match.games.pop()  # a flash has replaced it
        match.edition, match.halves = "", []
        return True
    game = yield open_game(console, match.edition, match.games[-1][2])
    if not game:
        return False
    halves = 2 if game.edition["sides"] == BY_ROLE else 1
    while match.edition:
        record = record or (yield _introduce(console, match, game, halves))
        status = yield _play_half(console, match, game, record, halves)
        if status == QUIT:
            return False
        record = None
    return True


def _introduce(console: "Console", match: Match, game: "LoadedGame", halves: int) -> "Flow":
    """Gives the record of the play that follows."""
    record = new_record(
        console.files, game.name, bool(match.winners or match.halves), console.urandom
    )
    if record.log != match.log:
        match.log, match.first_serial = record.log, record.serial
    record.match, record.bots = match.first_serial, (match.bots[0], match.bots[1])
    record.sides_changed = bool(match.halves)
    match.serial = record.serial
    _save(console, match)
    if match.halves:
        so_far = "So far: A %d, B %d." % tuple(match.halves[0])
        yield notice(console, who_is_who(game, record) + "\nKeep your pads.\n" + so_far)
    else:
        from facedown.play.introduction import Introduction

        number = len(match.games)
        heading = "Game %d of %d" % (number, GAMES) if number <= GAMES else "The decider"
        yield Introduction(console, heading, game.rules["less_is_better"])
        if halves == 2:
            yield notice(console, _TWICE)
    return record


def _play_half(
    console: "Console", match: Match, game: "LoadedGame", record: "Record", halves: int
) -> "Flow":
    """Gives the play's status. One that is void, or damaged, counts for nothing."""
    try:
        if record.status not in (QUIT, VOID):  # else a cut came while it was being put away
            play = yield from play_once(console, game, record)
    except Misfit:
        yield notice(console, DAMAGED_PLAY)
        return VOID
    if record.status != FINISHED:
        return record.status
    match.serial = 0
    match.halves.append(list(play.current.state.chips))
    a, b = (sum([scores[seat] for scores in match.halves]) for seat in (A, B))
    if len(match.halves) == halves:
        match.winners.append(TIE if a == b else int((b > a) != game.rules["less_is_better"]))
        match.edition, match.halves = "", []
    _save(console, match)
    yield play.end_screen(["next"], (a, b) if halves == 2 and not match.edition else None)
    return FINISHED


def _save(console: "Console", match: Match, is_over: bool = False) -> None:
    console.quiet_moment()
    match.save(is_over)
