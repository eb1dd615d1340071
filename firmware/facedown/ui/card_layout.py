"""What lies on the table in Trilemma: prizes, score piles, scenarios, and each side's hand."""

from facedown.draw.font import COLUMNS, SMALL, badge
from facedown.draw.pane import CENTRE, INVERT, LEFT, WIDTH, Pane
from facedown.draw.wrap import paginate
from facedown.trilemma.cards import SUITS
from facedown.ui.blocks import Block, Facing, Grid, Lines
from facedown.ui.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from facedown.rules.state import Line, View
    from facedown.ui.blocks import Face
    from facedown.ui.felt import Felt
    from facedown.ui.hand import Hand
    from facedown.ui.scene import Scene

_BESIDE_STATUS = 18  # letters that leave a half's last row room for a short status


class CardLayout(Layout):
    has_more_tables = True
    secret_word = "word.cards"
    prizes: "Sequence[int]" = ()  # as they were last dealt
    won: "Sequence[Sequence[int]]" = (), ()

    def observe(self, report: "Any") -> None:
        self.prizes, self.won = report.prizes_after, report.won

    def table(self, felt: "Felt", view: "View") -> "Iterator[tuple[list[Block], list[str]]]":
        """The facts are an open step's question, or the prizes if the keys leave no room."""
        room = WIDTH - 28 * felt.is_half * felt.is_timed
        has_prizes = view.step == "second" and self._prize_grid(view).width <= room
        yield [], [] if has_prizes else [self.words.say(line) for line in view.facts]

    def keys(self, readers: "list[Hand]", movers: "list[Hand]") -> "Iterator[Block]":
        """The first card's keys have their points, and the second's their prizes."""
        step, suits = movers[0].view.step, range(len(SUITS))
        if step == "first":
            table = self.rules["first"]
            for hand in movers:
                rows = zip(*table) if hand.seat else table
                hand.payouts = [[(row[suit][hand.seat],) * 2 for suit in suits] for row in rows]
            yield from super().keys(readers, movers)
        elif step == "second":
            yield self._prize_grid(movers[0].view)

    def _prize_grid(self, view: "View") -> Grid:
        """A half has no row for headings."""
        words, rows, is_half = self.words, [], self.console.face_to_face
        for key, ((_, line), rank) in enumerate(zip(view.legend[0], self.prizes), 1):
            cells = ["", words("face_down")]
            if rank > 0:
                cells = [words("numbered", value=rank), "%+d" % self.rules["worth"][rank - 1]]
            if is_half:
                cells = [": ".join([cell for cell in cells if cell])]
            rows.append([badge(key) + words.say(line)] + cells)
        heads = words("second_card", value="word.card"), words.get("word.prize", ""), words("worth")
        return Grid(rows, SMALL, () if is_half else heads)

    def standing(self, own: int, most: int = 0) -> "list[Block]":
        """The prizes that each side has won. Bare numbers would pass for counts."""
        words, piles = self.words, []
        for won in (self.won[own], self.won[1 - own]):
            ranks = " ".join([str(rank) for rank in won]) or words.get("line.none", "")
            piles.append(words("numbered", value=ranks) if won else ranks)
        for label in (words("won", value="word.prizes"), words.get("word.prizes", "")):
            row = Facing(piles, label)
            if any(self.won) and row.width <= WIDTH:
                return [row]
        return []

    def shown(self, felt: "Felt", report: "Any") -> "tuple[list[Face], list[Block], list[str]]":
        say, extras = self.words.say, []
        if report.step == "first" and self.prizes:  # a number may pick the second card from here
            first, second = [self.words("numbered", value=rank) for rank in self.prizes[:2]]
            extras = [self.words("coming", what="word.prizes", first=first, second=second)]
        return [], [Lines([say(note)]) for note in report.notes], extras

    def reveal(self, report: "Any", notes: "list[Line]") -> "Scene":
        scene = super().reveal(report, notes)
        scene.shows_next = report.step == "first"
        return scene

    def news(self, report: "Any") -> "list[str]":
        """A scenario. The prizes are on the screen on which they are played for."""
        if report.step != "scenario":
            return []
        story, meanings = [self.words.say(note) for note in report.notes]
        if self.console.face_to_face:  # or its title would take a whole page
            story = story.replace("\n", ": ", 1)
        return [story, meanings]

    def story(self, texts: "list[str]") -> "Scene":
        is_half = self.console.face_to_face
        rows, spare = self.console.readers[0].rows - 1, _BESIDE_STATUS * is_half
        pages = [page for text in texts if text for page in paginate(text, COLUMNS, rows, spare)]
        for felt in self.felts((0, 0)):
            scene = felt.scene
            place = scene.live(felt.pane, 0, 0, WIDTH, felt.pane.height)
            scene.paged.append((felt.own, place, pages, LEFT))
            felt.place_statuses(SMALL.width * spare + 3)
        scene.is_story = True
        return scene

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        """Each suit's cards in a row, under its key and what that plays. The pick is lit."""
        view, words, keys = hand.view, self.words, hand.legend()[:]
        if not view.groups or hand.excuse(""):
            return super().draw_secrets(pane, hand)
        peek: Any = view.secrets[0][1]
        title = words(
            "peeked" if "rank" in peek else "hand", what="word.prize", value="word.cards", **peek
        )
        suits = [sorted([(int(name[1:]), name) for name, _ in view.groups[s]]) for s in SUITS]
        rows = ["  ".join([str(rank) for rank, _ in own]) for own in suits]
        rows = [row if len(row) < COLUMNS - 2 else row.replace("  ", " ") for row in rows]
        picked = SUITS.index(hand.picked[0]) if hand.picked else -1
        if hand.picked:
            keys[picked] = badge(picked + 1) + "→ " + hand.label()
        if max([len(text) for text in keys + [title] + ["  " + row for row in rows]]) > COLUMNS:
            return super().draw_secrets(pane, hand)
        pane.lines(0, [title], CENTRE)
        for suit, row in enumerate(rows):
            key, group, note = keys[suit], view.groups[SUITS[suit]], ""
            if suit == picked:
                note = (key[:2] + words("other")) * (len(group) > 1 and not hand.locked)
            elif group and not hand.locked:
                note = words("plays", value=group[0][0][1:])
            if len(key + note) < COLUMNS:
                key += " " * (COLUMNS - len(key + note)) + note
            pane.lines(8 + 16 * suit, [key, "  " + (row or words.get("line.none", ""))])
        if hand.picked:
            rank = hand.option()[0][1:]
            x = SMALL.width * (2 + (" " + rows[picked] + " ").index(" " + rank + " "))
            pane.fill(x - 2, 16 + 16 * picked, SMALL.width * len(rank) + 3, 8, INVERT)
        return 1
