"""What the screens of every kind of game have in common. Each kind has a subclass.

Side-on, A is on the left and B on the right. Face to face, each half has its reader on the left:

    5 ..R B   3/4       2        ≡ 5   the middle      2
        B B ...........          ≡                  they
    ≡     the middle    ≡        ≡ status   R:B  B:B 3/4
    A status     status B

A layout draws only what it is given. Only `draw_secrets` may read the private part of a hand.
"""

from facedown.draw.font import CARD_BACK, LARGE, MEDIUM, SMALL, Font, badge
from facedown.draw.pane import (
    CENTRE,
    DARK,
    HEIGHT,
    LEFT,
    RIGHT,
    WIDTH,
    Pane,
)
from facedown.draw.pieces import draw_pile
from facedown.draw.wrap import pack
from facedown.drivers.pads import LOCK
from facedown.rules.state import SEAT_NAMES, A, B
from facedown.ui.console import draw_divider
from facedown.ui.history import draw_cards_played, draw_history, initials
from facedown.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import Line, Pair, Report, State, View
    from facedown.ui.console import Console
    from facedown.ui.hand import Hand
    from facedown.ui.history import Round

# What a seat's status can be, as the name of its word, and the picture that goes before that.
_STATUSES = {
    "choose": "",
    "wait": "",
    "bot": "",
    "ready": "",
    "see": badge(LOCK),
    "wait_see": "",
    "next": badge(LOCK),
    "to_lock": badge(LOCK),
    "locked": CARD_BACK + " ",
}
_CLOCK_WIDTH = 26
_ROUNDS_KEPT = 14  # no screen has room for more


def total_type(chips: "Pair") -> "tuple[Font, int]":
    """The type for both totals, and the room that the longer takes."""
    digits = max(len(str(chips[A])), len(str(chips[B])))
    font = LARGE if digits <= 3 else MEDIUM if digits <= 5 else SMALL
    return font, digits * font.width


