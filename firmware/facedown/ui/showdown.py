"""A chip game's reveal: the cards and chips as they come to rest, and the words under them."""

from facedown.draw.font import MEDIUM, SMALL
from facedown.draw.pane import CENTRE, LEFT, RIGHT, WIDTH, Pane
from facedown.draw.wrap import pack, wrap
from facedown.rules.state import BOTH, SEAT_NAMES, TABLE, A, B
from facedown.ui.felt import NEVER, WITH_DEALER, WITH_PLAYERS, Felt, animate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.drivers.signals import Pattern
    from facedown.rules.state import Card, Flow, Line, Pair, Pile, Report, View
    from facedown.ui.felt import Counts, Face
    from facedown.ui.layout import Layout
    from facedown.ui.scene import Scene
    from facedown.ui.words import Words


def face_down_scene(layout: "Layout", view: "View") -> "Scene":
    scene, counts = layout.new_scene(), _counts(view.chips, view.piles)
    faces = _faces(layout.words, [(None, NEVER)] * 2, view.cards)
    for own, pane in enumerate(scene.panes):
        felt = Felt(pane, own, faces, view.piles, counts)
        felt.draw_cards(NEVER)
        for place, count in counts.items():
            felt.draw_count(place, count)
    _name_piles(layout, scene.panes[0], view.piles)
    return scene


def showdown_scene(layout: "Layout", report: "Report", notes: "list[Line]") -> "Scene":
    scene, words, piles, flows = layout.new_scene(), layout.words, report.piles, report.flows
    stage = WITH_PLAYERS if report.actor == BOTH else NEVER
    played: list[Face] = [(words.say(line) if line else "", stage) for line in report.played]
    faces = _faces(words, played, report.cards)
    before = _counts((report.chips[A] - report.paid[A], report.chips[B] - report.paid[B]), piles)
    after, most = _follow(before, flows)
    after[A], after[B] = report.chips

    # Nothing is said of a payout of nothing while the piles grow.
    only_grows = flows and not any(A in flow[:2] or B in flow[:2] for flow in flows)
    payouts = ["" if only_grows else "%+d" % paid for paid in report.paid]
    whys = [words.say(reason) if reason else "" for reason in report.reasons]
    for seat in (A, B):
        if report.paid[seat] and report.chips[seat] == layout.cap:  # it may have cut the payout
            whys[seat] = words("limit")
    # A note on the two private cards would only repeat them.
    said = [words.say(note) for note in notes if "b" not in note[1]]
    captions = [
        _caption(words, pile, flows, after[pile.name]) for pile in piles if pile.seat == TABLE
    ]
    captions = captions or [words.say(card.label) for card in report.cards if card.seat == TABLE]

    felts = [Felt(pane, own, faces, piles, most) for own, pane in enumerate(scene.panes)]
    for felt in felts:
        for stage in (NEVER, WITH_PLAYERS, WITH_DEALER):
            felt.draw_cards(stage)
        for seat in (A, B):
            felt.draw_count(seat, after[seat], not felt.is_half)
        if felt.is_half:
            felt.name_cards((words("you"), layout.they))
            items = [whys[felt.own]] + felt.cut_labels() + ([] if report.cards else said)
            if flows and (not items[0] or any(isinstance(flow[1], str) for flow in flows)):
                items += captions
            _write_half(layout, scene, felt.own, payouts[felt.own], items)
        else:
            for pile in piles:
                if _won_from(pile, flows) and not after[pile.name]:
                    felt.draw_paid_out(pile.name, _won_from(pile, flows))
                else:
                    felt.draw_count(pile.name, after[pile.name])
            _write_both(scene, payouts, whys, felt.cut_labels() + said or ["  ".join(captions)])
    scene.animation = _animation(layout, felts, before, report)
    return scene


def _animation(
    layout: "Layout", felts: "list[Felt]", counts: "Counts", report: "Report"
) -> "Iterator[Pattern]":
    layout.draw_ground(layout.console.wholes[A])
    for felt, pane in zip(felts, layout.console.readers):
        felt.pane = pane
    _name_piles(layout, felts[0].pane, report.piles)
    yield from animate(felts, counts, report.flows)


def _name_piles(layout: "Layout", pane: Pane, piles: "Sequence[Pile]") -> None:
    if not layout.face_to_face:
        names = [layout.words.say(pile.label) for pile in piles if pile.seat == TABLE]
        pane.lines(37, ["  ".join(names)], CENTRE)


