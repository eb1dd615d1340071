"""Rows of any log, pulled or typed in from paper, gathered into plays."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from pathlib import Path

from facedown_host.formats.sheets.cells import YES_OR_NO, read_number
from facedown_host.model.formula import Number
from facedown_host.study.log.columns import A_BOT, DEVICE_PLAY
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.file import LogSheet

_NOTHING = {"", "-", "–", "none", "n/a", "na", "null", "nan"}
_SEATS = {"a": 0, "b": 1, "1": 0, "2": 1}
_PLAY_CELLS = itemgetter(
    "play", "device", "game", "table", "labels", "labels_rev", "lesson", "study"
)
_DECISION_CELLS = itemgetter(
    *("round", "step", "seat", "choice", "label", "payout", "chips", "role", "dealt", "card")
)
_FLAG_CELLS = itemgetter("bot", "ending", "first_time", "finished")
_REMEMBERED = 1 << 16  # a long log repeats the same few rows, which are then read only once


class Contradiction(Exception):
    """A row cannot be right, so its play is left out."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem.removesuffix('.')}.")


@dataclass(slots=True)
class Play:
    path: Path
    source: str  # what to call its file or sheet in a message
    id: str
    device: str  # the cell, which holds a name or is empty
    pair: tuple[str, str]  # the device or sheet in which the pair's id is unique, and that id
    game: str
    table: str  # empty on paper, until the report fills it in
    labels: str  # empty for the plain game
    labels_rev: str
    pulled: str
    decisions: list[Decision] = field(default_factory=list)
    think_ms: list[Number] = field(default_factory=list)
    bot: bool = False
    void: bool = False
    first_time: bool = True  # unless a row says otherwise
    asked: bool = False  # whether any row answers `first_time`
    finished: bool | None = None  # None if the log does not say
    scores: tuple[Number | None, Number | None] = (None, None)
    problems: list[str] = field(default_factory=list)
    lesson: str = ""
    study: str = ""
    match: str = ""
    players: tuple[str, str] = ("", "")  # by seat, the pseudonym of whoever played it to the end
    place: int = 0  # among all the plays that were read, from the oldest
    left_out: bool = False  # by the teacher

    @property
    def device_log(self) -> str:
        """The random id of the device's log that it came from. Empty if it was typed in."""
        return self.id.partition("-")[0] if DEVICE_PLAY.fullmatch(self.id) else ""


def sheet_plays(path: Path, log: LogSheet, strays: list[str]) -> Iterator[Play]:
    """The sheet's plays. A message is added to `strays` for each row that belongs to none."""
    source = log.sheet.source
    plays: dict[tuple[str, ...], Play] = {}
    above: dict[str, str] = {}
    spellings: dict[tuple[str, str], str] = {}
    play, head = None, None  # the play of the row above, and the cells that identified it
    for line, cells in log.rows():
        is_unused = not (cells["play"] or cells["choice"])
        if not cells["pulled"]:
            _spell_alike(cells, spellings)
            _carry_down(cells, above)
        above = cells
        if is_unused:  # a printed sheet has its rounds and seats filled in, played or not
            continue
        if play is None or _PLAY_CELLS(cells) != head:
            if empty := [name for name in ("play", "game") if not cells[name]]:
                strays.append(f"{source}: line {line}: {empty[0]} is empty.")
                continue
            play, head = _new_play(path, source, cells), _PLAY_CELLS(cells)
            version = play.game, play.table, play.labels.casefold(), play.labels_rev
            play = plays.setdefault((play.pair[0], play.id, *version), play)
        try:
            _add_row(play, line, cells)
        except ValueError as problem:
            play.problems.append(f"{source}: {Contradiction(line, str(problem))}")
    for play in plays.values():
        _sort_rows(play, "step" in log.columns)
        yield play


def _new_play(path: Path, source: str, cells: dict[str, str]) -> Play:
    name, device, game, table, labels, rev, lesson, study = _PLAY_CELLS(cells)
    labels = "" if labels.casefold() in {"plain", *_NOTHING} else labels
    study, match = ("" if c.casefold() in _NOTHING else c for c in (study, cells["match"]))
    # Each lesson or study on paper may number its plays from 1.
    within = "" if DEVICE_PLAY.fullmatch(name) else "\n".join([device or source, lesson, study])
    pair = within, cells["pair"] or name
    play = Play(
        path, source, name, device, pair, game.casefold(), table, labels, rev, cells["pulled"]
    )
    play.lesson, play.study, play.match = lesson, study, match
    return play


def _spell_alike(cells: dict[str, str], spellings: dict[tuple[str, str], str]) -> None:
    """`Week 1` and `week 1.` are one lesson, under the spelling that was typed first."""
    for name in ("lesson", "study", "player", "play", "game", "labels"):
        if text := cells[name]:
            plain = unicodedata.normalize("NFKC", text).casefold().removesuffix(".")
            cells[name] = spellings.setdefault((name, " ".join(plain.split())), text)


