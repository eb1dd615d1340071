"""Finds the most telling arrangement of a chip game's decision that fits one reader's pane.

What gives way, in order: the chips in the margins, the payouts, and the pictures of what is at
stake. If even the words do not fit, they are shown in turns.
"""

from facedown.draw.font import badge
from facedown.draw.pane import LEFT, Pane
from facedown.draw.pieces import draw_back, draw_card
from facedown.draw.wrap import pack, paginate
from facedown.drivers.pads import CLEAR
from facedown.rules.state import SEAT_NAMES, TABLE, A, B
from facedown.ui.blocks import Block, Lines, Seats, Things, draw_stacked
from facedown.ui.payouts import legend_lines, with_payouts, without_payouts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import State
    from facedown.ui.blocks import Thing
    from facedown.ui.hand import Hand
    from facedown.ui.layout import Layout
    from facedown.ui.scene import Scene


def shares_as_things(layout: "Layout", own: int, counts: "list[int]") -> "list[Thing]":
    """Each seat's share of an offer. Side-on, its side says whose it is."""
    names = (layout.words("you"), layout.they) if layout.face_to_face else ("", "")
    return [(names[0], counts[own]), (names[1], counts[1 - own])]


class Arrangement:
    def __init__(
        self, layout: "Layout", scene: "Scene", own: int, movers: "list[Hand]", moves: "list[str]"
    ) -> None:
        """For the reader who is seat `own`. `moves` are the open ones that it must show."""
        self.layout, self.scene, self.own, self.moves = layout, scene, own, moves
        self.movers, self.view, words = movers, movers[0].view, layout.words
        self.readers = [hand for hand in movers if hand.seat == own or not layout.face_to_face]
        self.hint = ""  # where to find the payouts, if the middle has no room even for that
        view, say = self.view, words.say
        self.roles = [words.get("role." + role, role) for role in view.roles] or ["", ""]
        self.questions = [words.get(view.questions[hand.seat], "") for hand in self.readers]
        if self.questions[:1] == self.questions[1:]:
            self.questions = self.questions[:1]
        elif len(self.questions) == 2:
            self.questions = [
                n + ": " + text for n, text in zip(SEAT_NAMES, self.questions) if text
            ]
        counts = {pile.seat: pile.count for pile in view.piles}
        self.things = shares_as_things(layout, own, [counts[A], counts[B]]) if A in counts else []
        self.things += [(say(pile.label), pile.count) for pile in view.piles if pile.seat == TABLE]
        for card in view.cards:
            if card.seat == TABLE:
                self.things.append((say(card.label), card.face and say(card.face)))
        has_pictures = view.piles or view.cards or view.moves
        self.notes = [say(line) for line in (view.counters if has_pictures else view.facts)]
        if layout.face_to_face and moves[1 - own]:
            self.notes.append(SEAT_NAMES[1 - own] + ": " + moves[1 - own])

    def draw(self, state: "State") -> bool:
        """Gives whether the margins are left for the chips."""
        layout, pane, readers = self.layout, self.scene.panes[self.own], self.readers
        middles = [layout.middle(pane, self.view.chips)]
        if not layout.face_to_face:
            middles.append(layout.middle(pane, self.view.chips, margins=False))
        elif len(self.things) == 1:
            middles[0] = self._lay_card_aside(middles[0])
        paying = with_payouts(state, readers, self.movers) if readers else []
        for pays, in_words in ((True, False), (False, False), (False, True)):
            for middle in middles:
                for keys in paying if pays else without_payouts(readers, middle):
                    if keys.width <= middle.width and self._try(middle, keys, in_words):
                        return middle is middles[0]
        self._write_in_turns(middles[-1])
        return len(middles) == 1

    def _lay_card_aside(self, middle: Pane) -> Pane:
        """In a half, a lone card with a short face goes without its caption, beside the rest."""
        face = self.things[0][1]
        if face is None:
            draw_back(middle, 1, 2, 12, 19)
        elif isinstance(face, str) and len(face) == 1:
            draw_card(middle, 1, 2, 12, 19, face)
        else:
            return middle
        self.things = []
        return middle.part(15, 0, middle.width - 15, middle.height)

    def _try(self, middle: Pane, keys: Block, in_words: bool) -> bool:
        """Draw `keys` under all the rest, if that fits."""
        layout, columns, is_half = self.layout, middle.columns, self.layout.face_to_face
        notes = self._in_words() if in_words else self.notes + self.questions
        blocks = [Lines(pack(notes, columns)), keys]
        if not (is_half or in_words) and any(self.roles + self.moves):
            blocks.insert(0, Seats(self.roles, self.moves))
        room = middle.height + is_half - sum([block.height for block in blocks])
        if room < 0 or blocks[0].width > middle.width:
            return False
        if self.things and not in_words:
            sizes = [Things(self.things, height) for height in (22, 17) if height + 4 <= room]
            sizes += [Things(self.things, 15)] if room >= 15 else []
            sizes = [things for things in sizes if things.width <= middle.width]
            if not sizes:
                return False
            blocks.insert(-2, sizes[0])
            room -= sizes[0].height
        if is_half and room > 8 and 0 < len(self.roles[self.own]) <= columns:
            blocks.insert(0, Lines([self.roles[self.own]]))
            room -= 8
        if self.readers and not keys.pays:
            self.hint = badge(CLEAR) + layout.words("payouts_hint")
            if room >= 8 + is_half and len(self.hint) <= columns:
                blocks.append(Lines([self.hint]))
                self.hint = ""
        blocks = [block for block in blocks if block.height]
        self._note_keys(middle, draw_stacked(middle, blocks)[blocks.index(keys)])
        return True

    def _note_keys(self, middle: Pane, top: int) -> None:
        top = min(top, middle.height - 8)
        keys = middle.part(0, top, middle.width, middle.height - top)
        keys.frame = self.layout.console.frame
        self.scene.keys.append(keys)

    def _in_words(self) -> "list[str]":
        facts = [self.layout.words.say(line) for line in self.view.facts]
        if any(pile.seat != TABLE for pile in self.view.piles):  # an offer's label is long
            names = [caption or SEAT_NAMES[seat] for seat, (caption, _) in zip((A, B), self.things)]
            facts = [
                "%s %s" % (name, thing[1]) for name, thing in zip(names, self.things)
            ] + self.notes
        seats = (A, B) if not self.layout.face_to_face else () if facts else (self.own,)
        roles = [SEAT_NAMES[seat] + ": " + self.roles[seat] for seat in seats if self.roles[seat]]
        return roles + facts + self.questions

    def _write_in_turns(self, middle: Pane) -> None:
        """The keys stay put, if they leave room for the rest to turn above them."""
        about = pack(self._in_words(), middle.columns)
        keys = legend_lines(self.readers, middle.columns)
        room = middle.rows - len(keys)
        if room > 0:
            pages = [page + [""] * (room - len(page)) + keys for page in paginate([about], room)]
        else:
            pages = paginate([about, keys], middle.rows)
        self.hint = badge(CLEAR) + self.layout.words("payouts_hint")
        self._note_keys(middle, 0)
        self.scene.write_pages(middle, pages, LEFT)
