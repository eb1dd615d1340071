"""A chip game's reveal: the cards turn, then the dealer's, and then the chips travel.

Side-on:    [  A's card  ][  B's card  ]      Face to face:    5 [own][theirs] 2
            5 ≡       piles        ≡ 2                         ≡     piles     ≡
            +3      their names     +0        When the chips are at rest, the lower
            why                    why        row gives way to the payout and why.
"""

from facedown.draw.font import LARGE, MEDIUM, SMALL
from facedown.draw.glyphs import CHIP
from facedown.draw.pane import CENTRE, DARK, INVERT, LEFT, RIGHT, WIDTH, Pane
from facedown.draw.pieces import MOST_CHIPS, draw_back, draw_card, draw_pile, pile_width
from facedown.draw.wrap import pack, wrap
from facedown.drivers.signals import CHIP_LANDS, REVEAL, TURN
from facedown.rules.state import BOTH, SEAT_NAMES, TABLE, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.drivers.signals import Pattern
    from facedown.rules.state import Card, Flow, Line, Pair, Pile, Report, View
    from facedown.ui.layout import Layout

    Place = int | str | None
    # A card's label, or None if it is face down; and when it turns up.
    Face = tuple[str | None, int]

# When a card turns.
_NEVER, _WITH_PLAYERS, _WITH_DEALER = 0, 1, 2
# The width of a turning card in each frame, in eighths. Its face shows from the narrowest on.
_TURN = (7, 5, 3, 1, 3, 5, 7, 8)
_PAUSE_FRAMES = 7
_FLIGHT_FRAMES, _FRAMES_APART, _MOST_IN_FLIGHT = 9, 3, 5


