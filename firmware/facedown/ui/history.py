"""Earlier rounds. Each is a pair of small cards, with the initials of the two that were played."""

from facedown.draw.font import LARGE, MEDIUM, SMALL, Font
from facedown.draw.pane import CENTRE, DARK, LEFT, Pane
from facedown.draw.pieces import draw_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    # For each seat: the label of its last card, and the chips that it gained.
    Round = tuple[list[str], list[int]]

_PAIR_GAP = 3
# For the end of a game, from the roomiest on: the type, a card's padding, and whether gains show.
_STORY_STYLES = (
    (LARGE, 3, True),
    (MEDIUM, 5, True),
    (MEDIUM, 1, True),
    (SMALL, 1, True),
    (SMALL, 1, False),
)


def initials(labels: "Iterable[str]") -> "dict[str, str]":
    """The shortest marks that tell these labels apart. A number stands for itself."""
    words = {label: label.split() or ["-"] for label in labels}
    for word, length in ((0, 1), (-1, 1), (0, 2), (-1, 2), (0, 3)):
        marks = {}
        for label, own in words.items():
            is_number = own[word].isdigit()
            marks[label] = (
                own[word][:4] if is_number else own[word][:1].upper() + own[word][1:length]
            )
        if len(set(marks.values())) == len(marks):
            break
    return marks


def _longest(marks: "dict[str, str]") -> int:
    return max([len(mark) for mark in marks.values()] + [1])


def _draw_pair(
    pane: Pane, x: int, y: int, half: int, height: int, marks: "list[str]", font: Font
) -> None:
    """Two cards side by side, `2 * half + 1` wide."""
    for mark in marks:
        if height > 8:
            draw_card(pane, x, y, half, height)
        else:
            pane.fill(x, y, half, height)
        pane.text(x + half // 2, y + (height - font.capitals) // 2, mark, CENTRE, font, DARK)
        x += half + 1


def draw_strip(
    pane: Pane, rounds: "list[Round]", marks: "dict[str, str]", own: int, caption: str, word: str
) -> None:
    """The latest rounds that fit, then `caption`, after `word` if that fits too.

    The card of seat `own` is on the left of each.
    """
    half = SMALL.width * _longest(marks) + 1
    pitch = 2 * half + 1 + _PAIR_GAP
    room = pane.width - SMALL.width * len(caption)
    shown = rounds[max(0, len(rounds) - max(0, room) // pitch) :]
    if caption and room - len(shown) * pitch > SMALL.width * (len(word) + 1):
        caption = word + " " + caption
    x = (pane.width - len(shown) * pitch - SMALL.width * len(caption) + 1) // 2
    for labels, _ in shown:
        _draw_pair(
            pane, x, 0, half, pane.height, [marks[labels[own]], marks[labels[1 - own]]], SMALL
        )
        x += pitch
    pane.text(x, (pane.height - SMALL.capitals) // 2, caption, LEFT)


def draw_story(pane: Pane, rounds: "list[Round]", marks: "dict[str, str]") -> None:
    """Each round's cards over what they earned, as large as lets all of them fit."""
    digits = max([len(str(gain)) for _, gains in rounds for gain in gains] + [1])
    for font, padding, shows_gains in _STORY_STYLES:
        half = max(font.width * _longest(marks) + padding, (SMALL.width * digits + 1) * shows_gains)
        height = font.capitals + 3 + padding // 2 * 2 - (font is SMALL)
        pitch, line = 2 * half + 1 + _PAIR_GAP, height + (9 if shows_gains else 2)
        across = max(1, (pane.width + _PAIR_GAP) // pitch)
        room = across * ((pane.height + 2) // line)
        if len(rounds) <= room:
            break
    shown = rounds[-room:]
    down = (len(shown) + across - 1) // across
    across = (len(shown) + down - 1) // down
    for place, (labels, gains) in enumerate(shown):
        x = (pane.width + _PAIR_GAP - across * pitch) // 2 + place % across * pitch
        y = (pane.height + 2 - down * line) // 2 + place // across * line
        _draw_pair(pane, x, y, half, height, [marks[label] for label in labels], font)
        for seat, gain in enumerate(gains if shows_gains else ()):
            pane.text(x + seat * (half + 1) + half // 2, y + height + 1, str(gain), CENTRE)
