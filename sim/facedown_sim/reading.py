"""Reading the text off a frame, from its pixels alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from operator import or_

from facedown.draw.font import (
    BADGE_FACES,
    LARGE,
    MEDIUM,
    SMALL,
    Font,
    badge,
    has_glyph,
    load_accents,
)
from facedown.draw.pane import HEIGHT, WIDTH
from facedown_sim.hardware.panel import MIRRORED

_MARGIN = 8  # blank rows and columns around the frame, for the cells that overhang it
_FIRM_LINE = 0b11 << (HEIGHT // 2 - 1 + _MARGIN)


@dataclass(frozen=True)
class Run:
    """Letters that follow one another in one font. A key's badge reads `[1]`."""

    x: int
    y: int  # the top of its capitals
    width: int
    height: int  # of its capitals
    text: str
    ink: int
    turned: bool


@dataclass(frozen=True)
class _Glyph:
    text: str
    columns: tuple[int, ...]
    rows: int  # a bit for each that its ink or a capital reaches
    ink: int
    dark: bool  # on a lit ground


def _columns(font: Font, characters: str) -> tuple[int, ...]:
    rows = font.height // 8
    starts = [(ord({"€": "\x80", "→": "\x81"}.get(c, c)) - 0x20) * rows for c in characters]
    return tuple(
        sum(font.sheet[(start + row) * font.width + x] << 8 * row for row in range(rows))
        for start in starts
        for x in range(font.width)
    )


@cache
def _glyphs(font: Font) -> dict[tuple[int, ...], list[_Glyph]]:
    """By the rows that a capital spans. Accents and descenders tell the rest apart."""
    load_accents()
    letters = [c for c in map(chr, range(font.last + 1)) if has_glyph(c)]
    named = {c: c for c in letters + ["€", "→"] * (font is not LARGE)}
    if font is SMALL:
        named |= {f"[{face}]": badge(key) for key, face in enumerate(BADGE_FACES)}
    mask = (1 << font.capitals) - 1
    glyphs: dict[tuple[int, ...], list[_Glyph]] = {}
    for text, characters in named.items():
        columns = _columns(font, characters)
        rows, ink = reduce(or_, columns, mask << font.above), sum(c.bit_count() for c in columns)
        for dark in (False, True)[: 1 if len(text) > 1 else 2]:
            core = tuple(c >> font.above & mask ^ mask * dark for c in columns[: font.width])
            glyphs.setdefault(core, []).append(_Glyph(text, columns, rows, ink, dark))
    return {core: sorted(like, key=lambda glyph: -glyph.ink) for core, like in glyphs.items()}


def _best(columns: list[int], x: int, y: int, font: Font, like: list[_Glyph]) -> _Glyph | None:
    """The glyph with the most ink, of those that are exactly there in all the rows they span."""
    for glyph in like:
        ground = -1 if glyph.dark else 0
        seen = ((column >> y - font.above ^ ground) & glyph.rows for column in columns[x : x + 10])
        if all(own == there for own, there in zip(glyph.columns, seen, strict=False)):
            return glyph
    return None


def _runs_along(columns: list[int], y: int, font: Font, turned: bool) -> Iterator[Run]:
    mask, glyphs = (1 << font.capitals) - 1, _glyphs(font)
    cores = tuple(column >> y & mask for column in columns)
    found: dict[int, _Glyph] = {}
    for x in range(_MARGIN, _MARGIN + WIDTH):
        like = glyphs.get(cores[x : x + font.width])
        if like and like[-1].ink and (glyph := _best(columns, x, y, font, like)):
            found[x] = glyph
    while found:
        start = x = min(found)
        dark, text, ink = found[x].dark, "", 0
        space = (mask * dark,) * font.width
        while x in found and found[x].dark == dark:
            glyph = found.pop(x)
            text += glyph.text
            ink += glyph.ink
            x = end = x + len(glyph.columns)
            if x not in found and cores[x : x + font.width] == space:
                text, x = text + " ", x + font.width
        text = text.lstrip(" |.·").rstrip(" |")  # which are the edge of a card, or a dotted line
        if any(map(str.isalnum, text)) or text.startswith("["):
            around = 1 << y - 1 | 1 << y + font.capitals
            is_clear = all(c & around == around * dark for c in columns[start : end - 1])
            # A scrap of a picture can look like a letter, but it does not stand clear.
            if len(text) > 2 or is_clear or ink > 14:
                yield Run(
                    start - _MARGIN, y - _MARGIN, end - start, font.capitals, text, ink, turned
                )