class _Felt:
    """Where the cards and chips lie for one reader, who is seat `own`."""

    def __init__(
        self,
        layout: "Layout",
        own: int,
        faces: "list[Face]",
        most: "dict[Place, int]",
        piles: "Sequence[Pile]",
    ) -> None:
        """`faces` are in seat order. `most` has the largest count of each seat and pile."""
        self.own, self.face_to_face = own, layout.face_to_face
        self.faces = faces[::-1] if own else faces
        digits = max(len(str(most[A])), len(str(most[B])))
        self.font = LARGE if digits <= 3 else MEDIUM if digits <= 5 else SMALL
        self.total_width = self.font.width * digits + 1 + self.face_to_face
        # The top and the height of the row of cards, and of the row of chips.
        self.top, self.height, self.band, self.band_height = (
            (1, 17, 19, 12) if self.face_to_face else (0, 19, 21, 14)
        )
        self._place_cards(self.total_width * self.face_to_face)
        self._place_chips(most, piles)

    def _place_cards(self, margin: int) -> None:
        """Dealt cards get what they need. Face to face, the other's card comes next."""
        needs = [max(13, LARGE.width * len(label or "") + 3) for label, _ in self.faces]
        count = len(needs)
        room = WIDTH - 2 * margin - 2 * (count - 1) + self.face_to_face * (count - 1)
        widths = [min(need, room // count) for need in needs]
        spare = room - sum(widths[1:-1])
        widths[-1] = spare // 2
        if self.face_to_face:
            least = [min(SMALL.width * len(label or ""), 50) + 3 for label, _ in self.faces]
            if widths[-1] < needs[-1] <= spare - least[0]:
                widths[-1] = needs[-1]
            elif spare - widths[-1] < needs[0] <= spare - least[-1] and needs[-1] > widths[-1]:
                widths[-1] = spare - needs[0]
        widths[0] = spare - widths[-1]
        self.cards = []
        for width in widths:
            self.cards.append((margin, width))
            margin += width + 2 - self.face_to_face

    def _place_chips(self, most: "dict[Place, int]", piles: "Sequence[Pile]") -> None:
        """Each place has a left edge and a width. The piles lie in the middle, if they fit."""
        beside = 0 if self.face_to_face else self.total_width + 1
        own_width = pile_width(MOST_CHIPS, self.band_height)
        self.places: dict[Place, Pair] = {
            self.own: (beside, own_width),
            1 - self.own: (WIDTH - beside - own_width, own_width),
        }
        # The shares of an offer lie on their owners' sides.
        order = self.own, TABLE, 1 - self.own
        names = [pile.name for seat in order for pile in piles if pile.seat == seat]
        stacks = [pile_width(min(most[name], MOST_CHIPS), self.band_height) for name in names]
        widths = [
            stack + SMALL.width * len(str(most[name])) + 6 for name, stack in zip(names, stacks)
        ]
        x = (WIDTH - sum(widths) + 3) // 2
        if x >= beside + own_width:
            for name, width in zip(names, widths):
                self.places[name] = x, width - 3
                x += width

    def draw_cards(self, pane: Pane, stage: int, frame: int = len(_TURN) - 1) -> None:
        """Those that turn at `stage`, as they are in that frame of their turn."""
        for (label, turns), (x, width) in zip(self.faces, self.cards):
            if turns == stage and label != "":
                pane.fill(x, self.top, width, self.height, DARK)
                now = max(3, width * _TURN[frame] // 8)
                if label is None or frame < _TURN.index(1):
                    draw_back(pane, x + (width - now) // 2, self.top, now, self.height)
                elif now < width:
                    draw_card(pane, x + (width - now) // 2, self.top, now, self.height)
                else:
                    self._draw_face(pane.part(x, self.top, width, self.height), label)

    def _draw_face(self, card: Pane, label: str) -> None:
        inside = card.part(1, 0, card.width - 2, card.height)
        lines = wrap(label, inside.columns)
        draw_card(card, 0, 0, card.width, card.height, label if len(lines) == 1 else "")
        if len(lines) > 1:
            even = wrap(label, min(inside.columns, len(label) // 2 + 1))
            lines = even if len(even) == 2 and " ".join(even) == label else lines
            inside.lines((card.height - 16) // 2, lines[:2], CENTRE, DARK)

    def cut_labels(self) -> "list[str]":
        """Those that their cards have no room for."""
        cards = zip(self.faces, self.cards)
        return [
            label for (label, _), (_, w) in cards if label and len(wrap(label, (w - 1) // 5)) > 2
        ]

    def draw_backs(self, pane: Pane) -> None:
        for (label, turns), (x, width) in zip(self.faces, self.cards):
            if turns != _NEVER and label != "":
                draw_back(pane, x, self.top, width, self.height)

    def draw_count(self, pane: Pane, place: "Place", count: int) -> None:
        if place not in self.places:
            return
        (x, width), bottom = self.places[place], self.band + self.band_height - 1
        pane.fill(x, self.band, width, self.band_height, DARK)
        if isinstance(place, str):
            draw_pile(pane, x, bottom, count, self.band_height)
            pane.text(x + pile_width(count, self.band_height) + 2, bottom - 6, str(count))
            return
        is_own = place == self.own
        draw_pile(
            pane, x if is_own else x + width - 9, bottom, count, self.band_height, 2 * is_own - 1
        )
        self.draw_total(pane, is_own, count)

    def draw_total(self, pane: Pane, is_own: bool, count: int) -> None:
        y = self.top + 1 if self.face_to_face else self.band
        pane.fill(0 if is_own else WIDTH - self.total_width, y, self.total_width, 13, DARK)
        pane.text(0 if is_own else WIDTH, y, str(count), LEFT if is_own else RIGHT, self.font)

    def draw_flight(self, pane: Pane, source: "Place", target: "Place", frame: int) -> None:
        """A chip on its way, inverting what is under it: drawing it again takes it away."""
        (x, y), (to_x, to_y) = self._spot(source), self._spot(target)
        x += (to_x - x) * frame // _FLIGHT_FRAMES
        y += (to_y - y) * frame // _FLIGHT_FRAMES
        pane.sprite(x, y, CHIP, INVERT)

    def _spot(self, place: "Place") -> "Pair":
        """The house is in the middle, and side-on a little below the piles."""
        if place in self.places:
            x, width = self.places[place]
            return x + (width - CHIP[0]) * (place == 1 - self.own), self.band + 1
        return (WIDTH - CHIP[0]) // 2, self.band + (1 if self.face_to_face else 24)


def _faces(
    layout: "Layout", played: "list[Face]", cards: "Sequence[Card]", shows_held: bool
) -> "list[Face]":
    """A's card and what A was dealt, then the table's, and then B's."""
    dealt: list[Face] = []
    for seat in (A, TABLE, B):
        for card in cards:
            if card.seat == seat and (seat == TABLE or card.face or shows_held):
                label = card.face and layout.words.say(card.face)
                dealt.append((label, _WITH_DEALER if card.turned else _NEVER))
    return played[:1] + dealt[:4] + played[1:]


def _counts(chips: "Pair", piles: "Sequence[Pile]") -> "dict[Place, int]":
    counts: dict[Place, int] = {A: chips[A], B: chips[B]}
    for pile in piles:
        counts[pile.name] = pile.count
    return counts


def draw_face_down(layout: "Layout", pane: Pane, own: int, view: "View") -> None:
    counts = _counts(view.chips, view.piles)
    felt = _Felt(
        layout, own, _faces(layout, [(None, _NEVER)] * 2, view.cards, False), counts, view.piles
    )
    felt.draw_cards(pane, _NEVER)
    for place, count in counts.items():
        felt.draw_count(pane, place, count)


class Showdown:
    """Lays out the result as `scene`, with the animation that leads up to it."""

    def __init__(self, layout: "Layout", report: "Report", notes: "list[Line]") -> None:
        self.layout, self.report, self.scene = layout, report, layout.new_scene()
        say = layout.words.say
        stage = _WITH_PLAYERS if report.actor == BOTH else _NEVER
        played: list[Face] = [(say(line) if line else "", stage) for line in report.played]
        faces = _faces(layout, played, report.cards, False)
        before = report.chips[A] - report.paid[A], report.chips[B] - report.paid[B]
        self.counts = _counts(before, report.piles)
        after, most = dict(self.counts), dict(self.counts)
        for source, target, count in report.flows:
            for place, change in ((source, -count), (target, count)):
                if place in after:
                    after[place] += change
                    most[place] = max(most[place], after[place])
        for seat in (A, B):  # a debt is written with more letters than its amount
            after[seat] = report.chips[seat]
            most[seat] = max((most[seat], before[seat], after[seat]), key=lambda n: len(str(n)))
        self.felts = [
            _Felt(layout, own, faces, most, report.piles) for own in range(len(self.scene.panes))
        ]
        self.caption = "  ".join(
            [self._caption(pile) for pile in report.piles if pile.seat == TABLE]
        )
        # A note that a private card has been shown would only repeat the cards.
        if any(card.turned and card.seat != TABLE for card in report.cards):
            notes = [note for note in notes if "b" not in note[1]]
        said = [say(note) for note in notes]
        dealt = [say(card.label) for card in report.cards if card.seat == TABLE]
        self.caption = self.caption or "  ".join(dealt)
        for felt, pane in zip(self.felts, self.scene.panes):
            for stage in (_NEVER, _WITH_PLAYERS, _WITH_DEALER):
                felt.draw_cards(pane, stage)
            if layout.face_to_face:
                for seat in (A, B):
                    felt.draw_total(pane, seat == felt.own, report.chips[seat])
                self._write_half(pane, felt.own, felt.cut_labels() + said)
            else:
                for place in [A, B] + [
                    p.name for p in report.piles if p.seat == TABLE or after[p.name]
                ]:
                    felt.draw_count(pane, place, after[place])
                self._write_both(pane, felt.cut_labels() + said)
        self.scene.animation = self._animate()

    def _caption(self, pile: "Pile") -> str:
        """Its name, and what was put into it or else what was won from it."""
        flows = self.report.flows
        added = [str(count) for _, target, count in flows if target == pile.name]
        won = sum([count for source, to, count in flows if source == pile.name and to in (A, B)])
        amount = "+".join(added) if len(added) > 1 else str(won) if won else "+".join([""] + added)
        return (self.layout.words.say(pile.label) + " " + amount).rstrip(" ")

    def _payout(self, seat: int) -> str:
        """Nothing is said of a payout of nothing while the piles grow."""
        report = self.report
        grows = report.flows and not any(A in flow[:2] or B in flow[:2] for flow in report.flows)
        return "" if grows else "%+d" % report.paid[seat]

    def _why(self, seat: int) -> str:
        report, words = self.report, self.layout.words
        reason = report.reasons[seat]
        is_capped = report.paid[seat] and report.chips[seat] == self.layout.cap
        return words("limit") if is_capped else words.say(reason) if reason else ""

    def _write_half(self, pane: Pane, own: int, notes: "list[str]") -> None:
        payout = self._payout(own)
        pane.text(0, 21, payout, LEFT, MEDIUM)
        left = MEDIUM.width * len(payout) + bool(payout)
        has_grown = any(
            target == pile.name for _, target, _ in self.report.flows for pile in self.report.piles
        )
        items = [self._why(own)] + [note for note in notes if not self.report.cards]
        items += [self.caption] if has_grown and self.caption else []
        # The status shrinks to its picture, if that saves the words from being shown in turns.
        longest = max([len(item) for item in items] + [0])
        status = 35 if left + SMALL.width * longest <= WIDTH - 37 else 14
        left += 2 * (left + SMALL.width * longest + 3 <= WIDTH - status)
        box = pane.part(left, 23, WIDTH - left - status - 1, 8)
        self.scene.write(box, pack(items, box.columns), LEFT)
        side = self.layout.console.sides[own]
        self.scene.statuses = (self.scene.statuses or []) + [
            side.part(WIDTH - status, 23, status, 8)
        ]

    def _write_both(self, pane: Pane, notes: "list[str]") -> None:
        payouts = [self._payout(seat) for seat in (A, B)]
        edge = MEDIUM.width * max(len(payouts[A]), len(payouts[B])) + 2
        between = pane.part(edge, 37, WIDTH - 2 * edge, 8)
        whys = [self._why(seat) for seat in (A, B)]
        notes = notes or ([self.caption] if self.caption else [])
        longest, second_row = max(len(whys[A]), len(whys[B])), 36
        if (
            len(notes) > 1
            or longest > (WIDTH - edge - 1) // SMALL.width + 3 * (whys[A] == whys[B])
            or len("".join(notes)) > between.columns
        ):
            named = [SEAT_NAMES[seat] + ": " + why for seat, why in enumerate(whys) if why]
            said = (whys[:1] if whys[A] == whys[B] else named) + notes
            between.height = 16
            self.scene.write(
                between, [part for text in said for part in wrap(text, between.columns)]
            )
        elif whys[A] == whys[B]:
            between.lines(0, notes, CENTRE)
            pane.lines(46, whys[:1], CENTRE)
        elif len(whys[A]) + len(whys[B]) < pane.columns:
            between.lines(0, notes, CENTRE)
            pane.text(0, 47, whys[A])
            pane.text(WIDTH, 47, whys[B], RIGHT)
        else:
            pane.text(edge + 1, 38, whys[A])
            pane.text(WIDTH - edge - 1, 48, whys[B], RIGHT)
            second_row = 46
        pane.text(0, 36, payouts[A], LEFT, MEDIUM)
        pane.text(WIDTH, second_row, payouts[B], RIGHT, MEDIUM)

    def _animate(self) -> "Iterator[Pattern]":
        layout = self.layout
        sides = list(zip(self.felts, layout.console.readers))
        layout.new_scene().show(layout.console.frame)
        for felt, pane in sides:
            felt.draw_cards(pane, _NEVER)
            felt.draw_backs(pane)
            for place, count in self.counts.items():
                felt.draw_count(pane, place, count)
        yield ()
        for stage, sound in ((_WITH_PLAYERS, REVEAL), (_WITH_DEALER, TURN)):
            if any(turns == stage for _, turns in self.felts[0].faces):
                for frame in range(len(_TURN)):
                    for felt, pane in sides:
                        felt.draw_cards(pane, stage, frame)
                    yield sound if _TURN[frame] == 1 else ()
                yield from [()] * _PAUSE_FRAMES
        for flows in _phases(self.report.flows):
            yield from self._travel(sides, flows)

    def _travel(
        self, sides: "list[tuple[_Felt, Pane]]", flows: "list[Flow]"
    ) -> "Iterator[Pattern]":
        """One chip leaves after another. Each stands for several, if there are many."""
        chips = []
        for source, target, count in flows:
            number = min(count, _MOST_IN_FLIGHT)
            for place in range(number):
                worth = count * (place + 1) // number - count * place // number
                chips.append((place * _FRAMES_APART, source, target, worth))
        flying: list[tuple[Place, Place, int]] = []
        for frame in range(max([chip[0] for chip in chips]) + _FLIGHT_FRAMES + 1):
            _draw_flying(sides, flying)
            flying, landed = [], False
            for start, source, target, worth in chips:
                age = frame - start
                if age in (0, _FLIGHT_FRAMES):
                    landed = landed or age > 0
                    self._add(sides, target if age else source, worth if age else -worth)
                if 0 <= age < _FLIGHT_FRAMES:
                    flying.append((source, target, age))
            _draw_flying(sides, flying)
            yield CHIP_LANDS if landed else ()

    def _add(self, sides: "list[tuple[_Felt, Pane]]", place: "Place", count: int) -> None:
        if place in self.counts:
            self.counts[place] += count
            for felt, pane in sides:
                felt.draw_count(pane, place, self.counts[place])


def _draw_flying(
    sides: "list[tuple[_Felt, Pane]]", flying: "list[tuple[Place, Place, int]]"
) -> None:
    for felt, pane in sides:
        for source, target, age in flying:
            felt.draw_flight(pane, source, target, age)


def _phases(flows: "Sequence[Flow]") -> "list[list[Flow]]":
    """Chips travel together if they all leave the players, all reach them, or do neither."""
    phases: list[list[Flow]] = []
    last = None
    for flow in flows:
        kind = flow[0] in (A, B), flow[1] in (A, B)
        if flow[2] > 0:
            phases += [[]] if kind != last else []
            phases[-1].append(flow)
            last = kind
    return phases