def _faces(words: "Words", played: "list[Face]", cards: "Sequence[Card]") -> "list[Face]":
    """A's card and any that A has shown, then the table's, and then B's."""
    dealt = [
        (card.face and words.say(card.face), WITH_DEALER if card.turned else NEVER)
        for seat in (A, TABLE, B)
        for card in cards
        if card.seat == seat and (seat == TABLE or card.face)
    ]
    return played[:1] + dealt[:4] + played[1:]


def _counts(chips: "Pair", piles: "Sequence[Pile]") -> "Counts":
    counts: Counts = {A: chips[A], B: chips[B]}
    for pile in piles:
        counts[pile.name] = pile.count
    return counts


def _follow(before: "Counts", flows: "Sequence[Flow]") -> "tuple[Counts, Counts]":
    """What each place ends with, and the count on the way that takes the most room to show."""
    after, most = dict(before), dict(before)
    for source, target, count in flows:
        for place, change in ((source, -count), (target, count)):
            if place in after:
                now = after[place] = after[place] + change
                # A minus sign takes as much room as a digit.
                if max(now, -10 * now) > max(most[place], -10 * most[place]):
                    most[place] = now
    return after, most


def _won_from(pile: "Pile", flows: "Sequence[Flow]") -> int:
    return sum([count for source, to, count in flows if source == pile.name and to in (A, B)])


def _caption(words: "Words", pile: "Pile", flows: "Sequence[Flow]", left: int) -> str:
    """Its name, and the sum that made it what it is or was: `Pot 2+3+3`, `Large 4+2`."""
    parts = [pile.count] + [count for _, target, count in flows if target == pile.name]
    if sum(parts) != (left or _won_from(pile, flows)) or not any(parts):
        return "%s %d" % (words.say(pile.label), left)
    return words.say(pile.label) + " " + "+".join([str(part) for part in parts if part])


def _write_half(
    layout: "Layout", scene: "Scene", own: int, payout: str, items: "list[str]"
) -> None:
    """One line, where the chips travelled. The status shrinks to its picture if that helps."""
    pane = scene.panes[own]
    pane.text(0, 21, payout, LEFT, MEDIUM)
    # A number that followed at once would read as more digits of the payout.
    left = MEDIUM.width * len(payout) + (9 if any(item[:1].isdigit() for item in items) else 2)
    spare = WIDTH - left - SMALL.width * max(map(len, items))
    status = 50 if spare >= 52 else 30 if spare >= 32 else 15
    left -= spare < status  # every pixel may count
    box = pane.part(left, 23, WIDTH - left - status, 8)
    scene.write(box, pack([item for item in items if item], box.columns), LEFT)
    place = layout.console.sides[own].part(WIDTH - status, 23, status, 8)
    scene.statuses = (scene.statuses or []) + [place]


def _write_both(
    scene: "Scene", payouts: "list[str]", whys: "list[str]", notes: "list[str]"
) -> None:
    """Two lines. The first has the payouts and a note, and the second has why, if they fit."""
    pane: Pane = scene.panes[0]
    edge = MEDIUM.width * max(map(len, payouts)) + 3
    between, row_of_b = pane.part(edge, 37, WIDTH - 2 * edge, 8), 36
    is_shared = whys[A] == whys[B]
    letters = len(whys[A]) if is_shared else len(whys[A]) + 1 + len(whys[B])
    is_brief = len(notes) == 1 and len(notes[0]) <= between.columns
    if is_brief and letters <= pane.columns:
        between.lines(0, notes, CENTRE)
        if is_shared:
            pane.lines(46, whys[:1], CENTRE)
        else:
            pane.text(0, 47, whys[A])
            pane.text(WIDTH, 47, whys[B], RIGHT)
    elif is_brief and SMALL.width * max(map(len, whys)) <= WIDTH - edge:
        # Each seat takes a line, and the note gives way.
        pane.text(edge, 38, whys[A])
        pane.text(WIDTH - edge, 48, whys[B], RIGHT)
        row_of_b = 46
    else:
        named = [name + ": " + why for name, why in zip(SEAT_NAMES, whys) if why]
        between.height = 16
        texts = (whys[:1] if is_shared else named) + notes
        scene.write(between, wrap("\n".join(texts), between.columns))
    pane.text(0, 36, payouts[A], LEFT, MEDIUM)
    pane.text(WIDTH, row_of_b, payouts[B], RIGHT, MEDIUM)
