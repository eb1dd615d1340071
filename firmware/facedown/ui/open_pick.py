"""An open move that is not yet locked. Only games that have one load this."""

from facedown.draw.wrap import wrap
from facedown.ui.blocks import Block, Cards, Lines, numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.hand import Hand
    from facedown.ui.layout import Layout
    from facedown.ui.scene import Scene


def draw_open_pick(layout: "Layout", scene: "Scene", hand: "Hand") -> None:
    """On the display, over the keys."""
    label, view = hand.label(), hand.view
    shares = view.shares(hand.option()[0]) if view.shares and hand.is_playable() else ()
    for own, pane in enumerate(scene.keys):
        pane.clear()
        rows: list[Block] = []
        if shares:
            pair = shares[hand.seat != own], shares[hand.seat == own]
            rows.append(numbers(pair, layout.words("split"), "%+d"))
        height = 16 if pane.height >= 16 + 8 * len(rows) else 8
        card = Cards([(label + "?", layout.caption(view.step, label))], height)
        if card.fit(pane.width) == height:
            rows.insert(0, card)
        elif not rows:  # an offer's shares say all that its label does
            rows.append(Lines(wrap(label, pane.columns)[: pane.rows]))
        y = 0
        for block in rows:
            if y + block.fit(pane.width) <= pane.height:
                block.draw(pane.part(0, y, pane.width, block.height))
                y += block.height
