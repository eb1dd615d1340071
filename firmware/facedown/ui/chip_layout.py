"""The screens of every chip game. What they draw comes from the game's file, by way of its view."""

from facedown.draw.font import GRID, MEDIUM, SMALL, badge, largest_font
from facedown.draw.pane import CENTRE, LEFT, WIDTH, Pane
from facedown.draw.pieces import draw_back, draw_card
from facedown.draw.wrap import pack, paginate, wrap
from facedown.drivers.pads import CLEAR
from facedown.rules.state import SEAT_NAMES, TABLE, A, B
from facedown.ui.blocks import Block, Lines, Seats, Things, draw_stacked
from facedown.ui.layout import Layout
from facedown.ui.payouts import legend_lines, with_payouts, without_payouts
from facedown.ui.reading import prose_pages
from facedown.ui.showdown import Showdown, draw_face_down

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from facedown.rules.state import Line, Report, State, View
    from facedown.ui.blocks import Thing
    from facedown.ui.hand import Hand
    from facedown.ui.scene import Scene


class ChipLayout(Layout):
    def choosing(self, state: "State", hands: "list[Hand]") -> "Scene":
        scene, view, say = self.new_scene(), hands[A].view, self.words.say
        movers = [hand for hand in hands if hand.has_move]
        marks = self.marks([say(line) for hand in movers for _, line in hand.options])
        timed = len(movers) == 2 and self.console.settings["timer"]
        moves = ["", ""]
        for seat, line in view.moves:
            moves[seat] = say(line)
        for own, pane in enumerate(scene.panes):
            self.draw_totals(pane, own, view.chips)
            strip, theirs = self.strip(pane, view.chips), moves[1 - own]
            if self.face_to_face and 0 < len(theirs) < strip.columns and not timed:
                width = SMALL.width * len(theirs) + 3
                draw_card(strip, strip.width - width, 0, width, 8, theirs)
                theirs = ""
            else:
                self.draw_rounds(strip, own, view.round, marks, timed)
            readers = [hand for hand in movers if hand.seat == own or not self.face_to_face]
            notes = [say(line) for line in view.counters]
            if not (notes or view.piles or view.cards or view.moves):
                notes = [say(line) for line in view.facts]
            if self.face_to_face and theirs:
                notes.append(SEAT_NAMES[1 - own] + ": " + theirs)
            middle = _Middle(self, view, own, notes, moves, readers)
            if middle.draw(scene, pane, with_payouts(state, readers, movers) if readers else ()):
                self._draw_margins(pane, own, view)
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

    def draw_open_pick(self, hand: "Hand") -> None:
        """The card is held up over the table. An offer has its two piles under it."""
        label, shares_of = hand.label(), hand.view.shares
        shares = shares_of(hand.option()[0]) if shares_of and hand.is_playable() else None
        for own, pane in enumerate(self.console.readers):
            middle = self.middle(pane, hand.view.chips, self.face_to_face)
            middle.clear()
            below: Block = Lines([])
            if shares:
                counts = [shares[seat != hand.seat] for seat in (A, B)]
                below = Things(self.split(own, counts), 15 if self.face_to_face else 21)
            elif not self.face_to_face and not hand.forced:
                below = Lines([(badge(CLEAR) + self.words("take_back"))[: middle.columns]])
            height = min(21, middle.height - below.height - 1)
            if height >= 8:
                _draw_label(middle, 1 + (middle.height - below.height - height) // 3, height, label)
            below.draw(middle, middle.height - below.height - (height < 8) * 3)

    def split(self, own: int, counts: "list[int]") -> "list[Thing]":
        """Each seat's share of an offer, with that of seat `own` first."""
        names = (self.words("you"), self.words("they")) if self.face_to_face else ("", "")
        return [(names[0], counts[own]), (names[1], counts[1 - own])]

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        say, secrets = self.words.say, hand.view.secrets
        excuse = hand.excuse("line.lacking")
        pick = say(excuse) if excuse else "→ " + hand.label() if hand.picked else ""
        keys = {"own." + option[0]: badge(key) for key, option in hand.keyed}
        said = [keys.get(line[0], "") + say(line) for line in secrets] + [pick]
        # A secret is broken where its text says only if it does not fit on one line.
        said = [text.replace("\n", " ") if len(text) <= pane.columns else text for text in said]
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
        if hand.picked and len(pages) > 1:
            # The pick gets a page of its own, under the cards that its key stands for.
            group = [b for b, line in zip(blocks, secrets) if line[0] == "own." + hand.picked[0]]
            pages = paginate(blocks[:-1], pane.rows) + paginate(group + blocks[-1:], pane.rows)
        pane.lines(0, pages[hand.page % len(pages)])
        return len(pages)

    def face_down(self, view: "View") -> "Scene":
        scene = self.new_scene()
        for own, pane in enumerate(scene.panes):
            draw_face_down(self, pane, own, view)
        return scene

    def reveal(self, report: "Report", notes: "list[Line]") -> "Scene":
        return Showdown(self, report, notes).scene

    def news(self, report: "Report") -> "list[Scene]":
        """Cards that are dealt face up, or who has which role."""
        scene, say = self.new_scene(), self.words.say
        if not report.cards and report.step != "roles":
            rows = scene.panes[0].rows - 1
            pages = prose_pages([say(note) for note in report.notes], rows)
            scenes = [self.new_scene() for _ in pages]
            for scene, page in zip(scenes, pages):
                for pane in scene.panes:
                    pane.lines(0, page.split("\n"))
            return scenes
        faces = [say(card.face) for card in report.cards if card.turned and card.face]
        for own, pane in enumerate(scene.panes):
            self.draw_totals(pane, own, report.chips)
            self.draw_chips(pane, own, report.chips)
            middle = self.middle(pane, report.chips)
            lines = [part for note in report.notes for part in wrap(say(note), middle.columns)]
            if len(faces) == 1 and 8 * len(lines) + 23 <= middle.height:
                _draw_label(middle, 2, 21, faces[0])
                middle = middle.part(0, 23, middle.width, middle.height - 23)
            if (
                12 * len(lines) <= middle.height
                and MEDIUM.width * max(map(len, lines)) <= middle.width
            ):
                for row, line in enumerate(lines):
                    y = (middle.height - 12 * len(lines)) // 2 + 12 * row + 2
                    middle.text(middle.width // 2, y, line, CENTRE, MEDIUM)
            else:
                scene.write(middle, lines)
        return [scene]


class _Middle:
    """Finds the most telling arrangement of a decision that fits one reader's pane."""

    def __init__(
        self,
        layout: ChipLayout,
        view: "View",
        own: int,
        notes: "list[str]",
        moves: "list[str]",
        readers: "list[Hand]",
    ) -> None:
        self.layout, self.view, self.own, self.readers = layout, view, own, readers
        words = layout.words
        self.roles = [words.say(("role." + role, {})) for role in view.roles] or ["", ""]
        self.moves = moves
        self.questions: list[str] = []
        for hand in readers:
            question = words.get(view.questions[hand.seat], "")
            self.questions += [question] if question and question not in self.questions else []
        self.notes = notes + self.questions
        counts = {pile.seat: pile.count for pile in view.piles}
        self.things = layout.split(own, [counts[A], counts[B]]) if A in counts else []
        self.things += [(words.say(p.label), p.count) for p in view.piles if p.seat == TABLE]
        for card in view.cards:
            if card.seat == TABLE:
                self.things.append((words.say(card.label), card.face and words.say(card.face)))

    def draw(self, scene: "Scene", pane: Pane, tables: "Iterator[Block] | tuple[()]") -> bool:
        """Gives whether the margins are left for the chips."""
        layout, paying = self.layout, list(tables)
        margins = (True,) if layout.face_to_face else (True, False)
        # In a half, a lone card has no caption and lies beside the rest.
        lone = self.things[0][1] if layout.face_to_face and len(self.things) == 1 else 0
        beside = 0
        if lone is None or (isinstance(lone, str) and len(lone) == 1):
            x, beside, self.things = layout.middle(pane, self.view.chips).x + 1, 15, []
            if lone:
                draw_card(pane, x, 2, 12, 19, lone)
            else:
                draw_back(pane, x, 2, 12, 19)
        for drawn, pays in ((True, True), (True, False), (False, False)):
            for has_margins in margins:
                middle = layout.middle(pane, self.view.chips, has_margins)
                middle = middle.part(beside, 0, middle.width - beside, middle.height)
                ways = paying if pays else self._legends(middle)
                for keys in ways:
                    if keys.width <= middle.width and self._try(scene, middle, keys, drawn):
                        return has_margins
        self._write_in_turns(scene, middle)
        return has_margins

    def _legends(self, middle: Pane) -> "Iterator[Block] | list[Block]":
        return (
            without_payouts(self.readers, middle.columns, middle.rows)
            if self.readers
            else [Lines([])]
        )

    def _try(self, scene: "Scene", middle: Pane, keys: Block, drawn: bool) -> bool:
        """Draw `keys` under all the rest, if that fits. Things are `drawn`, or else in words."""
        layout, columns = self.layout, middle.columns
        notes = self.notes if drawn else self._in_words()
        blocks = [Lines(pack(notes, columns)), keys]
        if not layout.face_to_face and drawn and (any(self.roles) or any(self.moves)):
            blocks.insert(0, Seats(self.roles, self.moves))
        room = middle.height + layout.face_to_face - sum([block.height for block in blocks])
        if room < 0 or blocks[0].width > middle.width:
            return False
        if drawn and self.things:
            for height in (22, 17, 15):
                things = Things(self.things, height)
                if height <= room and things.width <= middle.width:
                    break
            else:
                return False
            blocks.insert(-2, things)
            room -= height
        if layout.face_to_face and room >= 8 and 0 < len(self.roles[self.own]) <= columns:
            blocks.insert(0, Lines([self.roles[self.own]]))
            room -= 8
        if self.readers and not keys.pays:
            hint = badge(CLEAR) + layout.words("payouts")
            if room >= 8 and len(hint) <= columns:
                blocks.append(Lines([hint]))
            else:
                scene.hint = badge(CLEAR) + GRID
        draw_stacked(middle, [block for block in blocks if block.height])
        return True

    def _in_words(self) -> "list[str]":
        say, seats = self.layout.words.say, [self.own] if self.layout.face_to_face else [A, B]
        roles = [SEAT_NAMES[seat] + ": " + self.roles[seat] for seat in seats if self.roles[seat]]
        if self.layout.face_to_face and self.view.facts:
            roles = []
        return roles + [say(line) for line in self.view.facts] + self.questions

    def _write_in_turns(self, scene: "Scene", middle: Pane) -> None:
        """The keys stay put, if they leave room for the rest to turn above them."""
        about, keys = (
            pack(self._in_words(), middle.columns),
            legend_lines(self.readers, middle.columns),
        )
        room = middle.rows - len(keys)
        pages = paginate([about, keys], middle.rows)
        if room > 0:
            pages = [page + [""] * (room - len(page)) + keys for page in paginate([about], room)]
        scene.hint = badge(CLEAR) + GRID
        scene.write_pages(middle, pages, LEFT)


def _draw_label(pane: Pane, y: int, height: int, label: str) -> None:
    """A card in the middle of `pane`, as wide as its label needs."""
    if len(label) >= pane.columns:
        label = label[: pane.columns - 3] + ".."
    font = largest_font(label, pane.width - 2) if height >= 15 else SMALL
    width = min(pane.width, max(17, font.width * len(label) + 7))
    draw_card(pane, (pane.width - width) // 2, y, width, height, label)
