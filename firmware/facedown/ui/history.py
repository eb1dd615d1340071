"""Earlier rounds, by the initials of the cards that were played."""

from facedown.draw.font import SMALL, largest_font
from facedown.draw.pane import CENTRE, DARK, DOTTED, LIT, RIGHT, Pane
from facedown.draw.pieces import draw_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    # For each seat: the label of its last card, and the chips that it gained.
    Round = tuple[list[str], list[int]]


def initials(labels: "Iterable[str]") -> "dict[str, str]":
    """The shortest marks that tell these labels apart. A number stands for itself."""
    words = {label: label.split() or ["-"] for label in labels}
    for place, length in ((0, 1), (0, 2), (-1, 1), (-1, 2), (0, 3)):
        marks = {}
        for label, own in words.items():
            marks[label] = own[place][:4] if own[place].isdigit() else own[place][:length].upper()
        if len(set(marks.values())) == len(marks):
            break
    return marks


def draw_history(
    pane: Pane, rounds: "list[Round]", marks: "dict[str, str]", own: int, captions: "Sequence[str]"
) -> None:
    """The latest rounds that fit beside the last of `captions`, and the first caption that does.

    With room for two rows, a round is a column. A dotted line leads from the left total, which is
    that of seat `own`, to its row, and another from the other row to the right total.
    """
    width = SMALL.width * max([len(mark) for mark in marks.values()] + [1])
    is_low = pane.height < 13
    pitch, leaders = (2 * width + 7, 0) if is_low else (width + 3, 12)
    room = pane.width - leaders - SMALL.width * len(captions[-1])
    shown = rounds[max(0, len(rounds) - max(0, room) // pitch) :]
    room = pane.width - leaders * bool(shown) - len(shown) * pitch
    caption = ([text for text in captions if SMALL.width * len(text) <= room] + [""])[0]
    x = start = (room - SMALL.width * len(caption) + leaders * bool(shown)) // 2
    for labels, _ in shown:
        left, right = marks[labels[own]], marks[labels[1 - own]]
        if is_low:
            pane.text(x + width, 1, left, RIGHT)
            pane.fill(x + width, 0, 1, 8, LIT, DOTTED)
            pane.text(x + width + 2, 1, right)
        else:
            pane.text(x + width, 0, left, RIGHT)
            pane.text(x + width, 7, right, RIGHT)
        x += pitch
    if shown and not is_low:
        pane.fill(0, 3, start - 2, 1, LIT, DOTTED)
        pane.fill(x, 10, pane.width - x, 1, LIT, DOTTED)
        x += 3
    pane.text(x, int(is_low), caption)


def draw_cards_played(
    pane: Pane, rounds: "list[Round]", marks: "dict[str, str]", seat: int
) -> None:
    """One seat's card in each round, over what it earned. Many cards take that second row too."""
    letters = max([len(mark) for mark in marks.values()])
    most_across = pane.width // (SMALL.width * letters + 2)
    shown = rounds[-2 * most_across :]
    across = len(shown) if len(shown) <= most_across else (len(shown) + 1) // 2
    height = 15 if across == len(shown) else 9
    pitch = min(9 * letters + 10, pane.width // across)
    width = pitch - (2 if pitch > SMALL.width * letters + 3 else 1)
    font = largest_font("0" * letters, width - 2) if height == 15 else SMALL
    digits = max([len("%+d" % gain) for _, gains in shown for gain in gains])
    for place, (labels, gains) in enumerate(shown):
        x, y = place % across * pitch, place // across * (height + 1)
        if labels[seat]:  # a seat may have had no move
            draw_card(pane, x, y, width, height)
            top = y + (height - font.capitals) // 2
            pane.text(x + width // 2, top, marks[labels[seat]], CENTRE, font, DARK)
        if height == 15 and SMALL.width * digits < pitch:
            pane.text(x + width // 2, 16, "%+d" % gains[seat], CENTRE)
