"""A game's goal, story and rules, as pages to read."""

from facedown.draw.font import COLUMNS, MEDIUM, badge
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.ui.reading import prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.reading import Page
    from facedown.ui.words import Words


def rule_pages(words: "Words") -> "list[Page]":
    """The first has the goal, that players may talk, and the keys."""
    aim, story = words.get("about.goal", ""), words.get("story", "")
    goal, talk = wrap(aim, WIDTH // MEDIUM.width), wrap(words("talk"), COLUMNS)
    if len(goal) > 2 or len(talk) > 2:  # too long for the first page
        story, goal, talk = "\n".join([aim, words("talk"), story]), [], []
    keys = [
        badge(key) + words(name) for key, name in ((1, "choose"), (LOCK, "lock"), (CLEAR, "undo"))
    ]

    def draw_goal(pane: Pane) -> None:
        for row, line in enumerate(goal):
            pane.text(WIDTH // 2, 12 * row + 6 * (2 - len(goal)), line, CENTRE, MEDIUM)
        pane.lines(26, talk, CENTRE)
        pane.lines(45, [" ".join(keys)], CENTRE)

    pages: list[Page] = [draw_goal]
    pages.extend(prose_pages([story, words.get("rules", "")]))
    return pages