def _carry_down(cells: dict[str, str], above: dict[str, str]) -> None:
    """On paper, an empty cell means the same as above. Empty labels alone mean the plain game."""
    if not above:
        return
    same_play = cells["play"] in ("", above["play"])
    cells["lesson"] = cells["lesson"] or above["lesson"]
    if same_play or not cells["game"]:
        cells["study"] = cells["study"] or above["study"]
    if cells["table"]:
        return
    ditto = ["play", "game"]
    if same_play or not (cells["game"] or cells["labels"]):
        ditto += ["labels", "labels_rev"]
    if same_play or not cells["game"]:
        ditto.append("table")
    if same_play:
        ditto += ["round", "device"]
    for name in ditto:
        cells[name] = cells[name] or above[name]


def _add_row(play: Play, line: int, cells: dict[str, str]) -> None:
    """Raises ValueError, with the reason, if a cell cannot be read."""
    play.decisions.append(Decision(*_decision(*_DECISION_CELLS(cells)), line))
    if (think_ms := number_in(cells["think_ms"], "think_ms")) is not None:
        play.think_ms.append(think_ms)
    is_bot, is_void, first_time, finished = _flags(*_FLAG_CELLS(cells))
    own, other = cells["player"], cells["partner"]
    play.bot |= is_bot or other == A_BOT
    if own or other:
        seat = play.decisions[-1].seat
        other = "" if other == A_BOT else other or play.players[1 - seat]
        play.players = (other, own) if seat else (own, other)
    play.void |= is_void
    if first_time is not None:
        play.asked = True
        play.first_time &= first_time
    if finished is not None:
        play.finished = finished and play.finished is not False


@functools.lru_cache(maxsize=_REMEMBERED)
def _decision(
    number: str, step: str, seat: str, choice: str, label: str, payout: str, chips: str, *ids: str
) -> tuple[int, int, int, str, str, str, str, str, Number | None, Number | None]:
    """The fields of a Decision, from the cells that `_DECISION_CELLS` picks."""
    if (place := _SEATS.get(seat.casefold().removeprefix("player").strip())) is None:
        raise ValueError(f'seat is "{seat}", and should be A or B')
    if not choice:
        raise ValueError("choice is empty")
    role, dealt, card = ("" if text.casefold() in _NOTHING else _whole(text) for text in ids)
    when = _counted(number, "round"), _counted(step, "step") if step else 0
    amounts = number_in(payout, "payout"), number_in(chips, "chips")
    return *when, place, _whole(choice), role, dealt, card, label, *amounts


@functools.lru_cache(maxsize=_REMEMBERED)
def _flags(
    bot: str, ending: str, first_time: str, finished: str
) -> tuple[bool, bool, bool | None, bool | None]:
    # The cell holds the bot's name, or on paper perhaps a yes or a no.
    is_bot = YES_OR_NO.get(bot.casefold(), bot.casefold() not in {*_NOTHING, "human"})
    is_void = ending.casefold() == "void"
    return is_bot, is_void, _flag(first_time, "first_time"), _flag(finished, "finished")


def _whole(text: str) -> str:
    """A spreadsheet may show the card 2 as 2.0, and a word processor makes a dash of a minus."""
    found = re.fullmatch(r"(?:([-−–])|\+)?(\d+)(?:[.,]0+)?", text)
    return "-" * bool(found[1]) + found[2] if found else text


def number_in(text: str, column: str) -> Number | None:
    """None for an empty cell. Raises ValueError, with the reason, if it holds something else."""
    if text.isascii() and text.isdecimal() and len(text) < 12:
        return int(text)
    if text.casefold() in _NOTHING:
        return None
    if column == "think_ms" and re.fullmatch(r"\d{1,4}([,. ]\d{3}){0,2} ?(ms)?", text):
        return int(re.sub(r"\D", "", text))
    try:
        return read_number(text)
    except ValueError as problem:
        raise ValueError(f"{column}: {problem}") from None


def _counted(text: str, column: str) -> int:
    number = number_in(text, column)
    if not isinstance(number, int) or number < 1:
        raise ValueError(f'{column} is "{text}", and should count from 1')
    return number


def _flag(text: str, column: str) -> bool | None:
    if (word := text.casefold()) not in {*YES_OR_NO, *_NOTHING}:
        raise ValueError(f'{column} is "{text}", and should be 1, 0 or empty')
    return YES_OR_NO.get(word)


def _sort_rows(play: Play, has_steps: bool) -> None:
    """Put the rows in order, and drop any that were pasted in twice."""
    kept: dict[tuple[int, ...], Decision] = {}
    for row in sorted(play.decisions, key=attrgetter("round", "step")):
        place = row.round, row.step, row.seat, 0 if has_steps and row.step else row.line
        first = kept.setdefault(place, row)
        if first is not row and first.choice.casefold() != row.choice.casefold():
            clash = Contradiction(row.line, f"line {first.line} has another choice for this move")
            play.problems.append(f"{play.source}: {clash}")
    play.decisions = list(kept.values())
    totals = {row.seat: row.chips for row in play.decisions}
    play.scores = totals.get(0), totals.get(1)
