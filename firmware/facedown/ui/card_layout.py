"""The screens of Trilemma.

Scripts that were written for release d02b262 turn pages by pressing the lock key. Between two
people a spare press only asks for a look, which the next number calls off, so pages can be saved.
Against a bot it would open the look at once. So a lone player gets the pages that the release had.
"""

from facedown.draw.font import COLUMNS, MEDIUM, SMALL, badge
from facedown.draw.pane import CENTRE, INVERT, LEFT, RIGHT, WIDTH, Pane
from facedown.draw.pieces import draw_back
from facedown.draw.wrap import pack, paginate, wrap
from facedown.rules.state import BOTH, SEAT_NAMES, A, B
from facedown.trilemma.cards import KEEP, SUITS, payout_rank
from facedown.ui.card_hand import draw_hand, write_hand
from facedown.ui.card_pieces import (
    SUIT_SPRITES,
    draw_prize,
    draw_prizes,
    draw_won,
    prize_places,
)
from facedown.ui.card_reveal import draw_lower_rows, draw_on_table, draw_top_row, reveal_scene
from facedown.ui.card_tables import draw_points
from facedown.ui.layout import Layout, total_type
from facedown.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from facedown.rules.state import Line, Pair, View
    from facedown.trilemma.cards import TrilemmaRules
    from facedown.ui.console import Console
    from facedown.ui.hand import Hand

_MOST_CARDS_OFFERED = 5


def _pages(paragraphs: "list[str]", rows: int) -> "list[list[str]]":
    """Paragraphs are set apart, unless closing them up saves a page. Scripts count these pages."""
    blocks = [wrap(text, COLUMNS) for text in paragraphs]
    height = sum(map(len, blocks))
    return paginate(blocks, rows, rows > 3 and not height <= rows < height + len(blocks) - 1)


