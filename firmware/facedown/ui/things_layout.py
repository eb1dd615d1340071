"""A chip game with things on its table: piles, dealt cards, open moves or roles.

They come from the game's file, by way of its view.
"""

from facedown.draw.font import SMALL
from facedown.draw.pane import CENTRE, Pane
from facedown.rules.state import TABLE, A, B
from facedown.ui.blocks import Block, Cards, Facing, Grid, Lines, named, numbers
from facedown.ui.chip_layout import ChipLayout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from facedown.rules.state import Pile, Report, View
    from facedown.ui.blocks import Face
    from facedown.ui.felt import Felt
    from facedown.ui.hand import Hand
    from facedown.ui.scene import Scene


class ThingsLayout(ChipLayout):
    def table(self, felt: "Felt", view: "View") -> "Iterator[tuple[list[Block], list[str]]]":
        say = self.words.say
        things: list[tuple[str, int | str | None]] = [
            (say(pile.label), pile.count) for pile in view.piles if pile.seat == TABLE
        ]
        for card in view.cards:
            if card.seat == TABLE:
                things.append((say(card.label), card.face and say(card.face)))
        listed = ["%s: %s" % thing for thing in things if thing[1] is not None]
        said = [say(line) for line in view.counters]
        faces: list[Face] = [("", ""), ("", "")]
        for seat, line in view.moves:
            faces[seat] = say(line), self.captions[seat]
        moves = [name + ": " + named(*face) for name, face in zip(felt.names, faces) if face[0]]
        shares = [pile.count for pile in view.piles if pile.seat != TABLE]
        split: list[list[Block]] = [
            [numbers(felt.sides(shares), self.words("split"), "%+d", large)] if shares else []
            for large in (True, False)
        ]
        played: list[Block] = [Cards(list(felt.sides(faces)), 8)] if moves else []
        if things:
            from facedown.ui.things import Things

            split[0].append(Things(things))
        yield played + split[0], said
        if things and moves or shares:
            yield played + split[1], listed + said
        if shares:
            moves += ["%s %+d" % own for own in zip(felt.names, shares)]
        if things or moves:
            yield [], listed + moves + said

    def keys(self, readers: "list[Hand]", movers: "list[Hand]") -> "Iterator[Block]":
        """An offer's labels are too long for a half, and its numbers will do."""
        hand = movers[0]
        if readers and hand.view.shares and self.console.face_to_face and hand.payouts:
            shares = zip(*[hand.view.shares(option[0]) for _, option in hand.keyed])
            names = self.words("you"), self.words("they")
            rows = [[name] + ["%+d" % n for n in own] for name, own in zip(names, shares)]
            yield Grid(rows, SMALL, [""] + [key[:2] for key in hand.legend()])
        yield from super().keys(readers, movers)

    def shown(self, felt: "Felt", report: "Report") -> "tuple[list[Face], list[Block], list[str]]":
        say, dealt, held = self.words.say, [], ["", ""]
        rows: list[Block] = []
        extras = [self._story_of(pile, report) for pile in report.piles if pile.seat == TABLE]
        for card in report.cards:
            face = card.face and say(card.face)
            if card.seat == TABLE:
                dealt.append((face, ""))
                extras.append("%s: %s" % (say(card.label), face or "?"))
            elif face:
                held[card.seat] = (held[card.seat] + " " + face).strip(" ")
        if any(held):
            rows.append(Facing(felt.sides(held), self.words.get("word.card", "")))
        # A dealt card that is face up is never left to speak for itself.
        if any(face for face, _ in dealt):
            return dealt[:2], rows + [Lines(extras[-len(dealt) :])], extras[: -len(dealt)]
        return dealt[:2], rows, ["  ".join(extras)] if extras else []

    def _story_of(self, pile: "Pile", report: "Report") -> str:
        """Its name, and the sum that made it what it is or was: `Pot 2+3+3`, `Large 4+2`."""
        parts = [pile.count] + [count for _, to, count in report.transfers if to == pile.name]
        gone = [(to, count) for source, to, count in report.transfers if source == pile.name]
        left = sum(parts) - sum([count for _, count in gone])
        if not any(parts) or (gone and (left or gone[0][0] not in (A, B))):
            return "%s %d" % (self.words.say(pile.label), left)
        return self.words.say(pile.label) + " " + "+".join([str(part) for part in parts if part])

    def news(self, report: "Report") -> "Scene":
        """Cards that are dealt face up, or who has which role."""
        say = self.words.say
        faces = [(say(c.face), say(c.label)) for c in report.cards if c.turned and c.face]
        said = [say(note) for note in report.notes]
        for felt in self.felts(report.chips):
            ways: list[list[Block]] = [[Lines(said)]]
            if report.step == "roles":
                roles = felt.sides([(say((str(report.notes[0][1][s]), {})), "") for s in "ab"])
                cards: list[Block] = [Cards(list(roles), 16)]
                ways = [cards + ways[0]] * (not felt.is_half) + [cards]
            elif len(faces) == 1:
                ways.insert(0, [Lines([faces[0][1]]), Cards([(faces[0][0], "")], 16)])
            if not felt.lay(ways):
                felt.lay_in_turns([], "\n".join(said), [])
            felt.draw(self.title(report.round))
        return felt.scene

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        """One card is drawn as one, under its name."""
        say, secrets = self.words.say, hand.view.secrets
        label = hand.label() if hand.picked else ""
        pick = label and "→ " + named(label, self.caption(hand.view.step, label))
        if len(secrets) == 1:
            key, values = secrets[0]
            name, face = say((key, {"value": ""})), say((str(values["value"]), {}))
            card, top = Cards([(face, "")], 22), (pane.height - 40) // 2
            if max(len(name), len(pick)) <= pane.columns and card.fit(pane.width) == card.height:
                pane.lines(top, [name, "", "", "", pick], CENTRE)
                card.draw(pane.part(0, top + 9, pane.width, card.height))
                return 1
        return super().draw_secrets(pane, hand)
