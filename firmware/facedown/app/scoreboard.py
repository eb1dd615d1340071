"""A match's own two screens: the scoreboard between games, and the winner."""

from facedown.draw.font import LARGE, badge
from facedown.draw.pane import CENTRE, DARK, DOTTED, HEIGHT, LEFT, LIT, RIGHT, WIDTH, Pane
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.signals import CLICK
from facedown.store.match import GAMES, TIE, Match
from facedown.ui.console import Console, Screen

_MIDDLE = WIDTH // 2
_FANFARE = ((784, 110), (1047, 110), (1319, 110), (1568, 260), (1319, 110), (2093, 520))
_DEFEAT = ((784, 220), (740, 220), (698, 220), (659, 520))
_VERDICTS = {"you": "You win", "bot": "Bot wins", "": "A draw"}
_SPARKLES, _SPARKLE_MS = 24, 110


def _name(match: Match, seat: int) -> str:
    return "bot" if match.bots[seat] else "you" if any(match.bots) else "AB"[seat]


class Scoreboard(Screen):
    """Finishes with whether to go on. Face to face, each has their own side on their left."""

    shared = True
    guard_ms = 600

    def __init__(self, console: Console, match: Match) -> None:
        super().__init__(console)
        self.match = match

    def draw(self) -> None:
        if self.console.face_to_face:
            self.divide()
        match, played = self.match, len(self.match.winners)
        if match.is_decided():
            back, onward = "", "the winner"
        elif played >= GAMES:
            back, onward = "call a draw", "decider"
        else:
            back, onward = "end", "game %d of %d" % (played + 1, GAMES)
        for left, pane in enumerate(self.console.readers):
            self._draw_totals(pane, left)
            rows = (pane.height - 23) // 8
            for row in range(rows):
                self._draw_game(pane, 16 + 8 * row, max(0, played - rows) + row, left)
            pane.text(0, pane.height - 7, back and badge(CLEAR) + back)
            pane.text(WIDTH, pane.height - 7, badge(LOCK) + onward, RIGHT)

    def _draw_totals(self, pane: Pane, left: int) -> None:
        pane.text(_MIDDLE, 4, "games won", CENTRE)
        pane.text(0, 4, _name(self.match, left))
        pane.text(26, 1, str(self.match.won(left)), CENTRE, LARGE)
        pane.text(WIDTH - 26, 1, str(self.match.won(1 - left)), CENTRE, LARGE)
        pane.text(WIDTH, 4, _name(self.match, 1 - left), RIGHT)

    def _draw_game(self, pane: Pane, y: int, place: int, left: int) -> None:
        if place >= len(self.match.winners):
            pane.fill(_MIDDLE - 20, y + 4, 40, 1, LIT, DOTTED)
            return
        title, winner = self.match.games[place][2], self.match.winners[place]
        pane.text(_MIDDLE, y + 1, title if len(title) <= 18 else title[:16] + "..", CENTRE)
        for seat, x in ((left, 0), (1 - left, WIDTH - 17)):
            if winner == seat:
                pane.fill(x, y + 1, 17, 7)
                pane.text(x + 1, y + 1, "won", LEFT, ink=DARK)
            elif winner == TIE:
                pane.text(x + 1, y + 1, "tie")

    def press(self, seat: int, key: int) -> None:
        if key == LOCK or (key == CLEAR and not self.match.is_decided()):
            self.console.finish(key == LOCK, CLICK)


class Winner(Screen):
    """Finishes with whether they want another match."""

    shared = True
    guard_ms = 900

    def __init__(self, console: Console, match: Match) -> None:
        super().__init__(console)
        self.match = match
        self.winner = match.leader()
        self.is_cheered = self.winner != TIE and not match.bots[self.winner]
        self.frame = 0

    def draw(self) -> None:
        console, match = self.console, self.match
        name = "" if self.winner == TIE else _name(match, self.winner)
        verdict = _VERDICTS.get(name, name + " wins")
        most, least = max(match.won(0), match.won(1)), min(match.won(0), match.won(1))
        score = "%d game%s to %d" % (most, "s" * (most != 1), least)
        bot = "".join(match.bots)
        record = "Matches won: " + ("%d of %d" if bot else "A %d, B %d") % tuple(match.records[bot])
        for pane in console.readers:
            is_whole = pane.height == HEIGHT
            top = 22 if is_whole else 1
            pane.text(_MIDDLE, top, verdict, CENTRE, LARGE)
            pane.lines(top + 14, [score, record] if is_whole else [score], CENTRE)
            pane.text(0, pane.height - 7, badge(1) + "New match")
            pane.text(WIDTH, pane.height - 7, badge(2) + "Menu", RIGHT)
            for x in (_MIDDLE,) if is_whole else (12, WIDTH - 12):
                _draw_cup(pane, x)
            if is_whole and self.is_cheered:
                _draw_sparkles(pane, self.frame)
        if self.frame < _SPARKLES:
            console.after(_SPARKLE_MS if self.frame else 0)

    def timeout(self) -> None:
        if not self.frame:
            self.console.sound(_DEFEAT if self.winner != TIE and not self.is_cheered else _FANFARE)
        self.frame += 1
        self.console.redraw()

    def press(self, seat: int, key: int) -> None:
        if key in (1, 2):
            self.console.finish(key == 1, CLICK)


def _draw_cup(pane: Pane, middle: int) -> None:
    """Its left half is these rectangles, and its right half their mirror image."""
    bowl = (7, 1, 7, 9), (5, 10, 5, 2), (1, 12, 1, 4), (6, 16, 6, 3)
    handle = (11, 2, 4, 1), (11, 2, 1, 5), (10, 7, 3, 1)
    for out, y, width, height in bowl + handle:
        pane.fill(middle - out, y, width, height)
        pane.fill(middle + out - width, y, width, height)


def _draw_sparkles(pane: Pane, frame: int) -> None:
    """They fall on either side of the cup, each in its own place and at its own pace."""
    for number in range(6):
        out, y = 17 + 8 * number, (number * 7 + frame * (1 + number % 3)) % 17
        for x in (_MIDDLE - out, _MIDDLE + out):
            pane.fill(x - 1, y + 1, 3, 1)
            pane.fill(x, y, 1, 3)