class CardLayout(Layout):
    def __init__(self, console: "Console", rules: "TrilemmaRules", is_alone: bool) -> None:
        super().__init__(console, rules["rounds"], None)
        self.rules = rules
        self.is_alone = is_alone
        self.suits_played: tuple[list[int], ...] = [], []
        self.prizes: Sequence[int] = ()  # as they were last dealt
        self.won: Sequence[Sequence[int]] = (), ()
        self.offered: list[dict[str, Pane]] = []  # for each reader, the cards of an open choice

    def observe(self, report: "Any") -> None:
        if report.actor == BOTH:
            for played, suit in zip(self.suits_played, report.chosen):
                played.append(SUITS.index(suit))
        self.prizes, self.won = report.prizes_after, report.won

    def choosing(self, state: object, hands: "list[Hand]") -> "Scene":
        scene, view = self.new_scene(), hands[A].view
        self.offered = []
        for own, pane in enumerate(scene.panes):
            if self.face_to_face:
                font = total_type(view.chips)[0]
                pane.text(0, 1, str(view.chips[own]), LEFT, font)
                pane.text(WIDTH, 1, str(view.chips[1 - own]), RIGHT, font)
                status = self.console.sides[own].part(0, 23, 50, 8)
                scene.statuses = (scene.statuses or []) + [status]
            else:
                self.draw_totals(pane, own, view.chips)
            if view.step == "first":
                self._draw_first(scene, pane, own, view)
            elif view.step == "second":
                self._draw_second(scene, pane, own, view)
            else:
                self._draw_open(scene, pane, own, hands[view.actor])
        return scene

    def _draw_surroundings(self, pane: Pane, own: int, view: "View", margin: Pane) -> None:
        """The round and the timer. Side-on, also the suits played, and the piles in `margin`."""
        timed = view.actor == BOTH and self.console.settings["timer"]
        if self.face_to_face:
            strip = pane.part(52, 23, 30, 8)
        else:
            strip = self.strip(pane, view.chips)
            room = strip.width - 20 - 28 * bool(timed)
            used = self._draw_suits(strip.part(0, 0, room, 7), A)
            self._draw_suits(strip.part(0, 8, room, 7), B)
            strip = strip.part(used, 0, strip.width - used, strip.height)
            draw_won(margin, view.won[A])
            margin.x = WIDTH - margin.width
            draw_won(margin, view.won[B], True)
        is_opening = not self.suits_played[A] and view.step == "first"
        question = self.words.get("step.first", "") if is_opening else ""
        self.draw_rounds(strip, own, view.round, {}, timed, question)

    def _draw_suits(self, row: Pane, seat: int) -> int:
        """A seat's latest suits, two to a round, after its name. Gives the width that they take."""
        played = self.suits_played[seat]
        first = max(0, (len(played) + 1) // 2 - (row.width - 6) // 19) * 2
        for place, suit in enumerate(played[first:]):
            row.sprite(7 + place // 2 * 19 + place % 2 * 8, 0, SUIT_SPRITES[suit])
        if played:
            row.text(0, 0, SEAT_NAMES[seat])
        return 6 + (len(played) - first + 1) // 2 * 19 if played else 0

    def _draw_first(self, scene: "Scene", pane: Pane, own: int, view: "View") -> None:
        self._draw_surroundings(pane, own, view, pane.part(0, 16, 13, 38))
        if self.face_to_face:
            rows, heads = pane.part(17, 0, 94, 23), pane.part(17, 24, 94, 7)
            draw_points(rows, heads, self.rules, (own,), self.words)
            return
        rows, heads = pane.part(15, 28, 99, 26), pane.part(15, 19, 99, 7)
        heads.text(0, 1, self.words("against")[:9])
        draw_points(rows, heads, self.rules, (A, B), self.words)

    def _draw_second(self, scene: "Scene", pane: Pane, own: int, view: "View") -> None:
        self._draw_surroundings(pane, own, view, pane.part(0, 16, 25, 28))
        if self.face_to_face:
            draw_prizes(pane.part(22, 1, 65, 21), self.prizes, self.rules["worth"])
            draw_won(pane.part(WIDTH - 37, 20, 37, 10), view.won[own])
            return
        draw_prizes(pane.part(26, 16, 76, 32), self.prizes, self.rules["worth"])
        names = [self.words.get("choice." + suit, "") for suit in SUITS]
        if len("".join(names)) <= COLUMNS:
            gap = (WIDTH + 1 - SMALL.width * len("".join(names))) // 2
            x = max(0, gap - 12)
            for name in names:
                pane.text(x, 49, name)
                x += SMALL.width * len(name) + min(gap, 12)
        else:
            legend = [badge(key) + name for key, name in enumerate(names, 1)]
            scene.write(pane.part(0, 48, WIDTH, 8), pack(legend, COLUMNS, " "))

    def _draw_open(self, scene: "Scene", pane: Pane, own: int, hand: "Hand") -> None:
        """A steal or a swap, as cards above their keys. Scenarios, or too many cards, in words."""
        view, say = hand.view, self.words.say
        question = say(view.facts[0])
        if self.face_to_face:
            middle, line = pane.part(19, 1, WIDTH - 38, 21), pane.part(52, 23, WIDTH - 52, 8)
        else:
            self._draw_surroundings(pane, own, view, pane.part(0, 16, 13, 38))
            middle, line = pane.part(14, 24, 100, 31), pane.part(14, 15, 100, 8)
        scene.write(line, wrap(question, line.columns))
        scene.keys.append(middle.part(0, 0, middle.width, middle.height))
        scene.keys[-1].frame = self.console.frame
        self.offered.append({})
        if view.step == "scenario" or len(hand.options) > _MOST_CARDS_OFFERED:
            legend = pack([key + label for key, label in hand.legend()], middle.columns, " ")
            scene.write(middle.part(0, -1, middle.width, middle.height + 2), legend, LEFT)
            return
        count = len(hand.keyed)
        row = middle.part(0, 0, middle.width, middle.height - 8)
        cards = prize_places(row, min(21, row.width // count - 1), count)
        for card, (key, (name, label)) in zip(cards, hand.keyed):
            card.text(card.width // 2, card.height + 1, badge(key), CENTRE)
            if name == KEEP:
                lines = wrap(say(label), 4)[: card.height // 7]
                for at, text in enumerate(lines):
                    y = (card.height - 7 * len(lines)) // 2 + 7 * at
                    card.text(card.width // 2, y, text, CENTRE)
            else:
                rank = payout_rank(name)
                draw_prize(card, rank, self.rules["worth"][rank - 1] * (card.height >= 23))
            card.frame = self.console.frame
            self.offered[-1][name] = card

    def draw_open_pick(self, scene: "Scene", hand: "Hand") -> None:
        for cards, middle in zip(self.offered, scene.keys):
            if cards:
                card = cards[hand.option()[0]]
                card.fill(1, 1, card.width - 2, card.height - 2, INVERT)
            else:
                middle.clear()
                middle.lines(2, wrap("→ " + hand.label(), middle.columns)[:2], CENTRE)

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        may_save_pages = self.console.private or not self.is_alone
        return 1 if may_save_pages and draw_hand(pane, hand) else write_hand(pane, hand)

    def face_down(self, view: "View") -> "Scene":
        scene = self.new_scene()
        for own, pane in enumerate(scene.panes):
            for card in draw_top_row(pane, own, view.chips):
                draw_back(card, 0, 0, card.width, card.height)
            draw_lower_rows(pane, own, view.won)
            draw_on_table(pane, self.prizes)
        return scene

    def reveal(self, report: "Any", notes: "list[Line]") -> "Scene":
        """Between two people side-on, the first cards are shown with the prizes that follow."""
        deals = report.step == "first" and not self.face_to_face and not self.is_alone
        scene = reveal_scene(self, report, notes, self.prizes if deals else ())
        scene.shows_next = deals
        return scene

    def news(self, report: "Any") -> "list[Scene]":
        """A scenario. The prizes are on the screen on which they are played for."""
        if report.step == "payout" and not self.is_alone:
            return []
        scenes: list[Scene] = []
        ground, rows = self.new_scene().frame, 3 if self.face_to_face else 7
        for note in report.notes:
            paragraphs = self.words.say(note).split("\n")
            pages = _pages(paragraphs, rows)
            if note[0] == "line.meanings" and len(paragraphs) == len(SUITS):
                keyed = _pages([badge(key) + text for key, text in enumerate(paragraphs, 1)], rows)
                pages = keyed if len(keyed) == len(pages) else pages
            for page in pages:
                if not scenes and report.step == "scenario" and rows > 3:  # it has a title
                    scenes.append(self.new_scene())
                    scenes[0].panes[0].lines(0, page)
                    scenes[0].panes[0].fill(0, 0, WIDTH, 8, INVERT)
                    continue
                scenes.append(Scene(self.face_to_face, ground))
                for pane in scenes[-1].panes:
                    scenes[-1].write_later(pane, [page], LEFT)
        scenes[-1].shows_next = report.step == "scenario" and not self.is_alone
        return scenes

    def ending(
        self, view: "View", lines: "list[str]", series: "Pair | None", keys: "list[str]"
    ) -> "Scene":
        scene = super().ending(view, lines, series, keys)
        for own, pane in enumerate(scene.panes if self.face_to_face else ()):
            middle = self.middle(pane, view.chips)
            for row, seat in enumerate((own, 1 - own)):
                self._draw_suits(middle.part(0, 8 * row, middle.width, 7), seat)
        return scene

    def draw_score(self, row: Pane, seat: int, chips: "Pair", marks: object, in_all: str) -> None:
        """A seat's suits over its prizes and its points, beside its total."""
        font, width = total_type(chips)
        pile = self.won[seat]
        points = chips[seat] - sum([self.rules["worth"][rank - 1] for rank in pile])
        self._draw_suits(row.part(0, 1, WIDTH - max(width, 18) - 2, 7), seat)
        row.text(WIDTH, 1, str(chips[seat]), RIGHT, font)
        row.text(WIDTH, 16, in_all[-9:], RIGHT)
        gain = "%+d" % points
        row.text(7, 11, gain, LEFT, MEDIUM)
        left = 10 + MEDIUM.width * len(gain)
        draw_won(row.part(left, 11, WIDTH - left - (46 if in_all else 20), 10), pile)
