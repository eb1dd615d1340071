"""The screens of every chip game. What they draw comes from the game's file, by way of its view."""

from facedown.draw.font import SMALL, largest_font
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.pieces import draw_back, draw_card
from facedown.draw.wrap import paginate, wrap
from facedown.rules.state import TABLE, A, B
from facedown.ui.arrangement import Arrangement, shares_as_things
from facedown.ui.blocks import Things
from facedown.ui.layout import Layout
from facedown.ui.showdown import face_down_scene, showdown_scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import Line, Report, State, View
    from facedown.ui.hand import Hand
    from facedown.ui.scene import Scene


class ChipLayout(Layout):
    def choosing(self, state: "State", hands: "list[Hand]") -> "Scene":
        scene, view, say = self.new_scene(), hands[A].view, self.words.say
        movers = [hands[seat] for seat in state.movers()]
        marks = self.marks([say(line) for hand in movers for _, line in hand.options])
        timed = len(movers) == 2 and self.console.settings["timer"]
        for own, pane in enumerate(scene.panes):
            moves = ["", ""]
            for seat, line in view.moves:
                moves[seat] = say(line)
            self.draw_totals(pane, own, view.chips)
            strip, theirs = self.strip(pane, view.chips), moves[1 - own]
            # What the other has just played matters more than earlier rounds do.
            shows_move = self.face_to_face and 0 < len(theirs) < strip.columns and not timed
            if shows_move:
                width, moves[1 - own] = SMALL.width * len(theirs) + 3, ""
                draw_card(strip, strip.width - width, 0, width, 8, theirs)
            arrangement = Arrangement(self, scene, own, movers, moves)
            if arrangement.draw(state):
                self._draw_margins(pane, own, view)
            if not shows_move:
                self.draw_rounds(strip, own, view.round, marks, timed, arrangement.hint)
        return scene

    def _draw_margins(self, pane: Pane, own: int, view: "View") -> None:
        held = [card for card in view.cards if card.seat != TABLE and not self.face_to_face]
        for card in held:
            x = card.seat * (WIDTH - 11)
            if card.face:
                draw_card(pane, x, 15, 11, 13, self.words.say(card.face)[:1])
            else:
                draw_back(pane, x, 15, 11, 13)
        self.draw_chips(pane, own, view.chips, 25 if held else 40)

    def draw_open_pick(self, scene: "Scene", hand: "Hand") -> None:
        """The card is held up over the keys. An offer has its two piles under it."""
        label, shares_of = hand.label(), hand.view.shares
        shares = shares_of(hand.option()[0]) if shares_of and hand.is_playable() else None
        for own, pane in enumerate(scene.keys):
            if shares and pane.height < 23:
                pane = self.middle(self.console.readers[own], hand.view.chips)
            pane.clear()
            room = pane.height - 1
            if shares:
                counts = [shares[seat != hand.seat] for seat in (A, B)]
                Things(shares_as_things(self, own, counts), 15).draw(pane, pane.height - 16)
                room -= 17
            if room >= 7:
                height = max(8, min(19, room))
                _draw_label(pane, (room + 1 - height) // 2, height, label)

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        say, secrets = self.words.say, hand.view.secrets
        pick = "→ " + hand.label() if hand.picked else ""
        said = hand.said + [pick]
        blocks = [wrap(text, pane.columns) for text in said]
        lines = [line for block in blocks for line in block]
        # One card, or else the pick, is drawn as a card if there is room.
        face = secrets[0][1].get("value") if len(secrets) == 1 else None
        label = say((str(face), {})) if face else "" if secrets else pick[2:]
        if label and len(label) < pane.columns and 8 * len(lines) + 23 <= pane.height:
            top = (pane.height - 8 * len(lines) - 23) // 2
            _draw_label(pane, top, 21, label)
            pane.lines(top + 23, lines, CENTRE)
            return 1
        if label and len(label) <= 2 and len(lines) <= pane.rows and pane.width == WIDTH:
            draw_card(pane, WIDTH - 21, 2, 21, 20, label)
            pane = pane.part(0, 4, WIDTH - 23, pane.height)
            blocks = [wrap(text, pane.columns) for text in said]
        pages = paginate(blocks, pane.rows)
        pane.lines(0, pages[hand.page % len(pages)])
        return len(pages)

    def face_down(self, view: "View") -> "Scene":
        return face_down_scene(self, view)

    def reveal(self, report: "Report", notes: "list[Line]") -> "Scene":
        return showdown_scene(self, report, notes)

    def news(self, report: "Report") -> "list[Scene]":
        """Cards that are dealt face up, or who has which role."""
        scene, say = self.new_scene(), self.words.say
        faces = [say(card.face) for card in report.cards if card.turned and card.face]
        if report.step == "roles":
            faces = [say((str(report.notes[0][1][seat]), {})) for seat in "ab"]
        for own, pane in enumerate(scene.panes):
            self.draw_totals(pane, own, report.chips)
            self.draw_chips(pane, own, report.chips)
            middle = self.middle(pane, report.chips)
            lines = [part for note in report.notes for part in wrap(say(note), middle.columns)]
            if 0 < len(faces) <= 2 and 8 * len(lines) + 23 <= middle.height:
                width = middle.width // len(faces)
                for place, face in enumerate(faces):
                    _draw_label(middle.part(place * width + 1, 0, width - 2, 21), 0, 21, face)
                middle = middle.part(0, 23, middle.width, middle.height - 23)
            scene.write(middle, lines)
        return [scene]


def _draw_label(pane: Pane, y: int, height: int, label: str) -> None:
    """A card in the middle of `pane`, as wide as its label needs."""
    if SMALL.width * len(label) + 1 > pane.width:
        label = label[: pane.columns - 3] + ".."
    font = largest_font(label, pane.width - 2) if height >= 15 else SMALL
    width = min(pane.width, max(17, font.width * len(label) + 7))
    draw_card(pane, (pane.width - width) // 2, y, width, height, label)
