"""Teaching a game: its rules, and one worked round on its own table."""

from facedown.draw.font import COLUMNS, badge
from facedown.draw.pane import CENTRE, DARK, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.play.decision import Decision
from facedown.play.introduction import Skippable
from facedown.play.rule_pages import rule_pages
from facedown.rules.state import BOTH, CHANCE, NOBODY, SEAT_NAMES, A, B, draw
from facedown.ui.console import BACK, Screen
from facedown.ui.hand import Hand
from facedown.ui.reading import Reading, draw_footer, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from facedown.play.game import LoadedGame
    from facedown.rules.state import State
    from facedown.ui.console import Console, Flow
    from facedown.ui.reading import Page
    from facedown.ui.scene import Scene

    # A table, a private hand or pages of text; ways to word its caption; the seat that it is about.
    Stage = tuple[Scene | Hand | list[str], tuple[str, ...], int]

_MOST_SCENES = 7


def teach(console: "Console", game: "LoadedGame", state: "State", may_leave: bool = True) -> "Flow":
    """Gives BACK if they leave, and otherwise None.

    A game that teaches each step as it comes has its rules last, where their words mean something.
    """
    words = game.words
    has_lessons = bool(words.get("teach.first", ""))
    opening = _Lesson(console, game, state, rule_pages(words, not has_lessons))
    opening.may_leave = may_leave
    while (yield opening) != BACK:
        example, opening.example = opening.example or WorkedRound(console, game, state), None
        example.last = "more" if has_lessons else "start"
        if (yield example) == BACK:
            continue
        game.taught += example.taught
        if has_lessons:
            yield Skippable(console, prose_pages([words("recap") + " " + words.get("rules", "")]))
        return None
    return BACK


class _Lesson(Reading):
    """The rules. Laying out the example is slow, so it is done before any press counts."""

    guard_ms = 300
    example: "WorkedRound | None" = None

    def __init__(
        self, console: "Console", game: "LoadedGame", state: "State", pages: "list[Page]"
    ) -> None:
        super().__init__(console, pages, "example")
        self.game, self.state = game, state

    def draw(self) -> None:
        super().draw()
        if not self.example:
            self.console.after(60)

    def timeout(self) -> None:
        self.example = WorkedRound(self.console, self.game, self.state)


class WorkedRound(Screen):
    """The first round, played at random so that it suggests no way to play. Nothing is saved.

    Finishes with BACK, or with None at its end.
    """

    shared = True
    last = "start"  # names the word beside the lock key at its end

    def __init__(self, console: "Console", game: "LoadedGame", state: "State") -> None:
        super().__init__(console)
        self.layout = game.new_layout(console)
        self.layout.is_example = True
        self.taught: list[str] = []  # the steps that it has explained
        self.scenes = 0
        self.stages = self._play(state)
        self.stage = next(self.stages)
        self.next: Stage | None = None
        self.is_last = False
        self.page = 0  # of a stage that is text

    def draw(self) -> None:
        console, (table, captions, seat) = self.console, self.stage
        reader, who = 0, SEAT_NAMES[seat]
        if console.face_to_face:  # it faces whoever pressed last
            reader = console.reader
            who = console.words("you" if seat == reader else "they")
        whole, top = console.wholes[reader], 24 if console.face_to_face else 16
        name = console.words("example")
        if isinstance(table, list):
            whole.lines(0, table[self.page].split("\n"))
            name = "%d/%d" % (self.page + 1, len(table)) if table[1:] else ""
        elif isinstance(table, Hand):
            top = 16 * bool(captions)
            self.layout.draw_secrets(whole.part(0, top, WIDTH, 56 - top), table)
        else:
            table.show()
            if console.face_to_face:  # the reader's half moves up a row, to leave one for the keys
                cut = -WIDTH if reader else WIDTH
                console.frame[:] = console.frame[cut:] + console.frame[:cut]
                whole.fill(WIDTH // 4, top, WIDTH // 2, 1, DARK)
            whole.fill(0, 0, WIDTH, top, DARK)
            whole.fill(0, 56, WIDTH, 8, DARK)
        if captions:
            _draw_caption(whole.part(0, 0, WIDTH, top), [c.replace("{who}", who) for c in captions])
        onward = badge(LOCK) + console.words(self.last if self.is_last else "more")
        draw_footer(whole, badge(CLEAR) + console.words("back"), name, onward)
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
        table, page = self.stage[0], self.page + (key == LOCK) - (key == CLEAR)
        if key != HOLD and isinstance(table, list) and 0 <= page < len(table):
            self.page = page
        elif key in (CLEAR, HOLD):
            self.console.finish(BACK)
            return
        elif key == LOCK:
            following = self.next or next(self.stages, None)
            if not following:
                self.console.finish(None)
                return
            self.stage, self.next, self.page = following, None, 0
        self.console.redraw()

    def _play(self, state: "State") -> "Iterator[Stage]":
        console, layout, words = self.console, self.layout, self.console.words
        has_looked = has_hidden = False
        while state.actor != NOBODY and state.round == 1 and self.scenes < _MOST_SCENES:
            if state.actor == CHANCE:
                move = draw(state, console.below)
            else:
                decision, move = Decision(console, state, [A, B], [(0, 0), (0, 0)]), ()
                self.taught.append(state.step)
                lesson = prose_pages([words.get("teach." + state.step, "")])
                if lesson:
                    yield lesson, (), A
                for hand in decision.hands:
                    if hand.view.secrets and not has_looked:
                        has_looked = True
                        yield from self._look(hand)
                self._use_next_frame()
                scene = layout.choosing(decision.hands)
                if state.actor == BOTH and not has_hidden:
                    has_hidden = True
                    yield scene, (words("eg_secret"),), A
                for hand in decision.movers:
                    yield scene, self._choose(hand), hand.seat
                    move += (hand.option()[0],)
            state, report = state.apply(move)
            layout.observe(report)
            if report.is_revealed():
                self._use_next_frame()
                scene = layout.reveal(report, [])
                scene.animation = None
                yield scene, (words("eg_result"),), A

    def _look(self, hand: Hand) -> "list[Stage]":
        if not hand.view.groups:
            return [(hand, (hand.words("eg_look"),), hand.seat)]
        # These cards leave no room for a caption.
        how = hand.words("eg_hand", value="word.card", first="word.chips", second="word.prize")
        return [(hand, (), A), (prose_pages([how]), (), A)]

    def _choose(self, hand: Hand) -> "tuple[str, ...]":
        """Gives captions that say how."""
        pressed = hand.example(self.console.below)
        for key in pressed:
            hand.pick(key, False)
        keys = "".join([badge(key) for key in pressed])
        how = {"choice": hand.label(), "keys": keys, "lock": badge(LOCK)}
        chose = hand.words("eg_chose", **how)
        return hand.words("eg_say", value=chose), chose, hand.words("eg_pressed", **how)

    def _use_next_frame(self) -> None:
        """Two take turns: the one on show, and the one that follows it."""
        self.console.spare_frames.give_back(self.scenes % 2)
        self.scenes += 1


def _draw_caption(pane: Pane, captions: "list[str]") -> None:
    """The first that leaves a margin all round it, or else the last."""
    for caption in captions:
        lines = wrap(caption, COLUMNS - 1)[: pane.rows]
        if len(lines) < pane.rows:
            break
    margin = 2 * (len(lines) < pane.rows)
    height = 8 * len(lines) + 2 * margin
    pane.fill(1, 0, WIDTH - 2, height)
    pane.fill(0, 1, WIDTH, height - 2)
    pane.lines(margin, lines, CENTRE, DARK)
