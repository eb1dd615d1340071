"""The frame around a decision: each seat's chips and status, the round, and room for text.

Side-on:        A 4    Round    7 B      Face to face, each half:    4    | text
                role    2/4    role                                       | text
                       text                                          A    | text
                status       status                                  2/4  | status
"""

from facedown.draw.font import LARGE, MEDIUM
from facedown.draw.pane import CENTRE, LEFT, RIGHT, WIDTH, Pane
from facedown.rules.state import SEAT_NAMES, A, B
from facedown.ui.console import Screen

_CHIPS_WIDTH = 46
_MARGIN_WIDTH = 30
_TEXT_LEFT = 28  # above the last row the margin is narrower, which makes room for 20 columns


class Scoreboard:
    def __init__(self, screen: Screen, chips: "tuple[int, int]") -> None:
        self.chips = chips
        self.face_to_face = screen.console.face_to_face
        sides = [screen.side(A), screen.side(B)]
        if self.face_to_face:
            self.margins = [side.part(0, _TEXT_LEFT - 2) for side in sides]
            self.corners = [side.part(0, _MARGIN_WIDTH) for side in sides]
            self.status = [
                side.part(_MARGIN_WIDTH + 3, WIDTH - _MARGIN_WIDTH - 3) for side in sides
            ]
            self.texts = [side.part(_TEXT_LEFT, WIDTH - _TEXT_LEFT) for side in sides]
            self.top, self.rows = 0, 3
        else:
            self.status = sides
            self.texts = [screen.whole(A)]
            self.centre = self.texts[0].part(_CHIPS_WIDTH, WIDTH - 2 * _CHIPS_WIDTH)
            self.top, self.rows = 2, 5
        self.columns = self.texts[0].columns

    def draw_chips(self) -> None:
        if self.face_to_face:
            for seat, margin in enumerate(self.margins):
                _write_chips(margin, self.chips[seat], CENTRE)
                margin.write(2, SEAT_NAMES[seat], CENTRE)
            return
        whole, number = self.texts[0], _CHIPS_WIDTH - 10
        whole.part(0, 10).write(0, "A", LEFT, MEDIUM)
        _write_chips(whole.part(10, number), self.chips[A], LEFT)
        _write_chips(whole.part(WIDTH - _CHIPS_WIDTH, number), self.chips[B], RIGHT)
        whole.part(WIDTH - 10, 10).write(0, "B", RIGHT, MEDIUM)

    def draw_round(self, round: int, rounds: int) -> None:
        count = "%d/%d" % (round, rounds) if 0 < rounds < 100 else str(round)
        if self.face_to_face:
            for corner in self.corners:
                corner.write(3, "R" + count, CENTRE)
        else:
            self.centre.write(0, "Round", CENTRE)
            self.centre.write(1, count, CENTRE)

    def draw_clock(self, seconds: int) -> None:
        clock = "%d:%02d" % divmod(seconds, 60) if seconds else "Time!"
        for pane in self.margins if self.face_to_face else [self.centre]:
            pane.bar(2 if self.face_to_face else 0, clock)

    def fit_roles(self, roles: "list[str]") -> bool:
        """Give the roles a row of their own, under the chips, if there is room."""
        fits = (
            bool(roles) and not self.face_to_face and max(map(len, roles)) <= self.status[A].columns
        )
        if fits:
            self.top, self.rows = 3, 4
        return fits

    def draw_roles(self, roles: "list[str]") -> None:
        self.status[A].write(2, roles[A], LEFT)
        self.status[B].write(2, roles[B], RIGHT)

    def draw_text(self, pane: int, lines: "list[str]", erase: bool = False) -> None:
        align = LEFT if self.face_to_face else CENTRE
        above = 0 if self.face_to_face else (self.rows - len(lines)) // 2
        lines = [""] * above + lines + [""] * (self.rows - len(lines) - above)
        for row, line in enumerate(lines, self.top):
            if line or erase:
                self.texts[pane].write(row, line, align)

    def draw_status(self, seat: int, text: str, lit: bool = False) -> None:
        pane = self.status[seat]
        if lit:
            pane.bar(pane.rows - 1, text)
        else:
            pane.write(pane.rows - 1, text, RIGHT if seat == B and not self.face_to_face else LEFT)

    def draw_ending(self, news: str, lines: "list[str]") -> None:
        for pane in self.texts:
            if self.face_to_face:
                pane.write(0, news, LEFT, LARGE)
                pane.write_lines(2, lines)
            else:
                pane.write(3, news, CENTRE, LARGE)
                pane.write_lines(8 - len(lines), lines, CENTRE)


def _write_chips(pane: Pane, chips: int, align: int) -> None:
    text = str(chips)
    if len(text) <= pane.columns:
        pane.write_large(0, text, align)
    else:  # the thousands get a row of their own
        pane.write_lines(0, [text[:-3], text[-3:]], RIGHT)


def even(lines: "list[str]") -> "list[str]":
    """Padded to one length, so that they stay in line when centred."""
    width = max([len(line) for line in lines] + [0])
    return [line + " " * (width - len(line)) for line in lines]
