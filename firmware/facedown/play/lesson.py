"""Teaching a game: its rules, and one worked round on its own table."""

from facedown.draw.font import COLUMNS, MEDIUM, badge
from facedown.draw.pane import CENTRE, DARK, LEFT, WIDTH, Pane
from facedown.draw.wrap import pack, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.play.decision import Decision
from facedown.play.rule_pages import rule_pages
from facedown.rules.state import BOTH, CHANCE, NOBODY, SEAT_NAMES, A, B, draw
from facedown.ui.console import BACK, Screen
from facedown.ui.hand import Hand
from facedown.ui.reading import Reading, draw_footer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.play.game import LoadedGame
    from facedown.rules.state import State
    from facedown.ui.console import Console, Flow
    from facedown.ui.scene import Scene

    # What is on the table, a caption, and what each seat does or gets.
    Stage = tuple[Scene | Hand, str, Sequence[str]]

_SKIP = 1  # the key
_MOST_STAGES = 7


def teach(console: "Console", game: "LoadedGame", state: "State", may_leave: bool = True) -> "Flow":
    """Gives BACK if they leave, and otherwise None."""
    rules = _Lesson(console, game, state)
    rules.may_leave = may_leave
    while (yield rules) != BACK:
        example, rules.example = rules.example or WorkedRound(console, game, state), None
        if (yield example) != BACK:
            return None
    return BACK


def introduce(console: "Console", game: "LoadedGame", state: "State", heading: str) -> "Flow":
    """The title, the goal and the rules, which one key skips."""

    def draw_title(pane: Pane) -> None:
        pane.lines(0, [heading], CENTRE)
        lines = wrap(game.title, WIDTH // MEDIUM.width)[:2]
        for row, line in enumerate(lines):
            pane.text(WIDTH // 2, 23 - 6 * len(lines) + 12 * row, line, CENTRE, MEDIUM)
        pane.lines(37, wrap(game.words.get("about.goal", ""), COLUMNS)[:2], CENTRE)

    yield _Introduction(console, [draw_title] + rule_pages(game.words)[1:], "start")


def show_payouts(console: "Console", game: "LoadedGame") -> "Flow":
    yield Reading(console, game.payout_pages(1))


class _Lesson(Reading):
    """The rules. Laying out the example is slow, so it is done before any press counts."""

    guard_ms = 300
    example: "WorkedRound | None" = None

    def __init__(self, console: "Console", game: "LoadedGame", state: "State") -> None:
        super().__init__(console, rule_pages(game.words), "example")
        self.game, self.state = game, state

    def draw(self) -> None:
        super().draw()
        if not self.example:
            self.console.after(60)

    def timeout(self) -> None:
        self.example = WorkedRound(self.console, self.game, self.state)


class _Introduction(Reading):
    may_leave = False
    guard_ms = 300

    def draw(self) -> None:
        console = self.console
        turns = badge(0) + console.words("turn") if console.face_to_face else ""
        self.draw_page(console.wholes[console.reader], turns, badge(_SKIP) + console.words("skip"))

    def press(self, seat: int, key: int) -> None:
        if key == _SKIP:
            self.console.guard.answered(seat, key, self.console.time.ticks_ms())
            self.console.finish(None)
        else:
            super().press(seat, key)


class WorkedRound(Screen):
    """The first round, played at random so that it suggests no way to play. Nothing is saved.

    Finishes with BACK, or with None at its end.
    """

    shared = True

    def __init__(self, console: "Console", game: "LoadedGame", state: "State") -> None:
        super().__init__(console)
        self.layout = game.new_layout(console)
        self.seed: int = console.time.ticks_ms()  # not the device's dice, which are for real deals
        self.name = console.words("example")
        self.stages = self._play(state)
        self.stage = next(self.stages)
        self.next: Stage | None = None
        self.is_last = False

    def draw(self) -> None:
        console, (table, caption, deeds) = self.console, self.stage
        words, reader = console.words, console.reader * console.face_to_face
        whole, names = console.wholes[reader], list(SEAT_NAMES)
        footer = whole
        top = 0 if isinstance(table, Hand) and table.view.groups else 16  # a hand needs it all
        if isinstance(table, Hand):
            self.layout.draw_secrets(whole.part(0, top, WIDTH, 56 - top), table)
        else:
            table.show()
            if console.face_to_face:  # the far half makes way
                footer, names = whole.part(0, 0, WIDTH, 25), [words("you"), words("they")]
                whole.fill(0, 0, WIDTH, 33, DARK)
        if top:
            pair = list(deeds)[:: 1 - 2 * reader]
            said = [name + " " + deed for name, deed in zip(names, pair) if deed]
            lines = wrap(caption, COLUMNS)
            lines = lines + pack(said, COLUMNS) if len(lines) == 1 else lines
            whole.fill(0, 0, WIDTH, 16)
            whole.part(2, 0, WIDTH - 2, 16).lines(0, lines[:2], LEFT, DARK)
        footer.fill(0, footer.height - 8, WIDTH, 8, DARK)
        onward = badge(LOCK) + words("start" if self.is_last else "more")
        draw_footer(footer, badge(CLEAR) + words("back"), self.name, onward)
        if not (self.next or self.is_last):
            console.after(60)

    def timeout(self) -> None:
        """This stage is on the display, so there is time to lay out the next."""
        self.next = next(self.stages, None)
        self.console.tidy()
        if not self.next:
            self.is_last = True
            self.console.redraw()

    def press(self, seat: int, key: int) -> None:
        if key in (CLEAR, HOLD):
            self.console.finish(BACK)
            return
        if key == LOCK:
            following = self.next or next(self.stages, None)
            if not following:
                self.console.finish(None)
                return
            self.stage, self.next = following, None
        self.console.redraw()

    def _below(self, limit: int) -> int:
        self.seed = (self.seed % 65537 * 75 + 74) % 65537
        return self.seed * limit // 65537

    def _play(self, state: "State") -> "Iterator[Stage]":
        console, layout, words = self.console, self.layout, self.console.words
        count, has_looked = 0, False
        while state.actor != NOBODY and state.round == 1 and count < _MOST_STAGES:
            if state.actor == CHANCE:
                move = draw(state, self._below)
            else:
                decision, keys, move = (
                    Decision(console, state, [A, B], [(0, 0), (0, 0)]),
                    ["", ""],
                    (),
                )
                looker = [hand for hand in decision.hands if hand.view.secrets]
                if looker and not has_looked:
                    has_looked = True
                    yield looker[0], words("eg_own" if console.private else "eg_look"), ()
                self._use_frame(count)
                scene = layout.choosing(decision.hands)
                for hand in decision.movers:
                    pressed = hand.example(self._below)
                    for key in pressed:
                        hand.pick(key, False)
                    keys[hand.seat] = "".join([badge(key) for key in pressed + [LOCK]])
                    move += (hand.option()[0],)
                count += 1
                yield scene, words("eg_secret" if state.actor == BOTH else "eg_open"), keys
            state, report = state.apply(move)
            layout.observe(report)
            if report.is_revealed():
                self._use_frame(count)
                count += 1
                scene = layout.reveal(report, [])
                scene.animation = None
                yield scene, words("eg_result"), ()

    def _use_frame(self, count: int) -> None:
        """Two take turns: the one on show, and the one that follows it."""
        self.console.spare_frames.give_back(count % 2)
