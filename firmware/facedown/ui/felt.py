"""One reader's view of the table. All that the seating means for a game's screens is here.

    Side-on, both read one:         Face to face, each has a half, and is on its left:

    5     Round 2/4     2           you   : blocks : they        blocks that need
      A ... chips ... B             5     :        :    2        the whole width
    =      blocks       =           chips :  blocks              (a wide half)
    A status     B status           Round 2/4      status        you 5  status  they 2

A layout offers ways to stack its blocks, with the most telling first. The felt takes one that fits.
"""

from facedown.draw.font import LARGE, MEDIUM, SMALL
from facedown.draw.pane import CENTRE, DARK, WIDTH, Pane
from facedown.draw.pieces import PILE_WIDTH, draw_pile
from facedown.rules.state import SEAT_NAMES, A, B
from facedown.ui.blocks import Block, Facing, Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import TypeVar

    from facedown.rules.state import Pair
    from facedown.ui.scene import Scene
    from facedown.ui.words import Words

    T = TypeVar("T")

HEAD = 16  # the height of the totals
_CLOCK_WIDTH = 26


class Felt:
    def __init__(self, scene: "Scene", own: int, words: "Words", chips: "Pair") -> None:
        """For the reader who is seat `own`. `chips` are the totals, or any that are as long."""
        self.scene, self.own, self.chips = scene, own, chips
        self.pane = pane = scene.panes[own]
        self.is_half = is_half = pane.height < 32
        self.seats = (own,) if is_half else (A, B)  # those who read it
        self.names = self.sides((words("you")[:6], words("they")[:6]) if is_half else SEAT_NAMES)
        self.digits = digits = max(len(str(chips[A])), len(str(chips[B])))
        self.font = SMALL if digits > 4 else MEDIUM if is_half or digits > 3 else LARGE
        self.unit = words.get("word.chips", "")
        left, right = [
            max(SMALL.width * len(name), self.font.width * digits) + 3
            for name in self.sides(self.names)
        ]
        if is_half and len(self.unit) > 6:
            self.unit = ""
        left = max(left, (SMALL.width * len(self.unit) + 3) * is_half)
        self.corners = left, right
        self.between = pane.part(left, 0, WIDTH - left - right, HEAD)
        self.middle = pane.part(0, 0, WIDTH, 24) if is_half else pane.part(0, HEAD, WIDTH, 40)
        self.is_wide, self.has_statuses = False, True
        self.is_timed = False  # set before `lay`, to leave room for a clock
        self.blocks: list[Block] = []
        self.room = 0  # what the blocks leave of the middle's height

    def sides(self, pair: "Sequence[T]") -> "tuple[T, T]":
        """From the order of the seats to left and right, or back."""
        return pair[self.own], pair[1 - self.own]

    def lay(self, ways: "Iterable[Sequence[Block]]") -> bool:
        """Take the first that fits. Failing that, a half gives up its corners."""
        tried = []
        self.is_wide = False
        for way in ways:
            tried.append(list(way))
            if self._fits(tried[-1]):
                return True
        self.is_wide = self.is_half and self.has_statuses
        return self.is_wide and any(self._fits(blocks) for blocks in tried)

    def lay_in_turns(self, above: "list[Block]", text: str, below: "list[Block]") -> bool:
        """The last resort: `text` is shown a page at a time, in the rows that the rest leave."""
        self.is_wide = self.is_half and self.has_statuses
        if not self._fits(above + below) or self.room < 8:
            return False
        from facedown.ui.turns import Turns

        return self._fits(above + [Turns(self.scene, self.own, text, self.room // 8)] + below)

    def add(self, block: Block, place: int) -> bool:
        """One more, if there is room."""
        blocks = self.blocks
        if self.room >= block.height and self._fits(blocks[:place] + [block] + blocks[place:]):
            return True
        self._fits(blocks)
        return False

    def swap(self, block: Block) -> None:
        """In place of the last, if there is room."""
        blocks = self.blocks
        if not self._fits(blocks[:-1] + [block]):
            self._fits(blocks)

    def mention(self, item: str, spare: int = 0) -> bool:
        """A few words more: on their own line if that leaves `spare` pixels, or else on another."""
        if self.room >= 8 + spare and self.add(Lines([item]), len(self.blocks)):
            return True
        for block in self.blocks:
            if isinstance(block, Lines):
                for at in range(len(block.lines) - 1, -1, -1):
                    gap = block.columns - len(block.lines[at]) - len(item)
                    if gap > 0:
                        block.lines[at] += " " * gap + item
                        return self._fits(self.blocks)
        return not spare and self.add(Lines([item]), len(self.blocks))

    def draw(self, title: str, is_centred: bool = True) -> "list[Pane]":
        """Gives the place of each block."""
        blocks = self.blocks
        if self.has_statuses:
            self._draw_last_row(title)
        if not self.is_half:
            self.between.lines(0, [title], CENTRE)
            row = self.between.part(0, 8, self.between.width, 8)
            unit = Facing(SEAT_NAMES, self.unit)
            if self.is_timed:
                self.scene.clocks.append(self.scene.live(row, row.width // 2 - 13, 0, 26, 8))
            elif unit.width <= row.width:
                unit.draw(row)
        elif not self.is_wide:
            self._label_corners()
        self.draw_totals(self.chips)
        inset = 0
        widest = max([WIDTH if isinstance(b, Facing) else b.width for b in blocks] + [0])
        if is_centred and not self.is_half and widest <= WIDTH - 26 and max(self.chips) > 0:
            inset = 13
            for seat in (A, B):
                if self.chips[seat] > 0:
                    x = seat * (WIDTH - PILE_WIDTH)
                    height = self.middle.height
                    draw_pile(self.middle, x, height - 2, self.chips[seat], height - 3)
        gap = self.room // (len([block for block in blocks if block.height]) + 1)
        places, y = [], gap * is_centred
        for block, across in zip(blocks, self.acrosses):
            places.append(across.part(inset, y, across.width - 2 * inset, block.height))
            block.draw(places[-1])
            y += block.height + gap * bool(block.height)
        return places

    def draw_totals(self, chips: "Sequence[int]") -> None:
        """In place of those that are there."""
        for side, (name, total) in enumerate(zip(self.sides(self.names), self.sides(chips))):
            pane, x, align, width = self.pane, side * WIDTH, 2 * side, self.corners[side] - 3
            if self.is_wide:
                width = self._wide_corner(side)
                pane.fill(x - side * width, 24, width, 7, DARK)
                text = "%s %d" % (name, total)
                pane.text(x, 24, text if SMALL.width * len(text) <= width else str(total), align)
                continue
            y = 7 if self.is_half else 1
            pane.fill(x - side * width, y, width, HEAD - y, DARK)
            pane.text(x, y, str(total), align, self.font)

    def _label_corners(self) -> None:
        """A half's totals are under their owners' names, and over their unit if that has room."""
        pane, has_room = self.pane, self.middle not in self.acrosses and self.middle.height > HEAD
        pane.text(0, HEAD + 1, self.unit * has_room)
        for side, name in enumerate(self.sides(self.names)):
            pane.text(side * WIDTH, -1, name, 2 * side)
            x = self.between.x - 3 + side * (self.between.width + 4)
            pane.fill(x, 0, 1, HEAD + 7 * has_room)

    def place_statuses(self, left: int = 0, right: int = 0) -> None:
        """In the last row: side-on one for each seat, and in a half between those margins."""
        pane, scene = self.pane, self.scene
        if self.is_half:
            scene.statuses.append(scene.live(pane, left, 23, WIDTH - left - right, 8))
        else:
            scene.statuses = [scene.live(pane, x, 56, 63, 8) for x in (0, 65)]

    def _draw_last_row(self, title: str) -> None:
        pane, scene = self.pane, self.scene
        if not self.is_half:
            self.place_statuses()
            return
        if self.is_wide:
            if self.is_timed:
                scene.clocks.append(scene.live(pane, WIDTH - _CLOCK_WIDTH, 0, _CLOCK_WIDTH, 8))
            self.place_statuses(self._wide_corner(0) + 3, self._wide_corner(1) + 3)
            return
        title = title[: 9 if self.is_timed else 14]
        pane.text(0, 24, title)
        left = SMALL.width * len(title) + 3
        if self.is_timed:
            scene.clocks.append(scene.live(pane, left, 23, _CLOCK_WIDTH, 8))
            left += _CLOCK_WIDTH + 2
        self.place_statuses(left)

    def _wide_corner(self, side: int) -> int:
        """A long total goes without its name."""
        letters = len(self.sides(self.names)[side]) + 1 + self.digits
        return SMALL.width * (letters if letters <= 9 else self.digits)

    def _fits(self, blocks: "list[Block]") -> bool:
        middle, y, acrosses = self.middle, 0, []
        if self.is_wide and self.is_timed:
            middle = middle.part(0, 0, WIDTH - _CLOCK_WIDTH - 2, middle.height)
        for block in blocks:
            across = self.between if self.is_half and not self.is_wide else middle
            if across is self.between and y >= HEAD and y + block.fit(across.width) > middle.height:
                across = middle  # below the totals, in place of their unit
            acrosses.append(across)
            y += block.fit(across.width)
            if y > middle.height:
                return False
        self.blocks, self.acrosses, self.room = blocks, acrosses, middle.height - y
        return True
