"""What one side alone may see in Trilemma: its hand, its pick, and the prize that it peeked at."""

from facedown.draw.font import SMALL, badge
from facedown.draw.pane import CENTRE, DARK, LIT, Pane
from facedown.draw.pieces import draw_outline
from facedown.draw.wrap import paginate, wrap
from facedown.trilemma.cards import SUITS
from facedown.ui.card_pieces import SMALL_HEIGHT, draw_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.hand import Hand

_KEY_WIDTH = 19


def draw_hand(pane: Pane, hand: "Hand") -> bool:
    """Each suit's cards in a row after its key, with the pick lit. False if they do not fit."""
    view = hand.view
    if not view.groups or hand.excuse(""):
        return False
    peek = [text for line, text in zip(view.secrets, hand.said) if line[0] == "own.peek"]
    cards, keys, y = [], [], 0
    is_roomy = pane.width > 64
    for suit in SUITS:
        keys.append(y)
        x = _KEY_WIDTH
        for rank, name in sorted([(int(name[1:]), name) for name, _ in view.groups[suit]]):
            width = SMALL.width * len(str(rank)) + 3
            if x + width > pane.width:
                x, y = _KEY_WIDTH if is_roomy else 0, y + SMALL_HEIGHT - 1
            cards.append((x, y, width, name))
            x += width + (1 if is_roomy else -1)
        y += SMALL_HEIGHT + (2 if is_roomy else -1)
    lines = [line for text in peek for line in wrap(text, pane.columns)]
    if y + 1 + 8 * len(lines) > pane.height:
        return False

    picked = hand.option()[0] if hand.picked else ""
    for suit_place, top in enumerate(keys):
        draw_key(pane, 0, top + 1, suit_place)
    for x, top, width, name in cards:
        draw_outline(pane, x, top, width, SMALL_HEIGHT)
        if name == picked:
            pane.fill(x + 1, top + 1, width - 2, SMALL_HEIGHT - 2)
        pane.text(x + 2, top + 2, name[1:], ink=DARK if name == picked else LIT)
    pick = wrap(("→ " if is_roomy else "") + hand.label(), pane.columns) if picked else []
    lines += pick if y + 1 + 8 * (len(lines) + len(pick)) <= pane.height else []
    pane.lines(pane.height - 8 * len(lines), lines, CENTRE)
    return True


def write_hand(pane: Pane, hand: "Hand") -> int:
    """The same in words, on as many pages as it takes. Gives their number."""
    say, secrets = hand.words.say, hand.view.secrets
    excuse = hand.excuse("line.lacking")
    pick = say(excuse) if excuse else "→ " + hand.label() if hand.picked else ""
    keys = {"own." + option[0]: badge(key) for key, option in hand.keyed}
    said = [keys.get(line[0], "") + text for line, text in zip(secrets, hand.said)] + [pick]
    # A line is broken where its text says only if it is too long.
    said = [text.replace("\n", " ") if len(text) <= pane.columns else text for text in said]
    blocks = [wrap(text, pane.columns) for text in said]
    pages = paginate(blocks, pane.rows)
    if hand.picked and len(pages) > 1:
        # The pick gets a page of its own, under the cards that its key stands for.
        group = [b for b, line in zip(blocks, secrets) if line[0] == "own." + hand.picked[0]]
        pages = paginate(blocks[:-1], pane.rows) + paginate(group + blocks[-1:], pane.rows)
    pane.lines(0, pages[hand.page % len(pages)])
    return len(pages)
