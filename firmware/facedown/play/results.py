"""Laying out a reveal. It is done during the countdown, so that the reveal itself is quick."""

from facedown.draw.font import LARGE, MEDIUM, SMALL, Font, largest_font
from facedown.draw.pane import CENTRE, LEFT, Pane
from facedown.draw.wrap import pack, wrap
from facedown.play.game import LoadedGame
from facedown.rules.state import SEAT_NAMES, Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    # The arguments of `Pane.write`, with the pane first.
    Mark = tuple[Pane, int, str, int, Font]

_ARROW_WIDTH = 12
_STATUS_COLUMNS = 7  # face to face, the end of the last row is the status


class Outcome:
    """One seat's side of a report, in words."""

    def __init__(self, game: LoadedGame, report: Report, seat: int) -> None:
        played, reason = report.played[seat], report.reasons[seat]
        paid, cost = report.paid[seat], report.costs[seat]
        self.label = game.say(played) if played else ""
        self.why = [game.say(reason)] if reason else []
        if cost and paid + cost:
            self.why.append("%+d %+d" % (-cost, paid + cost))
        if paid and report.chips[seat] == game.rules.get("cap"):  # it may have cut the payout
            self.why.append("At the limit")
        self.paid, self.total = "%+d" % paid, str(report.chips[seat])

    def tally(self, pane: Pane, row: int, align: int) -> "list[Mark]":
        """The payout and the new total, as large as fits."""
        figures = len(self.paid) + len(self.total)
        if figures * LARGE.width + _ARROW_WIDTH > pane.width:
            text = self.paid + "→" + self.total
            if len(text) > pane.columns:
                lines = enumerate((self.paid, "→" + self.total), row)
                return [(pane, at, line, align, SMALL) for at, line in lines]
            return [(pane, row, text, align, largest_font(text, pane.width))]
        marks = []
        x = (pane.width - figures * LARGE.width - _ARROW_WIDTH) * align // 2
        for text, font in ((self.paid, LARGE), ("→", MEDIUM), (self.total, LARGE)):
            width = _ARROW_WIDTH if font is MEDIUM else len(text) * LARGE.width
            marks.append((pane.part(x, width), row, text, CENTRE, font))
            x += width
        return marks


class _Pages:
    """Fills pages from the top."""

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self.pages: list[list[Mark]] = [[]]
        self.row = 0

    def take(self, rows: int) -> int:
        """The first of the next `rows` rows, on a new page if need be."""
        self.keep_together(rows)
        self.row += rows
        return self.row - rows

    def keep_together(self, rows: int) -> None:
        if self.row and self.row + rows > self.rows >= rows:
            self.pages.append([])
            self.row = 0

    def columns(self, panes: "list[Pane]", texts: "list[list[str]]", font: Font) -> None:
        for place in range(max(map(len, texts))):
            row = self.take(font.rows)
            for pane, lines in zip(panes, texts):
                self.pages[-1] += [
                    (pane, row, line, CENTRE, font) for line in lines[place : place + 1]
                ]


def side_on_pages(
    whole: Pane, sides: "list[Pane]", outcomes: "list[Outcome]", notes: "list[str]"
) -> "list[list[Mark]]":
    width, columns = sides[0].width, sides[0].columns
    whys = [[line for why in outcome.why for line in wrap(why, columns)] for outcome in outcomes]
    # Both labels get the same type: the largest that breaks no word and leaves room for the rest.
    room = 5 - max(map(len, whys))
    for font in (LARGE, MEDIUM, SMALL):
        labels = [wrap(outcome.label, width // font.width) for outcome in outcomes]
        words = [word for outcome in outcomes for word in outcome.label.split()]
        fits = all(largest_font(word, width).width >= font.width for word in words)
        if fits and max(map(len, labels)) * font.rows <= (min(2, room) if font is LARGE else room):
            break
    filled = _Pages(7)
    filled.columns(sides, labels, font)
    row = filled.take(2)
    for side, outcome in zip(sides, outcomes):
        filled.pages[-1] += outcome.tally(side, row, CENTRE)
    filled.columns(sides, whys, SMALL)
    for note in notes:
        lines = wrap(note, whole.columns)
        filled.keep_together(len(lines))
        filled.columns([whole], [lines], SMALL)
    return filled.pages


def face_to_face_pages(
    sides: "list[Pane]", outcomes: "list[Outcome]", notes: "list[str]"
) -> "list[list[Mark]]":
    halves = []
    for seat, (side, own) in enumerate(zip(sides, outcomes)):
        # The other's card is there upside down. Say it as well, if that takes no further page.
        theirs = outcomes[1 - seat].label
        brief = _half(side, own, own.why + notes)
        full = _half(side, own, own.why + [SEAT_NAMES[1 - seat] + ": " + theirs] + notes)
        halves.append(full if theirs and len(full) == len(brief) else brief)
    count = max(map(len, halves))
    return [[mark for half in halves for mark in half[min(n, len(half) - 1)]] for n in range(count)]


def _half(side: Pane, own: Outcome, items: "list[str]") -> "list[list[Mark]]":
    filled = _Pages(4)
    filled.take(2)
    tally_width = min(68, (len(own.paid) + len(own.total)) * LARGE.width + _ARROW_WIDTH)
    card = side.part(0, side.width - tally_width - 4)
    filled.pages[0] += own.tally(side.part(side.width - tally_width, tally_width), 0, CENTRE)
    font = largest_font(own.label, card.width)
    lines = wrap(own.label, card.width // font.width)
    if len(lines) > 2:
        items, lines = [own.label] + items, []
    filled.pages[0] += [(card, row, line, LEFT, font) for row, line in enumerate(lines)]
    for line in pack(items, side.columns):
        if len(line) > side.columns - _STATUS_COLUMNS:
            filled.keep_together(2)
        row = filled.take(1)
        filled.pages[-1].append((side, row, line, LEFT, SMALL))
    return filled.pages