class Layout:
    def __init__(self, console: "Console", rounds: int, cap: "int | None") -> None:
        """One serves one play. `rounds` is 0 if their number is not fixed."""
        self.console = console
        self.words = console.words
        self.face_to_face = console.face_to_face
        self.round_count = rounds
        self.cap = cap
        self.rounds: list[Round] = []  # the last of those that are over
        self.this_round: Round = (["", ""], [0, 0])
        # Looked up once, since a lock must show at once.
        self.status_texts = {
            name: mark + self.words(name, lock=badge(LOCK)) for name, mark in _STATUSES.items()
        }
        if self.face_to_face:
            self.statuses = [side.part(11, 23, 50, 8) for side in console.sides]
        else:
            whole = console.wholes[A]
            self.statuses = [whole.part(x, HEIGHT - 8, 55, 8) for x in (8, 65)]
        self.they = self.words("they")[:6]
        self.clocks: list[Pane] = []

    # What each kind of game lays out for itself.

    def choosing(self, state: "State", hands: "list[Hand]") -> Scene:
        """A decision. `state` is there for what is public in it."""
        raise NotImplementedError

    def draw_open_pick(self, scene: Scene, hand: "Hand") -> None:
        """On the display, over the scene of a decision: an open move that is not yet locked."""
        raise NotImplementedError

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        """What `hand` alone may see, and its pick. Draws `hand.page`, and gives the page count."""
        raise NotImplementedError

    def face_down(self, view: "View") -> Scene:
        """Both have locked a secret choice, which is about to be saved."""
        raise NotImplementedError

    def reveal(self, report: "Report", notes: "list[Line]") -> Scene:
        raise NotImplementedError

    def news(self, report: "Report") -> "list[Scene]":
        """A deal that has notes, but no reveal. Each scene takes a press."""
        raise NotImplementedError

    # What they share.

    def observe(self, report: "Report") -> None:
        """Every move and deal, once it is saved."""
        labels, gains = self.this_round
        for seat, line in enumerate(report.played):
            gains[seat] += report.paid[seat]
            if line:
                labels[seat] = self.words.say(line)
        if report.round_over:
            self.rounds = self.rounds[1 - _ROUNDS_KEPT :] + [self.this_round]
            self.this_round = (["", ""], [0, 0])

    def new_scene(self) -> Scene:
        scene = Scene(self.face_to_face, self.console.spare_frames.take())
        self.draw_ground(Pane(scene.frame))
        return scene

    def draw_ground(self, whole: Pane) -> None:
        """The line between the halves, or side-on each seat's name beside its status."""
        if self.face_to_face:
            draw_divider(whole, True)
        else:
            whole.text(0, HEIGHT - 7, "A")
            whole.text(WIDTH, HEIGHT - 7, "B", RIGHT)

    def draw_status(self, scene: Scene, seat: int, status: str) -> None:
        pane, text = (scene.statuses or self.statuses)[seat], self.status_texts.get(status, status)
        if scene.statuses and len(text) > pane.columns:  # its picture will have to do
            text = _STATUSES.get(status, "").rstrip(" ")
        pane.clear()
        pane.lines(0, [text], RIGHT if pane.x + pane.width > WIDTH - 10 else LEFT)

    def draw_clock(self, seconds: int) -> None:
        text = "%d:%02d" % divmod(seconds, 60) if seconds else self.words("time")
        for pane in self.clocks:
            pane.fill(0, 0, pane.width, pane.height)
            pane.lines((pane.height - 8) // 2, [text], CENTRE, DARK)

    def draw_totals(self, pane: Pane, own: int, chips: "Pair") -> None:
        """In the top corners, with that of seat `own` on the left."""
        font, inset = total_type(chips)[0], int(self.face_to_face)
        pane.text(10 * inset, inset, str(chips[own]), LEFT, font)
        pane.text(WIDTH, inset, str(chips[1 - own]), RIGHT, font)

    def middle(self, pane: Pane, chips: "Pair", margins: bool = True) -> Pane:
        """What the totals, the chips, the history and the statuses leave of a reader's pane."""
        if self.face_to_face:
            total = total_type(chips)[1]
            return pane.part(
                total + 11, 0, WIDTH - total - 11 - max(total, 5 * len(self.they)) - 1, 23
            )
        margin = 13 if margins else 0
        return pane.part(margin, 14, WIDTH - 2 * margin, 41)

    def draw_chips(self, pane: Pane, own: int, chips: "Pair", room: int = 40) -> None:
        """In the margins. Face to face, the other's chips are in the other's half."""
        if self.face_to_face:
            draw_pile(pane, 0, 30, chips[own], 25)
            pane.text(WIDTH, 16, self.they, RIGHT)
        else:
            draw_pile(pane, 1, 54, chips[A], room)
            draw_pile(pane, WIDTH - 10, 54, chips[B], room)

    def strip(self, pane: Pane, chips: "Pair") -> Pane:
        """Where the earlier rounds go."""
        if self.face_to_face:
            return pane.part(62, 23, WIDTH - 62, 8)
        corner = max(19, total_type(chips)[1]) + 1
        return pane.part(corner, 0, WIDTH - 2 * corner, 14)

    def draw_rounds(
        self,
        strip: Pane,
        own: int,
        round: int,
        marks: "dict[str, str]",
        timed: bool,
        hint: str = "",
    ) -> None:
        """Earlier rounds and this one's number, and if it is `timed`, the place for the clock.

        The first round has no history, and so has room for a `hint`.
        """
        if timed:
            strip.width -= _CLOCK_WIDTH + 2
            clock = strip.part(strip.width + 2, 0, _CLOCK_WIDTH, min(10, strip.height))
            clock.frame = self.console.frame
            self.clocks = self.clocks[:own] + [clock]
        if hint and not self.rounds and len(hint) <= strip.columns:
            strip.lines(0 if self.face_to_face else 7, [hint], CENTRE)
            if self.face_to_face:
                return
        word, is_fixed = self.words("round"), 0 < self.round_count < 100
        count = "%d/%d" % (round, self.round_count) if is_fixed else str(round)
        captions = word + " " + count, count if is_fixed else word[:1] + count
        draw_history(strip, self.rounds, marks, own, captions)

    def marks(self, labels: "list[str]") -> "dict[str, str]":
        """Initials for `labels`, and for all that was played in earlier rounds."""
        return initials(set(labels + [label for played, _ in self.rounds for label in played]))

    def ending(
        self, view: "View", lines: "list[str]", series: "Pair | None", keys: "list[str]"
    ) -> Scene:
        """The game round by round. `lines` say how it ended. A rematch has `series` totals."""
        scene = Scene(self.face_to_face, self.console.spare_frames.take())
        marks, chips = self.marks([]), view.chips
        for own, pane in enumerate(scene.panes):
            said = lines[:]
            if self.face_to_face:
                self.draw_totals(pane, own, chips)
                middle = self.middle(pane, chips)
                draw_history(middle.part(0, 1, middle.width, 13), self.rounds, marks, own, [""])
                if series:
                    said.append(
                        self.words("series", value="%d-%d" % (series[own], series[1 - own]))
                    )
                why = pane.part(0, 15, WIDTH, 7)
            else:
                for seat in (A, B):
                    in_all = self.words("series", value=series[seat]) if series else ""
                    self.draw_score(pane.part(0, 24 * seat, WIDTH, 22), seat, chips, marks, in_all)
                why = pane.part(0, 47, WIDTH, 8)
            scene.write(why, pack(said, why.columns))
            gap = "  " if len("  ".join(keys)) <= pane.columns else " "
            scene.write(pane.part(0, pane.height - 8, WIDTH, 8), pack(keys, pane.columns, gap))
        return scene

    def draw_score(
        self, row: Pane, seat: int, chips: "Pair", marks: "dict[str, str]", in_all: str
    ) -> None:
        """One seat's name, its cards, its chips and its total, over its total for the series."""
        font, width = total_type(chips)
        row.text(0, 3, SEAT_NAMES[seat], LEFT, MEDIUM)
        row.text(WIDTH, 1, str(chips[seat]), RIGHT, font)
        row.text(WIDTH, 16, in_all[-9:], RIGHT)
        draw_pile(row, WIDTH - width - 11, 14, chips[seat], 13, -1)
        room = WIDTH - 9 - max(width + 22, 46 * bool(in_all))
        draw_cards_played(row.part(9, 0, room, 22), self.rounds, marks, seat)
