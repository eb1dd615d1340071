"""The screens of a game: a decision, and its reveal.

They serve every kind of game. Each kind has a subclass, which says what lies on its table.
A layout draws only what it is given. Only `draw_secrets` may read the private part of a hand.
"""

from facedown.draw.font import CARD_BACK, MEDIUM, badge
from facedown.draw.pane import CENTRE, DARK, LEFT, WIDTH, Pane
from facedown.draw.wrap import pack, paginate
from facedown.drivers.pads import CLEAR, LOCK
from facedown.rules.state import BOTH, SEAT_NAMES, A, B
from facedown.ui.blocks import Block, Cards, Facing, Grid, Lines, Paragraphs, named, numbers
from facedown.ui.felt import Felt
from facedown.ui.motion import animate
from facedown.ui.payouts import key_items, with_payouts, without_payouts
from facedown.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from facedown.rules.state import Line, Pair, Report, View
    from facedown.ui.blocks import Face
    from facedown.ui.console import Console
    from facedown.ui.hand import Hand

# What a seat's status can be, as the name of its word, and the picture that goes before that.
_STATUSES = {
    "choose": "",
    "wait": "",
    "bot": "",
    "ready": "",
    "wait_see": "",
    "see": badge(LOCK),
    "next": badge(LOCK),
    "to_lock": badge(LOCK),
    "locked": CARD_BACK + " ",
}
_MOST_BESIDE_KEY = 8  # letters, in a status


