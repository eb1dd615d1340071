"""A game's goal, story and rules, as pages to read."""

from facedown.draw.font import COLUMNS, MEDIUM
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.ui.reading import prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.reading import Page
    from facedown.ui.words import Words


def rule_pages(words: "Words", has_rules: bool = True) -> "list[Page]":
    """The first has the goal, and that players may talk."""
    aim, story = words.get("about.goal", ""), words.get("story", "")
    goal, talk = wrap(aim, WIDTH // MEDIUM.width), wrap(words("talk"), COLUMNS)
    if len(goal) > 2 or len(talk) > 2:  # too long for the first page
        story, goal, talk = "\n".join([aim, words("talk"), story]), [], []

    def draw_goal(pane: Pane) -> None:
        for row, line in enumerate(goal):
            pane.text(WIDTH // 2, 12 * row + 15 - 6 * len(goal), line, CENTRE, MEDIUM)
        pane.lines(33, talk, CENTRE)

    pages: list[Page] = [draw_goal]
    pages.extend(prose_pages([story, words.get("rules", "") * has_rules]))
    return pages
