"""Rows of any log, pulled or typed in from paper, gathered into plays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.formats.sheets.cells import read_number
from facedown_host.model.formula import Number
from facedown_host.study.log.columns import DEVICE_PLAY, PAPER_COLUMNS
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.file import LogSheet, log_sheets

_YES = {"1", "1.0", "yes", "y", "true", "x", "wahr", "vrai", "verdadero"}
_NO = {"0", "0.0", "no", "n", "false", "falsch", "faux", "falso"}
_NOTHING = {"", "-", "–", "none", "n/a", "na", "null", "nan"}
_SEATS = {"a": 0, "b": 1, "1": 0, "2": 1}


class Contradiction(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem.removesuffix('.')}.")


@dataclass(slots=True)
class Play:
    source: str
    id: str
    pair: tuple[str, str]  # where the id comes from, and the id
    game: str
    table: str  # empty on paper
    labels: str  # empty for the plain game
    labels_rev: str
    pulled: str
    decisions: list[Decision] = field(default_factory=list)
    bot: bool = False
    first_time: bool = True  # unless a row says otherwise
    asked: bool = False
    finished: bool | None = None  # None if the log does not say
    scores: tuple[Number | None, Number | None] = (None, None)
    problems: list[str] = field(default_factory=list)


def read_plays(paths: Sequence[Path]) -> tuple[list[Play], list[str]]:
    """The plays in order, each once however many files have it; and rows that belong to none."""
    advice = f"A log needs {', '.join(PAPER_COLUMNS)}, with a row for each player's decision."
    plays: dict[tuple[object, ...], Play] = {}
    strays: list[str] = []
    for path in paths:
        for sheet in log_sheets(path, PAPER_COLUMNS, advice):
            for play in _sheet_plays(sheet, strays):
                moves = tuple((row.round, row.seat, row.choice) for row in play.decisions)
                typed = play.game, play.table, play.labels, play.labels_rev, play.pair, moves
                plays.setdefault((play.id, () if DEVICE_PLAY.fullmatch(play.id) else typed), play)
    ordered = list(plays.values())
    # Dates put several logs in order, unless a spreadsheet has saved them in its own way.
    if all(re.match(r"\d{4}-\d\d-\d\d", play.pulled) for play in ordered):
        ordered.sort(key=lambda play: play.pulled)
    return ordered, strays


def _sheet_plays(log: LogSheet, strays: list[str]) -> Iterator[Play]:
    source = log.sheet.source
    plays: dict[tuple[str, ...], Play] = {}
    above: dict[str, str] = {}
    for line, cells in log.rows():
        _carry_down(cells, above)
        above = cells
        if empty := [name for name in ("play", "game") if not cells[name]]:
            strays.append(f"{source}: line {line}: {empty[0]} is empty.")
            continue
        labels = "" if cells["labels"].casefold() in {"plain", *_NOTHING} else cells["labels"]
        revision = cells["game"].casefold(), cells["table"], labels.casefold(), cells["labels_rev"]
        scope = "" if DEVICE_PLAY.fullmatch(cells["play"]) else cells["device"] or source
        key = (scope, cells["play"], *revision)
        if key not in plays:
            pair = scope, cells["pair"] or cells["play"]
            game, table, _, rev = revision
            plays[key] = Play(
                source, cells["play"], pair, game, table, labels, rev, cells["pulled"]
            )
        try:
            _add_row(plays[key], line, cells)
        except Contradiction as problem:
            plays[key].problems.append(f"{source}: {problem}")
    for play in plays.values():
        _tidy(play, "step" in log.columns)
        yield play


def _carry_down(cells: dict[str, str], above: dict[str, str]) -> None:
    """On paper, an empty cell means the same as above. Empty labels alone mean the plain game."""
    if not above or cells["table"]:
        return
    same_play = cells["play"] in ("", above["play"])
    ditto = ["play", "game"]
    if same_play or not cells["game"]:
        ditto.append("labels")
    if same_play:
        ditto += ["round", "device", "labels_rev"]
    for name in ditto:
        cells[name] = cells[name] or above[name]


def _add_row(play: Play, line: int, cells: dict[str, str]) -> None:
    seat = _SEATS.get(cells["seat"].casefold().removeprefix("player").strip())
    if seat is None:
        raise Contradiction(line, f'seat is "{cells["seat"]}", and should be A or B')
    if not cells["choice"]:
        raise Contradiction(line, "choice is empty")
    think_ms, payout, chips = (_number(cells, n, line) for n in ("think_ms", "payout", "chips"))
    role, dealt, card = (
        "" if cells[name].casefold() in _NOTHING else _whole(cells[name])
        for name in ("role", "dealt", "card")
    )
    number = _counted(cells, "round", line)
    step = _counted(cells, "step", line) if cells["step"] else 0
    row = Decision(number, step, seat, _whole(cells["choice"]), role, dealt, card, cells["label"])
    row.think_ms, row.payout, row.chips, row.line = think_ms, payout, chips, line
    play.decisions.append(row)
    play.bot |= cells["bot"].casefold() not in {*_NO, *_NOTHING, "human"}
    if (first_time := _flag(cells, "first_time", line)) is not None:
        play.asked = True
        play.first_time &= first_time
    if (finished := _flag(cells, "finished", line)) is not None:
        play.finished = finished and play.finished is not False


def _whole(text: str) -> str:
    """A spreadsheet may show the card 2 as 2.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text) if text.endswith("0") else text


def _number(cells: dict[str, str], column: str, line: int) -> Number | None:
    text = cells[column]
    if text.isascii() and text.isdecimal() and len(text) < 12:
        return int(text)
    if text.casefold() in _NOTHING:
        return None
    if column == "think_ms" and re.fullmatch(r"\d{1,4}([,. ]\d{3}){0,2} ?(ms)?", text):
        return int(re.sub(r"\D", "", text))
    try:
        return read_number(text)
    except ValueError as problem:
        raise Contradiction(line, f"{column}: {problem}") from None


def _counted(cells: dict[str, str], column: str, line: int) -> int:
    number = _number(cells, column, line)
    if not isinstance(number, int) or number < 1:
        raise Contradiction(line, f'{column} is "{cells[column]}", and should count from 1')
    return number


def _flag(cells: dict[str, str], column: str, line: int) -> bool | None:
    text = cells[column].casefold()
    if text not in _YES and text not in _NO and text not in _NOTHING:
        raise Contradiction(line, f'{column} is "{cells[column]}", and should be 1, 0 or empty')
    return None if text in _NOTHING else text in _YES


def _tidy(play: Play, has_steps: bool) -> None:
    """Put the rows in order, and drop any that were pasted in twice."""
    kept: dict[tuple[int, ...], Decision] = {}
    for row in sorted(play.decisions, key=lambda row: (row.round, row.step)):
        place = row.round, row.step, row.seat, 0 if has_steps and row.step else row.line
        first = kept.setdefault(place, row)
        if first.choice.casefold() != row.choice.casefold():
            clash = Contradiction(row.line, f"line {first.line} has another choice for this move")
            play.problems.append(f"{play.source}: {clash}")
    play.decisions = list(kept.values())
    totals = {row.seat: row.chips for row in play.decisions}
    play.scores = totals.get(0), totals.get(1)