class Layout:
    has_more_tables = False  # than a decision's screen ever shows
    secret_word = "word.card"  # the key of the game's word for what a seat may look at
    is_example = False  # in which no key opens the payouts
    captions: "Sequence[str]" = "", ""  # of each seat's latest choice

    def __init__(self, console: "Console", rules: "Any") -> None:
        """One serves one play."""
        self.console, self.words, self.rules = console, console.words, rules
        # Looked up once, since a lock must show at once.
        self.statuses = {
            name: mark + self.words(name, lock=badge(LOCK)) for name, mark in _STATUSES.items()
        }
        mine = self.words("see_what", value=self.secret_word)
        if len(mine) <= _MOST_BESIDE_KEY:
            self.statuses["see"] = badge(LOCK) + mine

    # What each kind of game says for itself.

    def table(self, felt: Felt, view: "View") -> "Iterator[tuple[list[Block], list[str]]]":
        """Ways to show what a decision is about, in blocks and words. The last has only words."""
        yield [], []

    def keys(self, readers: "list[Hand]", movers: "list[Hand]") -> "Iterator[Block]":
        """Ways to show the keys with what they pay."""
        gets = self.words("you_gain")
        if not (movers[1:] or self.console.face_to_face):  # both read it, and it is for one
            gets = self.words("gets", who=SEAT_NAMES[movers[0].seat])
        return with_payouts(readers, movers, gets)

    def observe(self, report: "Report") -> None:
        """Every move and deal, once it is saved."""

    def standing(self, own: int, most: int = 7) -> "list[Block]":
        """Rows on the play so far, for the reader who is seat `own`. The last matters most."""
        raise NotImplementedError

    def caption(self, step: str, label: str) -> str:
        """What a choice is, if its label does not say."""
        return ""

    def shown(self, felt: Felt, report: "Report") -> "tuple[list[Face], list[Block], list[str]]":
        """A reveal's dealt cards, what must be said of them, and what may be if there is room."""
        return [], [], []

    def news(self, report: "Report") -> "Scene | list[str]":
        """A deal that has notes but no reveal, as a scene or as texts to be read."""
        raise NotImplementedError

    def story(self, texts: "list[str]") -> Scene:
        """Texts to be read, from `news` or the game's `teach.` keys. Each starts a page."""
        raise NotImplementedError

    def draw_secrets(self, pane: Pane, hand: "Hand") -> int:
        """What `hand` alone may see, and its pick. Draws `hand.page`, and gives the page count."""
        excuse = hand.excuse("line.lacking")
        pick = self.words.say(excuse) if excuse else "→ " + hand.label() if hand.picked else ""
        keys = {"own." + option[0]: badge(key) for key, option in hand.keyed}
        said = [keys.get(line[0], "") + text for line, text in zip(hand.view.secrets, hand.said)]
        text = "\n".join([line.replace("\n", " ") for line in said + [pick]])
        pages = paginate(text, pane.columns, pane.rows)
        pane.lines(0, pages[hand.page % len(pages)].split("\n"))
        return len(pages)

    # What they share.

    def felts(self, chips: "Pair") -> "list[Felt]":
        """A new scene, as each of its readers has it."""
        scene = Scene(self.console)
        return [Felt(scene, own, self.words, chips) for own in range(len(scene.panes))]

    def title(self, round: int) -> str:
        count: int = self.rules["rounds"]
        if count == 1:
            return ""
        return "%s %d" % (self.words("round"), round) + ("/%d" % count) * (0 < count < 100)

    def choosing(self, hands: "list[Hand]") -> Scene:
        view, movers = hands[A].view, [hand for hand in hands if hand.has_move]
        for felt in self.felts(view.chips):
            readers = [hand for hand in movers if hand.seat in felt.seats]
            felt.is_timed = len(movers) == 2 and self.console.settings["timer"] > 0
            asked = [self.words.get(view.questions[hand.seat], "") for hand in readers]
            if asked[:1] != asked[-1:]:
                asked = [name + ": " + text for name, text in zip(felt.names, asked) if text]
            else:
                asked = asked[:1]

            # The keys with their payouts; failing that without; failing that in turns.
            tables = list(self.table(felt, view))
            ways = [blocks + [Lines(said + asked)] for blocks, said in tables]
            pays = felt.lay(way + [keys] for keys in self.keys(readers, movers) for way in ways)
            plain = [] if pays else list(without_payouts(readers))
            if not (pays or felt.lay(way + [keys] for way in ways for keys in plain)):
                text = "\n".join(tables[-1][1] + asked)
                if not (text.strip("\n") and felt.lay_in_turns([], text, plain[-1:])):
                    keys = pack(key_items(readers), 20, " ")
                    felt.lay_in_turns([], "\n".join([text] + keys), [])

            are_bare = readers and not any(key[2:] for key in readers[0].legend())
            if are_bare and not (pays or any(asked)):
                felt.add(Lines([self.words("pick_number")]), len(felt.blocks) - 1)
            has_more = self.has_more_tables or not pays or bool(view.cards)  # a table for each card
            self._draw_decision(felt, view, has_more and bool(readers) and not self.is_example)
        return felt.scene

    def _draw_decision(self, felt: Felt, view: "View", hides_payouts: bool) -> None:
        """With whatever else there is room for."""
        keys, title = felt.blocks[-1], self.title(view.round)
        if isinstance(keys, Grid) and keys.rows[1:] and felt.room >= 4 * len(keys.rows):
            felt.swap(Grid(keys.rows, MEDIUM, keys.heads))
            keys = felt.blocks[-1]
        roles = [self.words.get("role." + role, role) for role in view.roles]
        has_roles = roles and self.rules["rounds"] and not view.moves
        if has_roles and not felt.add(Facing(felt.sides(roles), ""), 0) and felt.is_half:
            felt.add(Lines([felt.names[felt.own] + ": " + roles[felt.own]]), 0)
        standing = self.standing(felt.own, 1)
        hint = badge(CLEAR) + self.words("payouts_hint")
        may_cover_title = view.round == 1 or self.has_more_tables
        if hides_payouts and not felt.mention(hint, 8 * len(standing)) and may_cover_title:
            title = "" if felt.is_wide else hint
        if felt.is_wide and title:
            felt.mention(title)
        for block in standing:
            felt.add(block, len(felt.blocks))
        if isinstance(keys, Grid) and keys.heads[:1] == [self.words("they_pick")]:
            is_headed = felt.add(Lines([self.words("you_get_if")]), felt.blocks.index(keys))
            keys.heads = [keys.heads[0] * (not is_headed)] + list(keys.heads[1:])
        place = felt.draw(title)[felt.blocks.index(keys)]
        middle = felt.middle
        height = middle.y + middle.height - place.y
        felt.scene.keys.append(felt.scene.live(place, 0, 0, place.width, height))

    def draw_private(self, hand: "Hand") -> None:
        """A seat's own display, on a board that has them."""
        if self.console.private:
            display, pane = self.console.board.private[hand.seat], self.console.private[hand.seat]
            display.clear()
            if self.draw_secrets(pane.part(0, 0, WIDTH, 56), hand) > 1 and not hand.picked:
                pane.lines(56, [badge(LOCK) + self.words("more")])
            display.changed(whole=True)

    def draw_status(self, scene: Scene, seat: int, status: str) -> None:
        scene.draw_status(seat, self.statuses.get(status, status), _STATUSES.get(status, ""))

    def draw_clock(self, scene: Scene, seconds: int) -> None:
        text = "%d:%02d" % divmod(seconds, 60) if seconds else self.words("time")
        for pane in scene.clocks:
            pane.fill(0, 0, pane.width, pane.height)
            pane.lines(0, [text], CENTRE, DARK)

    def face_down(self, view: "View") -> Scene:
        """Both have locked a secret choice, which is about to be saved."""
        for felt in self.felts(view.chips):
            felt.lay([[Cards([(None, "")] * 2, 16)]])
            felt.draw(self.title(view.round), False)
        return felt.scene

    def reveal(self, report: "Report", notes: "list[Line]") -> Scene:
        """`notes` are told besides the report's own."""
        say, paid = self.words.say, report.paid
        played = [(say(line) if line else "", c) for line, c in zip(report.played, self.captions)]
        reasons = [cut or reason for cut, reason in zip(report.cuts, report.reasons)]
        whys = [say(reason) if reason else "" for reason in reasons]
        longest = [max(now, now - gain, key=_letters) for now, gain in zip(report.chips, paid)]
        felts = self.felts((longest[A], longest[B]))
        for felt in felts:
            felt.chips = report.chips
            dealt, rows, extras = self.shown(felt, report)
            rows += [Lines([say(note)]) for note in notes]
            own, other = felt.sides(played)
            told = [("%s %+d %s" % line).strip(" ") for line in zip(felt.names, paid, whys)]
            cards: list[list[Block]] = [
                [Cards([own] + dealt + [other], 16)],
                [Cards([own, other], 8)],
            ]
            cards = cards if any(report.played) else [[]]
            ways = (
                row + rows + outcome
                for outcomes in self._outcomes(felt, report, whys, told)
                for row in cards
                for outcome in outcomes
            )
            if not felt.lay(ways):
                moves = [
                    name + ": " + named(*face) for name, face in zip(felt.names, played) if face[0]
                ]
                text = "\n".join(
                    list(felt.sides(told)) + [say(n) for n in notes + list(report.notes)]
                )
                if not felt.lay_in_turns(cards[-1], text, []):
                    felt.lay_in_turns([], "\n".join(moves + [text]), [])
            for extra in extras:
                felt.add(Lines([extra]), len(felt.blocks))
            felt.draw(self.title(report.round), False)
            del felt.blocks[1:], felt.acrosses  # only the cards are needed from now on
        turns = report.actor == BOTH, any(card.turned for card in report.cards)
        felt.scene.animation = animate(felts, report.paid, report.costs, turns)
        return felt.scene

    def _outcomes(
        self, felt: Felt, report: "Report", whys: "list[str]", told: "list[str]"
    ) -> "Iterator[list[list[Block]]]":
        """Ways to say what each seat was paid, and why. Then, for a half, only its reader's."""
        paid = report.paid
        is_idle = not (any(paid) or any(whys) or (all(report.played) and report.round_over))
        ways: list[list[Block]] = [[Block()]] if is_idle else []
        if whys[A] == whys[B]:
            gross = numbers(felt.sides([paid[s] + report.costs[s] for s in (A, B)]), whys[A])
            is_paid = any(report.costs) and gross.pair != ["0", "0"] and not any(report.cuts)
            has_room = gross.width <= WIDTH and not (felt.is_half and report.cards)
            if is_paid and whys[A] and has_room:  # the reason is for the gross amount
                yield [[gross, numbers(felt.sides(paid), self.words("net"), "%+d")]]
                return
            label = whys[A] or self.words("gain")
            ways += [[numbers(felt.sides(paid), label, "%+d", large)] for large in (True, False)]
        ways.append([Paragraphs(list(felt.sides(told)), LEFT)])
        seat = felt.own if whys[felt.own] else 1 - felt.own  # whose reason a half keeps
        if felt.is_half:
            gains = ["%+d %s" % (paid[s], whys[s] * (s == seat)) for s in (A, B)]
            ways.append([Facing(felt.sides([gain.strip(" ") for gain in gains]), "")])
        yield ways
        if felt.is_half:
            yield [[Lines([told[seat]])]]


def _letters(number: int) -> int:
    return len(str(number))
