"""What lies on the table in a chip game. It comes from the game's file, by way of its view."""

from facedown.draw.font import SMALL
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.rules.state import TABLE, A, B
from facedown.ui.blocks import Block, Cards, Facing, Grid, Lines, named, numbers
from facedown.ui.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from facedown.rules.state import Pile, Report, View
    from facedown.ui.blocks import Face
    from facedown.ui.console import Console
    from facedown.ui.felt import Felt
    from facedown.ui.hand import Hand
    from facedown.ui.scene import Scene


_ROUNDS_KEPT = 7  # as many as a page holds


class ChipLayout(Layout):
    def __init__(self, console: "Console", rules: "Any") -> None:
        super().__init__(console, rules)
        # The last rounds that are over: each one's number, and each seat's card and gain.
        self.rounds: list[tuple[int, list[str], list[int]]] = []
        self.played, self.gains = ["", ""], [0, 0]
        self.captions: list[str] = ["", ""]

    def observe(self, report: "Report") -> None:
        for seat, line in enumerate(report.played):
            self.gains[seat] += report.paid[seat]
            if line:
                self.played[seat] = self.words.say(line)
            if report.chosen[seat]:
                self.captions[seat] = self.caption(report.step, self.played[seat])
        if report.round_over:
            played = [named(*card) for card in zip(self.played, self.captions)]
            self.rounds = self.rounds[1 - _ROUNDS_KEPT :] + [(report.round, played, self.gains)]
            self.played, self.gains = ["", ""], [0, 0]

    def caption(self, step: str, label: str) -> str:
        """A bare number says what it is."""
        return (self.words.get("name." + step, "") or self.words("chose")) * label.isdigit()

    def standing(self, own: int, most: int = _ROUNDS_KEPT) -> "list[Block]":
        """The last rounds."""
        rows: list[Block] = []
        word, sides = self.words("round"), (own, 1 - own)
        for number, played, gains in self.rounds[-most:]:
            paid = ["%+d" % gains[seat] if played[seat] or gains[seat] else "" for seat in sides]
            if self.rules["rounds"] == 1:
                return [Facing(paid, self.words("gain"))]
            pair = [(played[seat] + " " + gain).strip(" ") for seat, gain in zip(sides, paid)]
            ways = (pair, word + " "), (pair, word[:1]), (paid, word + " ")
            fitting = [Facing(texts, name + str(number)) for texts, name in ways]
            rows += [row for row in fitting if row.width <= WIDTH][:1]
        return rows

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