def _frame_columns(frame: bytes) -> list[int]:
    columns = [int.from_bytes(frame[x::WIDTH], "little") << _MARGIN for x in range(WIDTH)]
    return [0] * _MARGIN + columns + [0] * 2 * _MARGIN


def _runs(frame: bytes, turned: bool, top: int = 0) -> list[Run]:
    """Parts of letters look like other letters: keep the readings that explain the most ink."""
    columns = _frame_columns(frame[::-1].translate(MIRRORED) if turned else frame)
    candidates = [
        run
        for font in (SMALL, MEDIUM, LARGE)
        for y in range(top, HEIGHT + 1 - font.capitals)
        for run in _runs_along(columns, y + _MARGIN, font, turned)
    ]
    kept: list[Run] = []
    for run in sorted(candidates, key=lambda run: -run.ink):
        if not any(
            run.x < other.x + other.width - 1
            and other.x < run.x + run.width - 1
            and run.y < other.y + other.height
            and other.y < run.y + run.height
            for other in kept
        ):
            kept.append(run)
    return kept


def _in_lines(runs: list[Run]) -> list[list[Run]]:
    """Runs whose middles are level make a line. A badge is joined to the label beside it."""
    lines: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: 2 * run.y + run.height):
        first = lines[-1][0] if lines else None
        if first and 2 * (run.y - first.y) + run.height - first.height <= 6:
            lines[-1].append(run)
        else:
            lines.append([run])
    for line in lines:
        line.sort(key=lambda run: run.x)
        for at in range(len(line) - 1, 0, -1):
            key, label = line[at - 1 : at + 1]
            if key.text[-1] == "]" and label.text[0] != "[" and label.x - key.x - key.width < 2:
                joined = replace(label, x=key.x, width=label.x + label.width - key.x)
                line[at - 1 : at + 1] = [replace(joined, text=key.text + label.text)]
    return lines


def _score(runs: list[Run]) -> int:
    """Longer runs count for more: a turned 6 is a 9, but a turned word is nothing."""
    return sum(run.ink * min(len(run.text), 4) for run in runs)


@lru_cache(maxsize=4096)
def read_lines(frame: bytes) -> tuple[tuple[Run, ...], ...]:
    """Upright text from the top down, then turned text as its own reader sees it."""
    middle = _frame_columns(frame)[_MARGIN + WIDTH // 4 : _MARGIN + 3 * WIDTH // 4]
    readings = [[_runs(frame, turned)] for turned in (False, True)]
    if all(column & _FIRM_LINE == _FIRM_LINE for column in middle):  # or it may be a lit card
        readings.insert(0, [_runs(frame, turned, HEIGHT // 2) for turned in (False, True)])
    sides = max(readings, key=lambda reading: sum(map(_score, reading)))
    return tuple(tuple(line) for runs in sides for line in _in_lines(runs))


def read_runs(frame: bytes) -> list[Run]:
    return [run for line in read_lines(frame) for run in line]


def read_text(frame: bytes) -> str:
    """A line for each line of text, with two spaces between things that stand apart."""
    return "\n".join("  ".join(run.text for run in line) for line in read_lines(frame))


def shows(frame: bytes, words: str) -> bool:
    """Whether `words` can be read, across the display or down either column of it."""
    runs = read_runs(frame)
    orders = (
        runs,
        [run for run in runs if run.x < WIDTH // 2],
        [run for run in runs if run.x >= WIDTH // 2],
    )
    return any(" ".join(words.split()) in " ".join(run.text for run in order) for order in orders)
